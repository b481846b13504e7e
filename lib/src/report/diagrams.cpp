// Panels that show who beats whom, with arrows from winners to losers.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "report/canvas.hpp"
#include "report/numerals.hpp"

namespace kybos::render {
namespace {

using Point = std::complex<double>;

Xy xy(Point point) { return {point.real(), point.imag()}; }

Point direction(Point from, Point to) { return (to - from) / std::abs(to - from); }

// The i-th of `count` places on the unit circle, clockwise from the top.
Point on_circle(std::size_t i, std::size_t count) {
  return std::polar(1.0, 2 * std::numbers::pi * (as_double(i) / as_double(count) - 0.25));
}

struct Pen {
  const char* colour;
  double width;
  double head;
  const char* dashes = "";
};

void draw_arrow(Canvas& canvas, Point from, Point tip, const Pen& pen) {
  const Point head = direction(from, tip) * pen.head;
  canvas.path({xy(from), xy(tip - head)}, stroke(pen.colour, pen.width, pen.dashes));
  canvas.path({xy(tip), xy(tip - head * Point(1.1, 0.4)), xy(tip - head * Point(1.1, -0.4))},
              fill(pen.colour), true);
}

// On a white patch, so that it may lie across an arrow.
void draw_label(Canvas& canvas, Point at, const std::string& label, double size) {
  const Xy patch{text_width(label, size) + 4, size + 3};
  canvas.rect(xy(at - Point(patch.x, patch.y) / 2.0), patch, fill("#fff"));
  canvas.text(xy(at), label, {.size = size});
}

void draw_side(Canvas& canvas, const ArrowDiagram& diagram, const ArrowDiagram::Side& side,
               Point centre, double radius) {
  const std::size_t size = diagram.names.size();
  const double node = std::min(22.0, 1.25 * radius / as_double(size) + (size > 8 ? 4 : 0));
  const auto place = [&](std::size_t i) { return centre + radius * on_circle(i, size); };
  for (const auto& arrow : side.arrows) {
    const Point from = place(arrow.from);
    const Point to = place(arrow.to);
    draw_arrow(canvas, from, to - direction(from, to) * (node + 2),
               {palette[arrow.reversed ? 1 : 0], size > 8 ? 0.6 : 1.8, size > 8 ? 6.0 : 10.0,
                arrow.reversed ? "6 3" : ""});
  }
  // Two diagrams of four dice leave no room for the chances.
  const bool has_labels = size + diagram.sides.size() <= 5;
  for (std::size_t i = 0; has_labels && i < side.arrows.size(); ++i) {
    const ArrowDiagram::Arrow& arrow = side.arrows[i];
    const Point middle = (place(arrow.from) + place(arrow.to)) / 2.0;
    const Point at = std::abs(middle - centre) < 1 ? (middle + place(arrow.from) * 0.6) / 1.6
                                                   : middle + direction(centre, middle) * 26.0;
    draw_label(canvas, at, brief_percent(arrow.win), 12);
  }
  for (std::size_t i = 0; i < size; ++i) {
    const std::string name = shortened(diagram.names[i], 9);
    canvas.circle(xy(place(i)), node, fmt::format(R"(fill="#fff" stroke="{}")", ink));
    canvas.text(xy(place(i)), name,
                {.size = std::min({14.0, 1.4 * node, 1.8 * node / text_width(name, 1)})});
  }
}

// The dice of a diagram as boxes of one size: a name, and under it the faces.
class Boxes {
 public:
  // The faces are left out if those of any die would take more than three lines of this width.
  Boxes(const std::vector<DiceDiagram::Box>& dice, double widest) {
    constexpr std::size_t most_lines = 3;
    std::size_t lines = 0;
    for (const auto& [name, faces] : dice) {
      boxes_.push_back({fitted(name, name_size + 1, widest - padding), lines_of(faces, widest)});
      lines = std::max(lines, boxes_.back().faces.size());
    }
    half_ = {20, (24 + line_height * as_double(lines <= most_lines ? lines : 0)) / 2};
    for (auto& [name, faces] : boxes_) {
      if (lines > most_lines) faces.clear();
      half_.x = std::max(half_.x, (text_width(name, name_size + 1) + padding) / 2);
      for (const std::string& line : faces)
        half_.x = std::max(half_.x, (text_width(line, face_size) + padding) / 2);
    }
  }

  [[nodiscard]] Xy half() const { return half_; }

  // Where a line from the middle of a box leaves it.
  [[nodiscard]] Point edge(Point middle, Point towards) const {
    const Point along = direction(middle, towards);
    return middle + along * (3 + std::min(half_.x / std::abs(along.real()),
                                          half_.y / std::abs(along.imag())));
  }

  void draw(Canvas& canvas, std::size_t die, Point middle) const {
    const Xy corner{middle.real() - half_.x, middle.imag() - half_.y};
    canvas.rect(corner, {2 * half_.x, 2 * half_.y},
                fmt::format(R"(rx="6" fill="#eef5fa" stroke="{}")", ink));
    canvas.text({middle.real(), corner.y + 12}, boxes_[die].name,
                {.size = name_size, .attributes = R"(font-weight="bold")"});
    for (double y = corner.y + 13; const std::string& line : boxes_[die].faces)
      canvas.text({middle.real(), y += line_height}, line, {.size = face_size});
  }

 private:
  static constexpr double name_size = 15;
  static constexpr double face_size = 13;
  static constexpr double line_height = 16;
  static constexpr double padding = 12;

  struct Text {
    std::string name;
    std::vector<std::string> faces;
  };

  // The fewest lines that fit, with equally many faces in each. It gives up at one for each face.
  static std::vector<std::string> lines_of(const std::vector<std::string>& faces, double widest) {
    std::vector<std::string> lines;
    const auto fits = [&](const std::string& line) {
      return text_width(line, face_size) + padding <= widest;
    };
    for (std::size_t count = 1; count <= faces.size(); ++count) {
      const std::size_t in_each = (faces.size() + count - 1) / count;
      lines.assign((faces.size() + in_each - 1) / in_each, "");
      for (std::size_t i = 0; i < faces.size(); ++i)
        lines[i / in_each] += fmt::format("{}{}", i % in_each == 0 ? "" : " ", faces[i]);
      if (std::ranges::all_of(lines, fits)) return lines;
    }
    return {};
  }

  std::vector<Text> boxes_;
  Xy half_{};
};

constexpr Pen bold_pen{palette[0], 2.4, 11};

double draw_ring(Canvas& canvas, const DiceDiagram& diagram) {
  const std::size_t size = diagram.dice.size();
  const Boxes boxes(diagram.dice, size <= 4 ? 136 : size <= 6 ? 104 : 64);
  const Xy half = boxes.half();
  // The circle is stretched until its outermost boxes touch the sides.
  double widest = 0;
  double lowest = 0;
  for (std::size_t i = 0; i < size; ++i) {
    widest = std::max(widest, on_circle(i, size).real());
    lowest = std::max(lowest, on_circle(i, size).imag());
  }
  const Xy radius{
      std::min(Canvas::width / 2 - half.x - 4, 150.0) / widest,
      (2 * half.y + 52) * (size <= 4 ? 0.25 * as_double(size) : 0.18 * as_double(size))};
  const Point centre(Canvas::width / 2, 6 + half.y + radius.y);
  const auto place = [&](std::size_t i) {
    const Point unit = on_circle(i, size);
    return centre + Point(radius.x * unit.real(), radius.y * unit.imag());
  };
  for (std::size_t i = 0; i < size; ++i) {
    const Point from = boxes.edge(place(i), place(i + 1));
    const Point tip = boxes.edge(place(i + 1), place(i));
    draw_arrow(canvas, from, tip, bold_pen);
    boxes.draw(canvas, i, place(i));
    // Each label stands beside its arrow, on the outside unless there is no room.
    const Point outwards = direction(from, tip) * Point(0, -1);
    const double half_label = text_width(diagram.labels[i], 13) / 2;
    const Point aside =
        outwards * (std::abs(outwards.real()) * half_label + std::abs(outwards.imag()) * 7 + 7);
    const Point middle = (from + tip) / 2.0;
    const bool has_room =
        std::abs((middle + aside - centre).real()) + half_label < Canvas::width / 2;
    canvas.text(xy(has_room ? middle + aside : middle - aside), diagram.labels[i], {.size = 13});
  }
  return centre.imag() + radius.y * lowest + std::max(half.y + 8, 30.0);
}

double draw_fan(Canvas& canvas, const DiceDiagram& diagram) {
  const Boxes boxes(diagram.dice, 128);
  const Xy half = boxes.half();
  const std::size_t losers = diagram.dice.size() - 1;
  const double step = std::max(2 * half.y + 14, 44.0);
  const Point winner(std::max(half.x, 40.0) + 4, step * as_double(losers) / 2);
  boxes.draw(canvas, 0, winner);
  for (std::size_t i = 0; i < losers; ++i) {
    const Point loser(Canvas::width - winner.real(), step * (as_double(i) + 0.5));
    const Point from = winner + (half.x + 3);
    const Point tip = loser - (half.x + 3);
    draw_arrow(canvas, from, tip, bold_pen);
    draw_label(canvas, from + (tip - from) * 0.58, diagram.labels[i], 13);
    boxes.draw(canvas, i + 1, loser);
  }
  return step * as_double(losers) + 2;
}

}  // namespace

double draw(Canvas& canvas, const ArrowDiagram& diagram) {
  const std::size_t size = diagram.names.size();
  const double share = Canvas::width / as_double(diagram.sides.size());
  const double radius = std::min(share / 2 - (size > 4 ? 21 : 25), size > 8 ? 200.0 : 110.0);
  for (std::size_t i = 0; i < diagram.sides.size(); ++i) {
    const double middle = share * (as_double(i) + 0.5);
    canvas.text({middle, 12}, fitted(diagram.sides[i].title, 14, share), {});
    draw_side(canvas, diagram, diagram.sides[i], {middle, 50 + radius}, radius);
  }
  return size == 3 ? 90 + 1.5 * radius : 78 + 2 * radius;
}

double draw(Canvas& canvas, const DiceDiagram& diagram) {
  return diagram.layout == DiceDiagram::Layout::ring ? draw_ring(canvas, diagram)
                                                     : draw_fan(canvas, diagram);
}

}  // namespace kybos::render
