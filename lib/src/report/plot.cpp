// Panels with two axes.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/arithmetic.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/canvas.hpp"

namespace kybos::render {
namespace {

using Mark = Plot::Mark;
using Anchor = Canvas::Anchor;

constexpr const char* band_colour = "#e3e3e3";

// Dashes, stripes and markers tell series apart where colours do not.
constexpr std::array dashes{"",    "7 3",          "2 3", "9 3 2 3", "12 4",
                            "4 4", "12 3 2 3 2 3", "2 7", "18 5",    "5 2 2 7"};
constexpr std::array stripes{"2 2", "0 9999", "7 2", "1 4"};

const char* colour_of(std::size_t style) { return palette[style % palette.size()]; }

std::string line_style(std::size_t style) {
  return stroke(colour_of(style), 2, dashes[style % dashes.size()]);
}

struct Axis {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double from = 0;  // On the canvas
  double to = 0;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void widen(double below, double above, double smallest) {
    const double least = std::max(std::abs(high) * 1e-9, smallest);
    low -= high > low ? below : std::max(below, least);
    high += high > low + least ? above : std::max(above, least);
  }
  [[nodiscard]] double operator()(double value) const {
    return from + (value - low) / (high - low) * (to - from);
  }

  // Multiples of 1, 2 or 5 times a power of ten.
  [[nodiscard]] std::vector<double> ticks(double about, double least_step) const {
    const double rough = (high - low) / about;
    const double unit = std::pow(10, std::floor(std::log10(rough)));
    const double step = std::max(unit * (rough > 5 * unit   ? 10
                                         : rough > 2 * unit ? 5
                                                            : 2),
                                 least_step);
    std::vector<double> values;
    for (int i = 0; i <= 12; ++i) {
      if (const double value = (std::ceil(low / step) + i) * step; value <= high)
        values.push_back(value + 0.0);
    }
    return values;
  }
};

class PlotPainter {
 public:
  PlotPainter(Canvas& canvas, const Plot& plot) : canvas_(canvas), plot_(plot) {
    for (const auto& series : plot.series) {
      bars_ += series.mark == Mark::bars ? 1 : 0;
      if (series.mark == Mark::chances) y_.include(0);
      for (std::size_t i = 0; i < series.points.size(); ++i) {
        const Plot::Point& point = series.points[i];
        x_.include(place(point));
        has_whole_x_ = has_whole_x_ && (plot.log_x || point.x == std::floor(point.x));
        y_.include(point.low);
        y_.include(point.high);
        if (i > 0 && place(point) > place(series.points[i - 1]))
          pitch_ = std::min(pitch_, place(point) - place(series.points[i - 1]));
      }
    }
    if (std::isinf(pitch_)) pitch_ = 1;
    if (bars_ > 0 || y_.low > y_.high) y_.include(0);
    if (x_.low > x_.high) x_.include(0);
    if (plot.reference) y_.include(*plot.reference);
    const double room = (y_.high - y_.low) * 0.06;
    y_.widen(y_.low == 0 ? 0 : room, room, 0.01);
    x_.widen(0.6 * pitch_, 0.6 * pitch_, std::min(0.01, pitch_ / 2));
  }

  double paint() {
    y_.to = draw_legend() + 8;
    y_.from = y_.to + (plot_.is_low ? 84 : 180);
    draw_axes();
    std::size_t style = 0;
    for (const auto& series : plot_.series) {
      switch (series.mark) {
        case Mark::bars: draw_bars(series, style++); break;
        case Mark::line:
        case Mark::chances:
        case Mark::falling_steps: draw_line(series, style++); break;
        case Mark::points: draw_points(series); break;
        case Mark::band: draw_band(series); break;
      }
    }
    if (plot_.reference)
      canvas_.path({{x_.from, y_(*plot_.reference)}, {x_.to, y_(*plot_.reference)}}, stroke(ink));
    return y_.from + (plot_.x_label.empty() ? 24 : 48);
  }

 private:
  [[nodiscard]] double place(const Plot::Point& point) const {
    return plot_.log_x ? std::log10(point.x) : point.x;
  }
  [[nodiscard]] Xy position(const Plot::Point& point, double y) const {
    return {x_(place(point)), y_(y)};
  }
  // The room that each point has on the canvas.
  [[nodiscard]] double slot() const { return x_(x_.low + pitch_) - x_.from; }

  void draw_bar(Xy corner, Xy size, std::size_t style) {
    if (bars_ == 1 || style == 0) {
      const bool is_backdrop = bars_ == 1 && plot_.series.size() > 1;
      canvas_.rect(corner, size, fill(is_backdrop ? "#9ecae6" : palette[0]));
      return;
    }
    const double middle = corner.x + size.x / 2;
    canvas_.path({{middle, corner.y + size.y}, {middle, corner.y}},
                 stroke(colour_of(style), size.x, stripes[(style - 1) % stripes.size()]));
    canvas_.rect(corner, size, stroke(colour_of(style), 0.8));
  }

  // A circle, and then polygons. From the seventh line on they are hollow.
  void draw_marker(Xy at, std::size_t style) {
    constexpr std::array<std::pair<int, double>, 6> corners_and_turns{
        {{12, 0}, {4, 0.125}, {3, -0.25}, {4, 0}, {3, 0.25}, {3, 0}}};
    const auto [corners, turn] = corners_and_turns[style % corners_and_turns.size()];
    std::vector<Xy> outline;
    for (int i = 0; i < corners; ++i) {
      const double angle = 2 * std::numbers::pi * (turn + as_double(i) / corners);
      const double radius = corners > 4 ? 2.6 : 3.6;
      outline.push_back({at.x + radius * std::cos(angle), at.y + radius * std::sin(angle)});
    }
    canvas_.path(outline,
                 fmt::format(R"(fill="{}" stroke="{}")",
                             style < palette.size() ? colour_of(style) : "#fff", colour_of(style)),
                 true);
  }

  // Markers show where the values are, and would only crowd a long line.
  [[nodiscard]] bool has_markers(const Plot::Series& series) const {
    return !plot_.log_x && series.points.size() <= 24;
  }

  double draw_legend() {
    Legend legend(canvas_, 0);
    std::size_t next_style = 0;
    for (const auto& series : plot_.series) {
      const bool has_style = series.mark != Mark::points && series.mark != Mark::band;
      const std::size_t style = has_style ? next_style++ : 0;
      if (series.name.empty()) continue;
      const Xy at = legend.add(series.name);
      switch (series.mark) {
        case Mark::bars: draw_bar({at.x + 8, at.y - 6}, {16, 12}, style); break;
        case Mark::band: canvas_.rect({at.x + 8, at.y - 6}, {16, 12}, fill(band_colour)); break;
        case Mark::points: canvas_.circle({at.x + 16, at.y}, 3, fill(ink)); break;
        case Mark::line:
        case Mark::chances:
        case Mark::falling_steps:
          canvas_.path({at, {at.x + Legend::sample_width, at.y}}, line_style(style));
          if (has_markers(series)) draw_marker({at.x + Legend::sample_width / 2, at.y}, style);
          break;
      }
    }
    if (!plot_.reference_name.empty()) {
      const Xy at = legend.add(plot_.reference_name);
      canvas_.path({at, {at.x + Legend::sample_width, at.y}}, stroke(ink));
    }
    return legend.bottom();
  }

  void x_tick(double value, const std::string& label) {
    canvas_.path({{x_(value), y_.from}, {x_(value), y_.from + 4}}, stroke(ink));
    const double furthest = Canvas::width - text_width(label, 13) / 2;
    canvas_.text({std::min(x_(value), furthest), y_.from + 14}, label, {.size = 13});
  }

  void x_ticks() {
    const auto& names = plot_.categories;
    if (!names.empty()) {
      const double widest =
          as_double(std::min<std::size_t>(width(std::ranges::max(names, {}, width)), 8));
      const auto every = static_cast<std::size_t>(
          std::ceil(as_double(names.size()) * (7 * widest + 4) / (x_.to - x_.from)));
      for (std::size_t i = 0; i < names.size(); i += every)
        x_tick(as_double(i), shortened(names[i], std::max<std::size_t>(8, 42 / names.size())));
      return;
    }
    const auto label = [&](double value) {
      return plot_.log_x ? grouped(std::llround(std::pow(10, std::min(value, 18.0))))
                         : fmt::format("{:.10g}", value);
    };
    const auto ticks_for = [&](double widest) {
      return x_.ticks(std::min((x_.to - x_.from) / (widest + 8), 12.0), has_whole_x_ ? 1 : 0);
    };
    double widest = std::max(text_width(label(std::ceil(x_.low)), 13),
                             text_width(label(std::floor(x_.high)), 13));
    if (!has_whole_x_) {  // Their decimal places need room too.
      for (const double value : ticks_for(widest))
        widest = std::max(widest, text_width(label(value), 13));
    }
    for (const double value : ticks_for(widest)) x_tick(value, label(value));
  }

  [[nodiscard]] std::string y_tick_label(double value) const {
    return plot_.percent_y ? fmt::format("{:.6g}%", 100 * value) : fmt::format("{:.6g}", value);
  }

  // The left axis stands as far in as its labels need.
  void draw_axes() {
    const std::vector<double> levels = y_.ticks(plot_.is_low ? 4 : 7, 0);
    x_.from = 60;
    for (const double value : levels)
      x_.from = std::max(x_.from, 26 + text_width(y_tick_label(value), 13));
    x_.to = Canvas::width - 10;
    for (const double value : levels) {
      canvas_.path({{x_.from, y_(value)}, {x_.to, y_(value)}}, stroke("#e8e8e8"));
      canvas_.text({x_.from - 5, y_(value)}, y_tick_label(value), {Anchor::end, 13});
    }
    canvas_.path({{x_.from, y_.to}, {x_.from, y_.from}, {x_.to, y_.from}}, stroke(ink));
    x_ticks();
    canvas_.text({(x_.from + x_.to) / 2, y_.from + 34}, fitted(plot_.x_label, 14, 300), {});
    canvas_.text({-(y_.from + y_.to) / 2, 10}, plot_.y_label,
                 {.attributes = "transform=\"rotate(-90)\""});
  }

  void draw_bars(const Plot::Series& series, std::size_t style) {
    const double bar = std::clamp(0.8 * slot() / bars_, 0.6, 60.0);
    for (const Plot::Point& point : series.points) {
      const Xy top = position(point, point.y);
      draw_bar({top.x + bar * (bars_drawn_ - bars_ / 2), std::min(top.y, y_(0))},
               {bar, std::abs(y_(0) - top.y)}, style);
    }
    ++bars_drawn_;
  }

  void draw_points(const Plot::Series& series) {
    for (const Plot::Point& point : series.points) {
      if (point.high > point.low)
        canvas_.path({position(point, point.low), position(point, point.high)}, stroke(ink, 1.5));
      canvas_.circle(position(point, point.y), std::clamp(slot() / 3, 1.3, 3.0), fill(ink));
    }
  }

  // It never slopes to a point that does not adjoin the one before.
  void draw_line(const Plot::Series& series, std::size_t style) {
    const bool has_steps = series.mark == Mark::falling_steps;
    std::vector<std::vector<Xy>> stretches;
    for (const Plot::Point& point : series.points) {
      const Xy at = position(point, point.y);
      if (stretches.empty() || (!point.adjoins && !has_steps))
        stretches.emplace_back();
      else if (!point.adjoins)
        stretches.back().push_back({stretches.back().back().x, at.y});
      stretches.back().push_back(at);
    }
    for (std::vector<Xy>& stretch : stretches) {
      if (stretch.size() == 1 && !has_markers(series)) draw_marker(stretch[0], style);
      if (stretch.size() == 1 && series.mark == Mark::chances)
        stretch.push_back({stretch[0].x, y_(0)});
      canvas_.path(stretch, line_style(style));
    }
    if (!has_markers(series)) return;
    for (const Plot::Point& point : series.points) draw_marker(position(point, point.y), style);
  }

  void draw_band(const Plot::Series& series) {
    std::vector<Xy> outline;
    for (const Plot::Point& point : series.points) outline.push_back(position(point, point.high));
    std::ranges::reverse(outline);
    for (const Plot::Point& point : series.points) outline.push_back(position(point, point.low));
    canvas_.path(outline, fill(band_colour), true);
  }

  Canvas& canvas_;
  const Plot& plot_;
  Axis x_;
  Axis y_;
  bool has_whole_x_ = true;
  double pitch_ = HUGE_VAL;  // The least distance between neighbouring points
  double bars_ = 0;
  double bars_drawn_ = 0;
};

}  // namespace

double draw(Canvas& canvas, const Plot& plot) { return PlotPainter(canvas, plot).paint(); }

}  // namespace kybos::render
