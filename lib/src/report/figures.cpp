#include <fmt/format.h>

#include "base/text.hpp"
#include "kybos/render.hpp"
#include "report/canvas.hpp"
#include "report/shown.hpp"

namespace kybos {

std::vector<Figure> figures(const Report& report) {
  using namespace render;
  std::vector<Figure> result;
  if (!report.presentation || !report.presentation->charts) return result;
  for (const Chart& chart : report.presentation->charts()) {
    if (!chart.svg.empty()) {
      result.push_back({chart.name, chart.title, chart.caption, chart.svg});
      continue;
    }
    Canvas heading;
    heading.text({4, 14}, shortened(chart.title, 52),
                 {Canvas::Anchor::start, 15, R"(font-weight="bold")"});
    std::string body = heading.elements();
    double height = 30;
    for (const Panel& panel : chart.panels) {
      Canvas canvas;
      const double taken = std::visit([&](const auto& each) { return draw(canvas, each); }, panel);
      body +=
          fmt::format("<g transform=\"translate(0 {:.0f})\">\n{}</g>\n", height, canvas.elements());
      height += taken;
    }
    result.push_back(
        {chart.name, chart.title, chart.caption,
         fmt::format(
             R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1:.0f}" width="{0}" height="{1:.0f}" role="img" )"
             R"(font-family="Helvetica, Arial, sans-serif" fill="{2}">)"
             "\n<title>{3}</title><desc>{4}</desc>\n"
             R"(<rect width="100%" height="100%" fill="#fff"/>)"
             "\n{5}</svg>\n",
             Canvas::width, height, ink, escaped(chart.title), escaped(chart.caption), body)});
  }
  return result;
}

}  // namespace kybos
