#include "report/page.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/shown.hpp"

namespace kybos::render {
namespace {

Page plain_page(const Report& report, const std::vector<Figure>& charts) {
  Passage all{.view = view_of(report)};
  for (const Figure& chart : charts) all.pictures.push_back({chart.name});
  for (const Report& part : report.parts)
    all.links.push_back({part.title, slug(part.title) + "/index.html"});
  return {"index", report.title, {std::move(all)}};
}

}  // namespace

std::string slug(std::string_view title) {
  std::string name;
  for (const char c : title.substr(0, 100))
    name += is_letter(c) || is_digit(c) || c == '-' ? c : '_';
  return name.empty() ? "set" : name;
}

std::vector<Page> own_pages(const Report& report) {
  if (!report.presentation || !report.presentation->pages) return {};
  std::vector<Page> pages = report.presentation->pages();
  for (Page& page : pages) {
    for (Passage& passage : page.passages) spell_view(passage.view, report.presentation->spelling);
  }
  // How the files were read is told near the end, where it does not delay the point.
  if (const auto& understood = report.presentation->understood; !understood.empty()) {
    Passage& passage = pages.front().passages.emplace_back(
        Passage{.heading = "How the input was read", .view = {.lead = understood}});
    spell_view(passage.view, report.presentation->spelling);
  }
  return pages;
}

Site::Site(const Report& of) : report(of), charts(figures(of)), pages(own_pages(of)) {
  if (pages.empty()) pages = {plain_page(report, charts)};
  for (const Report& part : report.parts) parts.emplace_back(part);
}

const Figure* Site::figure(const Picture& picture) const {
  if (!picture.part.empty()) {
    const auto part =
        std::ranges::find(parts, picture.part, [](const Site& each) { return each.report.title; });
    return part == parts.end() ? nullptr : part->figure({picture.chart});
  }
  const auto found = std::ranges::find(charts, picture.chart, &Figure::name);
  return found == charts.end() ? nullptr : &*found;
}

}  // namespace kybos::render
