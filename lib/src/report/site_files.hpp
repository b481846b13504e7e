#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "report/page.hpp"

namespace kybos::render {

// A file of a report's folder, which is made only when it is written.
struct PlannedFile {
  std::filesystem::path name;  // Within the folder
  std::function<void(std::ostream&)> write;
};

// Each page comes after the files that it links to. They refer to the site, which must outlast
// them.
std::vector<PlannedFile> files_of(const Site& site, const OutputOptions& options);

}  // namespace kybos::render
