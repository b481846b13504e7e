#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace kybos::render {

// The list that kybos keeps in a report's folder: what it wrote there, with checksums.
class OwnFiles {
 public:
  static constexpr const char* list_name = ".kybos-files.json";

  OwnFiles() = default;
  // A folder with no list, or with one that cannot be read, has no files of kybos.
  explicit OwnFiles(std::filesystem::path folder);

  // Names are within the folder.
  [[nodiscard]] std::vector<std::filesystem::path> names() const;
  // Whether kybos wrote the file, and nobody has changed it.
  [[nodiscard]] bool has(const std::filesystem::path& name) const;
  // Fails unless each of these is absent or is kybos's own.
  void check_replaceable(const std::vector<std::filesystem::path>& names) const;

  // Lists a name with the checksum of this file, beside any that it has.
  void add(const std::filesystem::path& name, const std::filesystem::path& content);
  void add(const OwnFiles& others);
  // As it is saved.
  [[nodiscard]] std::string text() const;

 private:
  std::filesystem::path folder_;
  std::map<std::string, std::set<std::string>> checksums_;
};

}  // namespace kybos::render
