#include "report/face_grids.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "base/text.hpp"

namespace kybos::reports {
namespace {

using Square = GridMap::Square;

template <typename MakeSquare>
GridMap grid_of_faces(const NamedFaces& first, const NamedFaces& second, MakeSquare square) {
  GridMap map{first.name, second.name, {}, {}};
  for (const Value face : second.faces) map.columns.push_back(second.text(face));
  for (const Value row : first.faces) {
    map.rows.push_back(first.text(row));
    auto& squares = map.squares.emplace_back();
    for (const Value column : second.faces) squares.push_back(square(row, column));
  }
  return map;
}

std::string both_names(const NamedFaces& first, std::string_view word, const NamedFaces& second) {
  return fmt::format("{} {} {}", shortened(first.name, 30), word, shortened(second.name, 30));
}

}  // namespace

Chart winner_grid(const std::string& name, const NamedFaces& first, const NamedFaces& second) {
  // Where the names would not fit a square, an arrow points to the winning face.
  const std::size_t room = std::max<std::size_t>(2, 30 / second.faces.size());
  const bool names_fit = std::max(characters(first.name), characters(second.name)) <= room;
  const Square won{names_fit ? first.name : "←", 1};
  const Square lost{names_fit ? second.name : "↑", -1};
  const Square tied{"=", 0};
  std::size_t wins = 0;
  std::size_t losses = 0;
  GridMap map = grid_of_faces(first, second, [&](Value row, Value column) {
    wins += row > column ? 1 : 0;
    losses += row < column ? 1 : 0;
    return row > column ? won : row < column ? lost : tied;
  });
  const std::size_t pairs = first.faces.size() * second.faces.size();
  const auto key = [](const Square& sample, const NamedFaces& die, std::size_t count) {
    return GridMap::Key{sample, fmt::format("{} wins {}", shortened(die.name, 24), grouped(count))};
  };
  map.legend = {key(won, first, wins), key(lost, second, losses)};
  if (wins + losses < pairs) map.legend.push_back({tied, counted(pairs - wins - losses, "tie")});
  return {name,
          both_names(first, "against", second) + ", face by face",
          fmt::format("Each square is one of the {} of faces, which are all equally likely. It "
                      "shows which die is higher.",
                      counted(pairs, "pair")),
          {std::move(map)}};
}

Chart sum_grid(const std::string& name, const NamedFaces& first, const NamedFaces& second) {
  const Value lowest = first.faces.front() + second.faces.front();
  const double span = as_double(gap(lowest, first.faces.back() + second.faces.back()));
  std::size_t doubles = 0;
  GridMap map = grid_of_faces(first, second, [&](Value row, Value column) {
    doubles += row == column ? 1 : 0;
    const double height = as_double(gap(lowest, row + column)) / std::max(span, 1.0);
    return Square{first.text(row + column), 0.05 + 0.5 * height, row == column};
  });
  map.legend = {{{.shade = 0, .is_outlined = true}, counted(doubles, "double")}};
  return {name,
          "The sums of " + both_names(first, "and", second),
          fmt::format("Each square is one of the {} of faces, which are all equally likely. A "
                      "higher sum is darker, and a double has an outline.",
                      counted(first.faces.size() * second.faces.size(), "pair")),
          {std::move(map)}};
}

}  // namespace kybos::reports
