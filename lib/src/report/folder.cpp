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

void plan_section(std::vector<PlannedFile>& files, const Section& section,
                  const OutputOptions& options) {
  const Path within = section.folder;
  for (const Table& table : section.report->tables) {
    if (!table.on_request)
      files.push_back({within / (slug(table.name) + ".csv"), &table,
                       [&](std::ostream& out) { write_csv(out, table, options); }});
  }
  for (const Figure& chart : section.charts)
    files.push_back(
        {within / (chart.name + ".svg"), nullptr, [&](std::ostream& out) { out << chart.svg; }});
}

bool is_ours(const Path& folder, const PlannedFile& file, const Report& report) {
  if (is_ours_to_replace(folder, file.name, file.table)) return true;
  if (!report.presentation) return is_listed_in_our_page(folder, file.name);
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
  std::vector<Section> sections{{&report, figures(report), ""}};
  for (const Report& part : report.parts)
    sections.push_back({&part, figures(part), slug(part.title) + "/"});
  std::vector<PlannedFile> files;
  for (const Section& section : sections) plan_section(files, section, options);
  files.push_back({"index.html", nullptr, [&](std::ostream& out) { write_page(out, sections); }});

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
