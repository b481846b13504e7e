// Writes a report as a folder of files, and replaces nothing that is the user's.

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "report/own_files.hpp"
#include "report/presentation.hpp"
#include "report/site_files.hpp"

namespace kybos {
namespace render {
namespace {

using Path = std::filesystem::path;

bool is_ours(const Path& folder, const PlannedFile& file, const Report& report) {
  if (is_ours_to_replace(folder, file.name, file.table)) return true;
  if (!report.presentation || report.presentation->has_callers_tables)
    return is_listed_in_our_page(folder, file.name);
  return file.table != nullptr &&
         has_layout_among(folder / file.name, *file.table, report.presentation->own_layouts);
}

void check_replaceable(const Path& folder, const std::vector<PlannedFile>& files,
                       const Report& report, bool force) {
  std::vector<std::string> foreign;
  for (const PlannedFile& file : files) {
    const Path path = folder / file.name;
    check_folder(path.parent_path());
    check_plain(path);
    for (const Path& input : report.inputs) {
      if (std::error_code ignored; std::filesystem::equivalent(path, input, ignored))
        throw_error(
            Error::Kind::io,
            "cannot write " + printable(path.string()) +
                ": it is an input of this run. Nothing was written. Choose another folder.");
    }
    if (!force && !is_ours(folder, file, report)) foreign.push_back(printable(path.string()));
  }
  if (!foreign.empty()) fail_foreign(foreign);
}

}  // namespace
}  // namespace render

void write_folder(const std::filesystem::path& folder, const Report& report,
                  const OutputOptions& options) {
  using namespace render;
  const Site site(report);
  const std::vector<PlannedFile> files = files_of(site, options);

  check_replaceable(folder, files, report, options.force);
  for (const PlannedFile& file : files) {
    make_folder((folder / file.name).parent_path());
    write_whole(folder / file.name, file.write);
  }
}

void write_folder(const std::filesystem::path& folder, const Report& report, Numbers numbers) {
  write_folder(folder, report, OutputOptions{.numbers = numbers});
}

}  // namespace kybos
