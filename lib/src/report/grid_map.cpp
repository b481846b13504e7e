// Panels of shaded squares.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.hpp"
#include "report/canvas.hpp"

namespace kybos::render {
namespace {

using Square = GridMap::Square;

constexpr double label_size = 13;
constexpr double room_for_label = 84;
constexpr double smallest_text = 8.5;

double widest_of(const std::vector<std::string>& labels) {
  double widest = 0;
  for (const std::string& label : labels)
    widest = std::max(widest, text_width(fitted(label, label_size, room_for_label), label_size));
  return widest;
}

void draw_square(Canvas& canvas, const Square& square, Xy corner, Xy size, double text_size) {
  if (!square.shade) return;
  canvas.rect(corner, size, fill(diverging(*square.shade)));
  if (square.is_outlined)
    canvas.rect({corner.x + 1, corner.y + 1}, {size.x - 2, size.y - 2}, stroke(ink, 2.5));
  if (text_size < smallest_text) return;
  canvas.text({corner.x + size.x / 2, corner.y + size.y / 2}, square.text,
              {.size = text_size, .attributes = lettering_on(*square.shade)});
}

class GridPainter {
 public:
  GridPainter(Canvas& canvas, const GridMap& map) : canvas_(canvas), map_(map) {
    double widest_text = 1;  // At a size of 1
    for (const auto& row : map.squares) {
      for (const Square& square : row)
        widest_text = std::max(widest_text, text_width(square.text, 1));
    }
    const double margin = (map.row_name.empty() ? 10 : 30) + widest_of(map.rows);
    const double wanted = std::max({38.0, 14 * widest_text + 16, widest_of(map.columns) + 6});
    const double room = Canvas::width - margin - 4;
    step_.x = std::min(wanted, room / as_double(map.columns.size()));
    step_.y = std::min({std::max(step_.x, 16.0), 38.0, 340 / as_double(map.rows.size())});
    corner_ = {margin + std::max(room - margin - extent().x, 0.0) / 2, 40};
    text_size_ = std::min({14.0, (step_.x - 4) / widest_text, 0.8 * step_.y});
  }

  double paint() {
    draw_row_labels();
    draw_column_labels();
    for (std::size_t row = 0; row < map_.rows.size(); ++row) draw_row(row);
    Legend legend(canvas_, corner_.y + extent().y + 8);
    for (const auto& [sample, meaning] : map_.legend) {
      const Xy at = legend.add(meaning);
      const Xy corner{at.x + 2, at.y - 8};
      canvas_.rect(corner, {22, 16}, stroke("#767676"));
      draw_square(canvas_, sample, corner, {22, 16},
                  text_size_ < smallest_text ? 0 : std::min(12.0, 20 / text_width(sample.text, 1)));
    }
    return legend.bottom() + 2;
  }

 private:
  [[nodiscard]] Xy extent() const {
    return {step_.x * as_double(map_.columns.size()), step_.y * as_double(map_.rows.size())};
  }

  void draw_row_labels() {
    const auto every = static_cast<std::size_t>(std::ceil(14 / step_.y));
    for (std::size_t i = 0; i < map_.rows.size(); i += every)
      canvas_.text({corner_.x - 6, corner_.y + step_.y * (as_double(i) + 0.5)},
                   fitted(map_.rows[i], label_size, room_for_label),
                   {Canvas::Anchor::end, label_size});
    canvas_.text({-(corner_.y + extent().y / 2), corner_.x - widest_of(map_.rows) - 20},
                 fitted(map_.row_name, 14, extent().y + 40),
                 {.attributes = "transform=\"rotate(-90)\" font-weight=\"bold\""});
  }

  // Wide squares have their names cut to fit. Of narrow ones, only some get a name.
  void draw_column_labels() {
    const double room = step_.x >= 45 ? step_.x - 4 : room_for_label;
    const double widest = std::min(widest_of(map_.columns), room);
    const auto every = static_cast<std::size_t>(std::ceil((widest + 3) / step_.x));
    for (std::size_t j = 0; j < map_.columns.size(); j += every) {
      const double middle = corner_.x + step_.x * (as_double(j) + 0.5);
      if (middle + widest / 2 > Canvas::width) break;
      canvas_.text({middle, corner_.y - 11}, fitted(map_.columns[j], label_size, room),
                   {.size = label_size});
    }
    const double middle = corner_.x + extent().x / 2;
    canvas_.text({middle, 9}, fitted(map_.column_name, 14, 1.7 * (Canvas::width - middle)),
                 {.attributes = R"(font-weight="bold")"});
  }

  // Tiny squares have no gaps between them, so a run of one shade is one rectangle.
  void draw_row(std::size_t row) {
    const std::vector<Square>& squares = map_.squares[row];
    const bool are_tiny = step_.x < smallest_text;
    const double gap = are_tiny ? 0 : 1;
    for (std::size_t first = 0, end = 1; first < squares.size(); first = end++) {
      while (are_tiny && end < squares.size() && squares[end].shade == squares[first].shade) ++end;
      draw_square(canvas_, squares[first],
                  {corner_.x + step_.x * as_double(first), corner_.y + step_.y * as_double(row)},
                  {step_.x * as_double(end - first) - gap, step_.y - gap}, text_size_);
    }
  }

  Canvas& canvas_;
  const GridMap& map_;
  Xy corner_{};
  Xy step_{};  // From one square to the next
  double text_size_;
};

}  // namespace

double draw(Canvas& canvas, const GridMap& map) { return GridPainter(canvas, map).paint(); }

}  // namespace kybos::render
