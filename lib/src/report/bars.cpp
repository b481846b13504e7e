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

}  // namespace
namespace {

// One stretch of a split bar, with its share written on it if there is room.
void draw_stretch(Canvas& canvas, Xy corner, Xy size, double share, double shade) {
  if (share <= 0) return;
  canvas.rect(corner, size,
              fmt::format(R"({} stroke="{}" stroke-width="0.6")", fill(diverging(shade)), ink));
  const std::string label = percent(share);
  if (text_width(label, 13) + 4 > size.x) return;
  canvas.text({corner.x + size.x / 2, corner.y + size.y / 2}, label,
              {.size = 13, .attributes = lettering_on(shade)});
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

double draw(Canvas& canvas, const SplitBars& chart) {
  constexpr double margin = 6;
  constexpr double length = Canvas::width - 2 * margin;
  constexpr double height = 28;
  const bool has_ties = std::ranges::any_of(
      chart.bars, [](const SplitBars::Bar& bar) { return bar.win + bar.loss < 1 - 1e-12; });
  Legend legend(canvas, 0);
  const auto add_key = [&](std::string_view meaning, double shade) {
    const Xy at = legend.add(meaning);
    draw_stretch(canvas, {at.x + 8, at.y - 6}, {16, 12}, 1, shade);
  };
  add_key(chart.win_name, 1);
  if (has_ties) add_key("a tie", 0);
  add_key(chart.loss_name, -1);

  double top = legend.bottom();
  for (const auto& [name, win, loss] : chart.bars) {
    canvas.text({margin, top + 13}, fitted(name, 14, length), {Canvas::Anchor::start});
    top += 24;
    const double tie = has_ties ? 1 - win - loss : 0;
    draw_stretch(canvas, {margin, top}, {length * win, height}, win, 1);
    draw_stretch(canvas, {margin + length * win, top}, {length * tie, height}, tie, 0);
    draw_stretch(canvas, {margin + length * (1 - loss), top}, {length * loss, height}, loss, -1);
    top += height + 4;
  }
  return top + 4;
}

}  // namespace kybos::render
