#include "render/canvas.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "kybos/render.hpp"
#include "render/shown.hpp"

namespace kybos::render {

void Canvas::text(Xy at, std::string_view words, Lettering lettering) {
  constexpr std::array anchors{"start", "middle", "end"};
  elements_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{:.1f}" {}>{}</text>)"
      "\n",
      at.x, at.y + 0.35 * lettering.size, anchors.at(static_cast<std::size_t>(lettering.anchor)),
      lettering.size, lettering.attributes, escaped(words));
}

void Canvas::path(const std::vector<Xy>& points, std::string_view attributes, bool closed) {
  elements_ += closed ? "<polygon points=\"" : "<polyline points=\"";
  for (const Xy point : points) elements_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  elements_ += fmt::format("\" {}/>\n", attributes);
}

void Canvas::rect(Xy corner, Xy size, std::string_view attributes) {
  elements_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)"
                           "\n",
                           corner.x, corner.y, size.x, size.y, attributes);
}

void Canvas::circle(Xy centre, double radius, std::string_view attributes) {
  elements_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" {}/>)"
                           "\n",
                           centre.x, centre.y, radius, attributes);
}

std::string stroke(std::string_view colour, double width, std::string_view dashes) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}")", colour,
                     width, dashes.empty() ? "none" : dashes);
}

std::string fill(std::string_view colour) { return fmt::format(R"(fill="{}")", colour); }

}  // namespace kybos::render

namespace kybos {

std::vector<Figure> figures(const Report& report) {
  using namespace render;
  std::vector<Figure> result;
  if (!report.presentation || !report.presentation->charts) return result;
  for (const Chart& chart : report.presentation->charts()) {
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
