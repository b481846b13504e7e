#include "session/folder.hpp"

#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "session/exploring.hpp"

namespace kybos::web {
namespace {

Report with_every_table(Report report) {
  for (Table& table : report.tables) table.on_request = false;
  for (Report& part : report.parts) part = with_every_table(std::move(part));
  return report;
}

}  // namespace

Folder::Folder(Report report, const OutputOptions& options)
    : report_(with_every_table(std::move(report))),
      site_(report_),
      files_(render::files_of(site_, options)) {}

std::string Folder::file(const std::string& name) const {
  const auto found =
      std::ranges::find(files_, std::filesystem::path(name), &render::PlannedFile::name);
  if (found == files_.end()) fail("this report has no file {}.", quote(name));
  std::ostringstream out;
  out.exceptions(std::ios::badbit);  // Or running out of memory would cut the file short
  found->write(out);
  return std::move(out).str();
}

nlohmann::json Folder::curves(std::string_view part) {
  return take_curves(report_, site_.pages.front(), part);
}

std::string Folder::first_page() {
  constexpr std::size_t most_bytes = 2'000'000;
  std::string page = file("index.html");
  if (page.size() <= most_bytes) return page;
  site_.pages.front().passages = {
      {.view = {.lead = {"This answer is too large to show here. It is all in the files."}}}};
  return file("index.html");
}

}  // namespace kybos::web
