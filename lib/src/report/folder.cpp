// Writes a report as a folder of files, and replaces nothing that is the user's.

#include <functional>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "report/own_files.hpp"
#include "report/page.hpp"
#include "report/presentation.hpp"

namespace kybos {
namespace render {
namespace {

using Path = std::filesystem::path;

struct PlannedFile {
  Path name;  // Within the folder
  const Table* table;
  std::function<void(std::ostream&)> write;
};

// Each page comes after the files that it links to.
void plan_site(std::vector<PlannedFile>& files, const Path& within, const Site& site,
               const Site* parent, const OutputOptions& options) {
  for (const Table& table : site.report.tables) {
    if (!table.on_request)
      files.push_back({within / (slug(table.name) + ".csv"), &table,
                       [&](std::ostream& out) { write_csv(out, table, options); }});
  }
  for (const Figure& chart : site.charts)
    files.push_back(
        {within / (chart.name + ".svg"), nullptr, [&](std::ostream& out) { out << chart.svg; }});
  for (const Site& part : site.parts)
    plan_site(files, within / slug(part.report.title), part, &site, options);
  for (auto page = site.pages.rbegin(); page != site.pages.rend(); ++page)
    files.push_back(
        {within / (page->name + ".html"), nullptr,
         [&site, page, parent](std::ostream& out) { write_page(out, *page, site, parent); }});
}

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
  std::vector<PlannedFile> files;
  plan_site(files, "", site, nullptr, options);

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
