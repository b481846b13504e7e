#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kybos/distribution.hpp"
#include "report/presentation.hpp"

// Results along one axis, with every value that a reader may ask for. A fixed chart is made from
// one reading of them, and the web page draws them all.
namespace kybos {

struct Curves {
  enum class Shape {
    line,      // Its points are joined where they adjoin
    exactly,   // The same, and it is 0 between them
    at_least,  // Between two points it has the value of the next
    at_most,   // Or that of the last
  };
  struct Reading {
    std::string name;
    Shape shape;
  };
  // One value, or a range of them.
  struct Place {
    struct End {
      double x;
      std::string text;
    };
    End low;
    End high = low;
    bool is_drawn = true;  // One that holds a whole tail is not
  };
  struct Point {
    std::size_t place;
    bool adjoins;              // Nothing that cannot occur lies between it and the point before
    std::vector<Cell> values;  // One for each reading
  };
  struct Curve {
    std::string name;
    std::vector<Point> points{};
    // The first and the last place that are worth drawing, if its ends are too thin to see.
    std::optional<std::pair<std::size_t, std::size_t>> body{};
    Cell unlisted{};  // The chance of outcomes that have no point
  };

  std::string x_label;
  std::vector<Reading> readings;
  ColumnStyle style;
  std::vector<Place> places{};  // In rising order
  std::vector<Curve> curves{};
  std::optional<double> target{};
  std::string remark{};
  std::vector<std::string> charts{};  // The names of the fixed charts that show the same
};

// The number in a cell of a point.
double height_of(const Cell& value);

Plot plot_of(const Curves& curves, std::size_t reading);

// The chance of exactly, at least and at most each outcome of some numbers. Outcomes are merged
// into ranges only if there are more than `most_places`.
Curves curves_of_outcomes(const std::vector<std::string>& names,
                          const std::vector<Distribution>& distributions, std::size_t most_places);

}  // namespace kybos
