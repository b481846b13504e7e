#include "report/site_files.hpp"

#include <ostream>

namespace kybos::render {
namespace {

void plan_site(std::vector<PlannedFile>& files, const std::filesystem::path& within,
               const Site& site, const Site* parent, const OutputOptions& options) {
  for (const Table& table : site.report.tables) {
    if (!table.on_request)
      files.push_back({within / (slug(table.name) + ".csv"),
                       [&table, options](std::ostream& out) { write_csv(out, table, options); }});
  }
  for (const Figure& chart : site.charts)
    files.push_back({within / (chart.name + ".svg"), [&](std::ostream& out) { out << chart.svg; }});
  for (const Site& part : site.parts)
    plan_site(files, within / slug(part.report.title), part, &site, options);
  for (auto page = site.pages.rbegin(); page != site.pages.rend(); ++page)
    files.push_back({within / (page->name + ".html"), [&site, page, parent](std::ostream& out) {
                       write_page(out, *page, site, parent);
                     }});
}

}  // namespace

std::vector<PlannedFile> files_of(const Site& site, const OutputOptions& options) {
  std::vector<PlannedFile> files;
  plan_site(files, "", site, nullptr, options);
  return files;
}

}  // namespace kybos::render
