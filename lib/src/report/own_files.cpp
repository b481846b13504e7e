#include "report/own_files.hpp"

#include <boost/crc.hpp>
#include <fstream>
#include <utility>

#include "base/fail.hpp"
#include "base/saved_file.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos::render {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view list_format = "kybos-folder";
constexpr int list_version = 1;

// The size and the CRC-32, or nothing for a file that cannot be read.
std::string checksum_of(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  boost::crc_32_type crc;
  std::uint64_t size = 0;
  std::string buffer(1U << 16U, '\0');
  while (file.read(buffer.data(), std::ssize(buffer)).gcount() > 0) {
    crc.process_bytes(buffer.data(), static_cast<std::size_t>(file.gcount()));
    size += file.gcount();
  }
  return file.eof() ? fmt::format("{}:{:08x}", size, crc.checksum()) : "";
}

bool leaves_folder(const Path& name) {
  return name.has_root_path() || std::ranges::count(name, Path("..")) > 0;
}

}  // namespace

OwnFiles::OwnFiles(Path folder) : folder_(std::move(folder)) {
  if (!is_saved(folder_ / list_name)) return;
  try {
    load_json(InputFile(folder_ / list_name), list_format, list_version,
              [&](const nlohmann::json& saved) { saved.at("files").get_to(checksums_); });
  } catch (const Error&) {
    checksums_.clear();
  }
  std::erase_if(checksums_, [](const auto& entry) { return leaves_folder(entry.first); });
}

std::vector<Path> OwnFiles::names() const {
  std::vector<Path> all;
  for (const auto& entry : checksums_) all.emplace_back(entry.first);
  return all;
}

bool OwnFiles::has(const Path& name) const {
  const auto listed = checksums_.find(name.generic_string());
  std::error_code ignored;
  return listed != checksums_.end() && std::filesystem::is_regular_file(folder_ / name, ignored) &&
         listed->second.contains(checksum_of(folder_ / name));
}

void OwnFiles::check_replaceable(const std::vector<Path>& names) const {
  std::vector<std::string> foreign;
  std::vector<std::string> changed;
  for (const Path& name : names) {
    if (std::error_code ignored;
        !std::filesystem::is_regular_file(folder_ / name, ignored) || has(name))
      continue;
    (checksums_.contains(name.generic_string()) ? changed : foreign)
        .push_back(printable((folder_ / name).string()));
  }
  std::vector<std::string> reasons;
  if (!foreign.empty())
    reasons.push_back(listing(foreign) + ", which kybos did not write or has no record of");
  if (!changed.empty())
    reasons.push_back(listing(changed) + ", which changed after kybos wrote there");
  if (reasons.empty()) return;
  throw_error(
      Error::Kind::io,
      fmt::format("cannot replace {}. Nothing was written. Choose another folder, or use {}.",
                  join(reasons, ", nor "), mention("force")));
}

void OwnFiles::add(const Path& name, const Path& content) {
  checksums_[name.generic_string()].insert(checksum_of(content));
}

void OwnFiles::add(const OwnFiles& others) {
  for (const auto& [name, checksums] : others.checksums_)
    checksums_[name].insert(checksums.begin(), checksums.end());
}

std::string OwnFiles::text() const {
  return saved_json(list_format, list_version, {{"files", checksums_}});
}

}  // namespace kybos::render
