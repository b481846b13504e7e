#include "report/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/shown.hpp"

namespace kybos::render {

void Canvas::text(Xy at, std::string_view words, Lettering lettering) {
  if (words.empty()) return;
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

std::string diverging(double level) {
  const std::array<double, 3> end =
      level > 0 ? std::array{84.0, 39.0, 136.0} : std::array{240.0, 160.0, 60.0};
  const auto channel = [&](std::size_t i) {
    return std::lround(250 + (end[i] - 250) * std::abs(level));
  };
  return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

// Black and white have the same contrast on the purple of this level.
std::string_view lettering_on(double level) { return level > 0.66 ? R"(fill="#fff")" : ""; }

double text_width(std::string_view words, double size) {
  constexpr double usual_letter = 0.56;  // As wide as a digit
  double letters = usual_letter * as_double(width(words));
  for (const char c : words) {
    if (std::string_view("%@MWmw").find(c) != std::string_view::npos)
      letters += 0.36;
    else if (std::string_view(" .,:;'()/filt").find(c) != std::string_view::npos)
      letters -= 0.26;
    else if (c >= 'A' && c <= 'Z')
      letters += 0.15;
  }
  return letters * size;
}

std::vector<std::string> wrapped(std::string_view words, std::size_t columns,
                                 std::size_t most_lines) {
  std::vector<std::string> lines;
  for (const std::string& word : split(words, " ")) {
    const bool is_full = !lines.empty() && width(lines.back()) + 1 + width(word) > columns;
    if (lines.empty() || (is_full && lines.size() < most_lines))
      lines.push_back(word);
    else
      lines.back() += " " + word;
  }
  for (std::string& line : lines) line = shortened(line, columns);
  return lines;
}

std::string fitted(std::string_view words, double size, double room) {
  std::size_t most = std::min<std::size_t>(characters(words), 100);
  while (most > 4 && text_width(shortened(words, most), size) > room) --most;
  return shortened(words, std::max<std::size_t>(most, 4));
}

Xy Legend::add(std::string_view meaning) {
  constexpr double size = 13;
  constexpr double indent = sample_width + 5;
  const std::string words = fitted(meaning, size, Canvas::width - 2 * margin - indent);
  const double length = indent + text_width(words, size);
  if (next_.x > margin && next_.x + length > Canvas::width - margin) next_ = {margin, next_.y + 20};
  const Xy at = next_;
  canvas_.text({at.x + indent, at.y}, words, {Canvas::Anchor::start, size});
  next_.x += length + 12;
  return at;
}

}  // namespace kybos::render
