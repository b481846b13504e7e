// Panels with two axes.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "report/canvas.hpp"

namespace kybos::render {
namespace {

using Mark = Plot::Mark;
using Anchor = Canvas::Anchor;

struct Axis {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double from = 0;  // On the canvas
  double to = 0;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  void widen(double below, double above) {
    const double least = std::max(std::abs(high) * 1e-9, 0.01);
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
      for (std::size_t i = 0; i < series.points.size(); ++i) {
        const Plot::Point& point = series.points[i];
        x_.include(place(point));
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
    y_.widen(y_.low == 0 ? 0 : room, room);
    x_.widen(0.6 * pitch_, 0.6 * pitch_);
  }

  double paint() {
    y_.to = legend() + 8;
    y_.from = y_.to + (plot_.is_low ? 84 : 200);
    x_.from = 72;
    x_.to = Canvas::width - 14;
    axes();
    std::size_t colour = 0;
    for (const auto& series : plot_.series)
      draw_series(series, series.mark == Mark::band ? 0 : colour++);
    if (plot_.reference)
      canvas_.path({{x_.from, y_(*plot_.reference)}, {x_.to, y_(*plot_.reference)}}, stroke(ink));
    return y_.from + (plot_.x_label.empty() ? 24 : 48);
  }

 private:
  [[nodiscard]] double place(const Plot::Point& point) const {
    return plot_.log_x ? std::log10(point.x) : point.x;
  }

  // Dashes tell lines apart in print, where colours do not.
  static std::string line_style(std::size_t colour) {
    constexpr std::array dashes{"", "7 3", "2 3", "9 3 2 3", "12 4", "4 4"};
    return stroke(palette[colour % palette.size()], 2, dashes[colour % dashes.size()]);
  }

  [[nodiscard]] std::string paint_of(Mark mark, std::size_t colour) const {
    if (mark == Mark::band) return fill("#e3e3e3");
    if (mark == Mark::points) return fill(ink);
    return fill(bars_ == 1 && plot_.series.size() > 1 ? "#9ecae6"
                                                      : palette[colour % palette.size()]);
  }

  double legend() {
    Xy at{8, 10};
    std::size_t colour = 0;
    for (const auto& series : plot_.series) {
      const std::size_t own = series.mark == Mark::band ? 0 : colour++;
      if (series.name.empty()) continue;
      const std::string name = shortened(series.name, 44);
      const double length = 42 + 7 * as_double(width(name));
      if (at.x > 8 && at.x + length > Canvas::width) at = {8, at.y + 19};
      if (series.mark == Mark::line)
        canvas_.path({at, {at.x + 24, at.y}}, line_style(own));
      else if (series.mark == Mark::points)
        canvas_.circle({at.x + 16, at.y}, 3, fill(ink));
      else
        canvas_.rect({at.x + 8, at.y - 6}, {16, 12}, paint_of(series.mark, own));
      canvas_.text({at.x + 29, at.y}, name, {Anchor::start, 13});
      at.x += length;
    }
    return at.x > 8 ? at.y + 10 : 0;
  }

  void x_tick(double value, const std::string& label) {
    canvas_.path({{x_(value), y_.from}, {x_(value), y_.from + 4}}, stroke(ink));
    canvas_.text({x_(value), y_.from + 14}, label, {.size = 13});
  }

  void x_ticks() {
    const auto& names = plot_.categories;
    if (!names.empty()) {
      const double widest =
          as_double(std::min<std::size_t>(width(std::ranges::max(names, {}, width)), 8));
      const auto every = static_cast<std::size_t>(
          std::ceil(as_double(names.size()) * (7 * widest + 4) / (x_.to - x_.from)));
      for (std::size_t i = 0; i < names.size(); i += every)
        x_tick(as_double(i), shortened(names[i], std::max<std::size_t>(8, 50 / names.size())));
      return;
    }
    const bool long_numbers = std::max(std::abs(x_.low), std::abs(x_.high)) >= 1e5;
    for (const double value : x_.ticks(long_numbers ? 3 : 10, 1)) {
      x_tick(value, plot_.log_x ? grouped(std::llround(std::pow(10, value)))
                                : fmt::format("{:.10g}", value));
    }
  }

  void axes() {
    for (const double value : y_.ticks(plot_.is_low ? 4 : 7, 0)) {
      canvas_.path({{x_.from, y_(value)}, {x_.to, y_(value)}}, stroke("#e8e8e8"));
      canvas_.text(
          {x_.from - 5, y_(value)},
          plot_.percent_y ? fmt::format("{:.4g}%", 100 * value) : fmt::format("{:.4g}", value),
          {Anchor::end, 13});
    }
    canvas_.path({{x_.from, y_.to}, {x_.from, y_.from}, {x_.to, y_.from}}, stroke(ink));
    x_ticks();
    canvas_.text({(x_.from + x_.to) / 2, y_.from + 34}, plot_.x_label, {});
    canvas_.text({-(y_.from + y_.to) / 2, 10}, plot_.y_label,
                 {.attributes = "transform=\"rotate(-90)\""});
  }

  void draw_series(const Plot::Series& series, std::size_t colour) {
    const double slot = x_(pitch_) - x_(0);
    const double bar = std::clamp(0.8 * slot / std::max(bars_, 1.0), 0.6, 60.0);
    std::vector<Xy> outline;
    for (const Plot::Point& point : series.points) {
      const Xy at{x_(place(point)), y_(series.mark == Mark::band ? point.high : point.y)};
      outline.push_back(at);
      if (series.mark == Mark::bars) {
        canvas_.rect({at.x + bar * (bars_drawn_ - bars_ / 2), std::min(at.y, y_(0))},
                     {bar, std::abs(y_(0) - at.y)}, paint_of(series.mark, colour));
      } else if (series.mark == Mark::points) {
        if (point.high > point.low)
          canvas_.path({{at.x, y_(point.low)}, {at.x, y_(point.high)}}, stroke(ink, 1.5));
        canvas_.circle(at, std::clamp(slot / 3, 1.3, 3.0), fill(ink));
      }
    }
    if (series.mark == Mark::bars) ++bars_drawn_;
    if (series.mark == Mark::line) canvas_.path(outline, line_style(colour));
    if (series.mark != Mark::band) return;
    std::ranges::reverse(outline);
    for (const Plot::Point& point : series.points)
      outline.push_back({x_(place(point)), y_(point.low)});
    canvas_.path(outline, paint_of(Mark::band, 0), true);
  }

  Canvas& canvas_;
  const Plot& plot_;
  Axis x_;
  Axis y_;
  double pitch_ = HUGE_VAL;  // The least distance between neighbouring points
  double bars_ = 0;
  double bars_drawn_ = 0;
};

}  // namespace

double draw(Canvas& canvas, const Plot& plot) { return PlotPainter(canvas, plot).paint(); }

}  // namespace kybos::render
