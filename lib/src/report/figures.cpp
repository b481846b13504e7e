// Charts as SVG documents.

#include <fmt/format.h>

#include "base/text.hpp"
#include "kybos/render.hpp"
#include "report/canvas.hpp"
#include "report/descriptions.hpp"
#include "report/shown.hpp"

namespace kybos {
namespace render {
namespace {

std::string svg_of(const Chart& chart) {
  constexpr double title_size = 15;
  constexpr double room = (Canvas::width - 8) / 1.08;  // Bold letters are that much wider.
  Canvas heading;
  double height = 4;
  for (const std::string& line : wrapped(chart.title, 48, 2)) {
    heading.text({4, height + 10}, fitted(line, title_size, room),
                 {Canvas::Anchor::start, title_size, R"(font-weight="bold")"});
    height += 19;
  }
  height += 7;
  std::string body = heading.elements();
  std::vector<std::string> descriptions;
  for (const Panel& panel : chart.panels) {
    Canvas canvas;
    const double taken = std::visit([&](const auto& each) { return draw(canvas, each); }, panel);
    body +=
        fmt::format("<g transform=\"translate(0 {:.0f})\">\n{}</g>\n", height, canvas.elements());
    height += taken;
    descriptions.push_back(description_of(panel));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1:.0f}" width="{0}" )"
      R"(height="{1:.0f}" role="img" font-family="Helvetica, Arial, sans-serif" fill="{2}">)"
      "\n<title>{3}</title><desc>{4}</desc>\n"
      R"(<rect width="100%" height="100%" fill="#fff"/>)"
      "\n{5}</svg>\n",
      Canvas::width, height, ink, escaped(chart.title), escaped(join(descriptions, " ")), body);
}

}  // namespace
}  // namespace render

std::vector<Figure> figures(const Report& report) {
  std::vector<Figure> result;
  if (!report.presentation || !report.presentation->charts) return result;
  for (const Chart& chart : report.presentation->charts())
    result.push_back({chart.name, chart.title, chart.caption,
                      chart.svg.empty() ? render::svg_of(chart) : chart.svg});
  return result;
}

}  // namespace kybos
