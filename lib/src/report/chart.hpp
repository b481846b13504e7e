#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>
#include "kybos/bounded.hpp"

#include "kybos/number.hpp"

// What a chart shows. canvas.hpp draws it, and descriptions.hpp puts it into words.
namespace kybos {

struct Plot {
  enum class Mark {
    bars,
    line,
    chances,        // A line that breaks where outcomes cannot occur. A lone point has a stem.
    falling_steps,  // Before a point that does not adjoin the last, it is level with that point
    points,
    band,
  };
  struct Point {
    double x;
    double y;
    double low = y;
    double high = y;
    bool adjoins = true;  // A line may slope to it from the point before
  };
  struct Series {
    std::string name;
    Mark mark;
    std::vector<Point> points;
  };
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  std::vector<std::string> categories;  // If any, x is a place among them
  std::optional<double> reference;      // A level to draw a line at
  std::string reference_name{};         // What the legend calls that line, if anything
  bool log_x = false;
  bool percent_y = true;
  bool is_low = false;  // A short panel under another
};

// A square for each row and column, with a shade from -1 through white at 0 to the darkest at 1.
struct GridMap {
  struct Square {
    std::string text{};             // Drawn if there is room
    std::optional<double> shade{};  // A square without one is left blank
    bool is_outlined = false;
  };
  struct Key {
    Square sample;
    std::string meaning;
  };
  std::string row_name;
  std::string column_name;
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  std::vector<std::vector<Square>> squares{};
  std::vector<Key> legend{};
};

// A plane in regions of colour. Each axis may have some hundreds of values.
struct RegionMap {
  struct Axis {
    std::string name;
    std::vector<std::string> values;  // From the left, or from the bottom
    Value first_step = 0;             // Counted from this, the round numbers of steps get labels
  };
  static constexpr int blank = -1;
  static constexpr int grey = -2;

  Axis across;
  Axis up;
  std::vector<std::string> regions{};  // What each colour means
  bool is_ordered = false;             // The colours then run from light to dark
  std::string grey_region{};           // What grey means, if it is used
  std::string legend_title{};
  std::vector<std::vector<int>> rows{};  // Places among the regions, from the bottom
};

// A bar to the right of each name, so that long names can be read.
struct NamedBars {
  struct Bar {
    std::string name;
    double chance;
    std::optional<double> rolled;  // Drawn as a point on it
  };
  std::string heading;
  std::vector<Bar> bars;
};

// Bars of one length, each split into the same parts.
struct StackedBars {
  struct Part {
    std::string name;
    std::optional<double> shade{};  // As in a GridMap. Without one, it has a colour of its own.
  };
  struct Bar {
    std::string name;
    std::vector<double> shares;  // One for each part
  };
  std::vector<Part> parts{};
  std::vector<Bar> bars{};
};

// Every pair of a set, with the dice on a circle.
struct ArrowDiagram {
  struct Arrow {
    std::size_t from;
    std::size_t to;
    Bounded win;
    bool reversed;  // Compared with the diagram beside it
  };
  struct Side {
    std::string title;
    std::vector<Arrow> arrows;
  };
  std::vector<std::string> names;
  std::vector<Side> sides;
};

// A few dice with their faces, and labelled arrows from winners to losers.
struct DiceDiagram {
  enum class Layout {
    ring,  // Each die beats the next, and the last beats the first
    fan,   // The first die beats each of the others
  };
  struct Box {
    std::string name;
    std::vector<std::string> faces;  // Drawn if there is room
  };
  Layout layout;
  std::vector<Box> dice{};
  std::vector<std::string> labels{};  // One for each arrow
};

struct Net {
  std::vector<std::string> faces;
};

using Panel =
    std::variant<Plot, GridMap, RegionMap, NamedBars, StackedBars, ArrowDiagram, DiceDiagram, Net>;

struct Chart {
  std::string name;  // Of its file
  std::string title;
  std::string caption;
  std::vector<Panel> panels;  // From top to bottom
  std::string svg{};          // Instead of panels, if another process has drawn them
};

using Charts = std::vector<Chart>;

}  // namespace kybos
