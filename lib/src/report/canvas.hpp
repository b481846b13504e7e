#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "report/chart.hpp"

namespace kybos::render {

struct Xy {
  double x;
  double y;
};

// Okabe and Ito's colours, which people with any common colour blindness can tell apart.
inline constexpr std::array<const char*, 6> palette{"#0072b2", "#d55e00", "#009e73",
                                                    "#cc79a7", "#e69f00", "#56b4e9"};
inline constexpr const char* ink = "#1a1a1a";

// SVG elements for one panel. It is narrow, so that its text is legible on a phone.
class Canvas {
 public:
  static constexpr double width = 400;

  enum class Anchor { start, middle, end };
  struct Lettering {
    Anchor anchor = Anchor::middle;
    double size = 14;
    std::string_view attributes{};
  };

  // `attributes` are never users' text. `at` is at half the height of the letters.
  void text(Xy at, std::string_view words, Lettering lettering);
  void path(const std::vector<Xy>& points, std::string_view attributes, bool closed = false);
  void rect(Xy corner, Xy size, std::string_view attributes);
  void circle(Xy centre, double radius, std::string_view attributes);

  [[nodiscard]] const std::string& elements() const { return elements_; }

 private:
  std::string elements_;
};

std::string stroke(std::string_view colour, double width = 1, std::string_view dashes = {});
std::string fill(std::string_view colour);
// From orange at -1 through white to purple at 1. The purple is darker, so print keeps the
// difference. Dice are often called Red, Green and Blue, so none of those stands for a winner.
std::string diverging(double level);
// The attributes of text that is to be read on that colour.
std::string_view lettering_on(double level);

// About how wide these words are drawn.
double text_width(std::string_view words, double size);
// The words, cut short if they are wider than the room.
std::string fitted(std::string_view words, double size, double room);
// Lines of at most this many columns, broken between words. The last is cut short if need be.
std::vector<std::string> wrapped(std::string_view words, std::size_t columns,
                                 std::size_t most_lines);

// The keys of a chart, which run from left to right and then on to a new line.
class Legend {
 public:
  static constexpr double sample_width = 24;

  Legend(Canvas& canvas, double top) : canvas_(canvas), top_(top), next_{margin, top + 10} {}

  // Writes a key's words, and returns the middle of the left edge of the room for its sample.
  Xy add(std::string_view meaning);
  [[nodiscard]] double bottom() const { return next_.x > margin ? next_.y + 12 : top_; }

 private:
  static constexpr double margin = 6;

  Canvas& canvas_;
  double top_;
  Xy next_;
};

// Each draws a panel from y = 0 down, and returns its height.
double draw(Canvas& canvas, const Plot& plot);
double draw(Canvas& canvas, const GridMap& map);
double draw(Canvas& canvas, const RegionMap& map);
double draw(Canvas& canvas, const NamedBars& chart);
double draw(Canvas& canvas, const StackedBars& chart);
double draw(Canvas& canvas, const ArrowDiagram& diagram);
double draw(Canvas& canvas, const DiceDiagram& diagram);
double draw(Canvas& canvas, const Net& net);

}  // namespace kybos::render
