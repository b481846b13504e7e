#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <string>

namespace kybos {

// Something to read: a file, standard input, or text in memory that stands for a file.
class InputFile {
 public:
  // The path "-" is standard input.
  explicit InputFile(std::filesystem::path path);
  InputFile(std::filesystem::path path, std::string text);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool is_standard_input() const { return !text_ && path_ == "-"; }
  // What messages call it.
  [[nodiscard]] std::string name() const;
  // Its bytes, or 0 if that is not known.
  [[nodiscard]] double size() const;

  // Fails if it cannot be read.
  [[nodiscard]] std::unique_ptr<std::istream> open() const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<const std::string> text_;
};

}  // namespace kybos
