// Panels of bars that lie on their side, each with its name.

#include <fmt/format.h>

#include <algorithm>

#include "report/canvas.hpp"
#include "report/numerals.hpp"

namespace kybos::render {
namespace {

// Three digits, unless those would round a chance up to a certainty.
std::string bar_label(double chance) {
  return chance > 0.999 ? percent(chance) : fmt::format("{:.3g}%", 100 * chance);
}

// Dark and light in turn, so that neighbours differ in print too.
constexpr std::array<const char*, 12> part_colours{"#0072b2", "#e69f00", "#007a58", "#cc79a7",
                                                   "#b34700", "#56b4e9", "#555555", "#f0e442",
                                                   "#542788", "#8fd9c3", "#7a5200", "#d9d9d9"};

// One stretch of a stacked bar, with its share written on it if there is room.
void draw_stretch(Canvas& canvas, Xy corner, Xy size, double share, const StackedBars& chart,
                  std::size_t part) {
  if (share <= 0) return;
  const std::optional<double> shade = chart.parts[part].shade;
  const std::string colour = shade ? diverging(*shade) : part_colours[part % part_colours.size()];
  canvas.rect(corner, size, fmt::format(R"({} stroke="{}" stroke-width="0.6")", fill(colour), ink));
  std::string label = percent(share);
  if (text_width(label, 13) + 4 > size.x && share >= 0.01)
    label = fmt::format("{:.0f}%", 100 * share);
  if (text_width(label, 13) + 4 > size.x) return;
  canvas.text({corner.x + size.x / 2, corner.y + size.y / 2}, label,
              {.size = 13, .attributes = lettering_on(shade.value_or(part % 2 == 0 ? 1 : 0))});
}

}  // namespace

double draw(Canvas& canvas, const NamedBars& chart) {
  constexpr double size = 13;
  constexpr double room_for_names = 180;
  constexpr double step = 21;
  double left = 0;
  double highest = 0;
  for (const NamedBars::Bar& bar : chart.bars) {
    left = std::max(left, 12 + text_width(fitted(bar.name, size, room_for_names), size));
    highest = std::max({highest, bar.chance, bar.rolled.value_or(0)});
  }
  const double scale = highest > 0 ? (Canvas::width - left - 72) / highest : 0;
  double middle = chart.heading.empty() ? 10 : 30;
  canvas.text({4, 8}, fitted(chart.heading, size, Canvas::width - 8),
              {Canvas::Anchor::start, size});
  for (const NamedBars::Bar& bar : chart.bars) {
    canvas.text({left - 6, middle}, fitted(bar.name, size, room_for_names),
                {Canvas::Anchor::end, size});
    canvas.rect({left, middle - 7}, {std::max(scale * bar.chance, 0.5), 14},
                fill(palette[bar.rolled ? 5 : 0]));
    if (bar.rolled) canvas.circle({left + scale * *bar.rolled, middle}, 3, fill(ink));
    canvas.text({left + scale * std::max(bar.chance, bar.rolled.value_or(0)) + 8, middle},
                bar_label(bar.chance), {Canvas::Anchor::start, size});
    middle += step;
  }
  return middle;
}

double draw(Canvas& canvas, const StackedBars& chart) {
  constexpr double margin = 6;
  constexpr double size = 13;
  Legend legend(canvas, 0);
  for (std::size_t part = 0; part < chart.parts.size(); ++part) {
    const auto has_it = [&](const StackedBars::Bar& bar) { return bar.shares[part] > 0; };
    if (chart.parts[part].shade == 0 && std::ranges::none_of(chart.bars, has_it)) continue;
    const Xy at = legend.add(chart.parts[part].name);
    draw_stretch(canvas, {at.x + 8, at.y - 6}, {16, 12}, 1, chart, part);
  }
  // The names of a few bars stand above them, unless they are very short.
  double widest = 0;
  for (const StackedBars::Bar& bar : chart.bars)
    widest = std::max(widest, text_width(bar.name, size));
  const bool are_beside = widest <= (chart.bars.size() > 5 ? 150 : 50);
  const double left = margin + (are_beside ? widest + margin : 0);
  const double length = Canvas::width - margin - left;
  const double height = are_beside ? 20 : 28;

  double top = legend.bottom() + (are_beside ? 4 : 0);
  for (const auto& [name, shares] : chart.bars) {
    if (are_beside) {
      canvas.text({left - margin, top + height / 2}, name, {Canvas::Anchor::end, size});
    } else {
      canvas.text({margin, top + 13}, fitted(name, 14, length), {Canvas::Anchor::start});
      top += 24;
    }
    double before = 0;
    for (std::size_t part = 0; part < shares.size(); before += shares[part++]) {
      draw_stretch(canvas, {left + length * before, top}, {length * shares[part], height},
                   shares[part], chart, part);
    }
    top += height + 4;
  }
  return top + 4;
}

}  // namespace kybos::render
