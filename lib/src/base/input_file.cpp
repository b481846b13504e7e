#include "base/input_file.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos {

InputFile::InputFile(std::filesystem::path path) : path_(std::move(path)) {}

InputFile::InputFile(std::filesystem::path path, std::string text)
    : path_(std::move(path)), text_(std::make_shared<const std::string>(std::move(text))) {}

std::string InputFile::name() const {
  return is_standard_input() ? "standard input" : printable(path_.string());
}

double InputFile::size() const {
  if (text_) return static_cast<double>(text_->size());
  std::error_code unknown;
  const auto bytes = std::filesystem::file_size(path_, unknown);
  return unknown || is_standard_input() ? 0 : static_cast<double>(bytes);
}

std::unique_ptr<std::istream> InputFile::open() const {
  if (text_) return std::make_unique<std::istringstream>(*text_);
  if (is_standard_input()) return std::make_unique<std::istream>(std::cin.rdbuf());
  if (std::error_code ignored; std::filesystem::is_directory(path_, ignored))
    fail_io("read", path_, EISDIR);
  auto file = std::make_unique<std::ifstream>(path_, std::ios::binary);
  if (!*file) fail_io("read", path_, errno);
  return file;
}

}  // namespace kybos
