// kybos grid: the winner or the sum for each pair of faces of two dice.

#include <fmt/format.h>

#include <map>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "exact/two_rolls.hpp"
#include "program/expression.hpp"
#include "report/face_grids.hpp"

namespace kybos::reports::grid_command {
namespace {

constexpr Parameter<bool> with_sums{.name = "sum",
                                    .help = "The sum of each pair of faces, and not its winner"};

constexpr TableLayout grid_layout{
    .name = "grid", .columns = "face", .named_columns = "a column for each face of the second die"};

constexpr const char* no_winner = "tie";

// Numbers the repeats of a name, as in "3", "3 (2)", "3 (3)". Readers of CSV and JSON would
// otherwise keep only one of the columns that share it.
class Repeats {
 public:
  std::string distinct(const std::string& name) {
    const int copy = ++seen_[name];
    return copy == 1 ? name : fmt::format("{} ({})", name, copy);
  }

 private:
  std::map<std::string, int> seen_;
};

struct FaceGrid {
  NamedFaces first;
  NamedFaces second;
  bool has_sums;

  [[nodiscard]] Cells row(std::size_t place) const {
    const Value face = first.faces[place];
    Cells entries = cells(outcome_cell(first.number(face)));
    for (const Value other : second.faces) {
      if (has_sums)
        entries.push_back(outcome_cell(first.number(face + other)));
      else
        entries.emplace_back(face > other ? first.name : face < other ? second.name : no_winner);
    }
    return entries;
  }
};

Table grid_table(const std::shared_ptr<const FaceGrid>& grid) {
  Heading heading(grid_layout);
  Repeats faces;
  for (const Value face : grid->second.faces)
    heading.columns.push_back(faces.distinct(grid->second.text(face)));
  return table_of(heading, grid->first.faces.size(),
                  [grid](std::size_t i) { return grid->row(i); });
}

// The winners' names are cut to keep the lines short, unless that makes them alike.
ShownTable shown_grid(FaceGrid grid) {
  ShownTable table{
      fmt::format("The {}, with {} down and {} across:", grid.has_sums ? "sums" : "winners",
                  shortened(grid.first.name, 40), shortened(grid.second.name, 40)),
      {""},
      std::vector(grid.second.faces.size() + 1, ColumnStyle::plain)};
  for (const Value face : grid.second.faces) table.columns.push_back(grid.second.text(face));
  const std::size_t room = 92 / grid.second.faces.size() - 2;
  if (std::max(characters(grid.first.name), characters(grid.second.name)) > room) {
    table.caption.insert(table.caption.size() - 1, ". An arrow points to the higher face");
    grid.first.name = "←";
    grid.second.name = "↑";
  }
  for (std::size_t i = 0; i < grid.first.faces.size(); ++i) table.rows.push_back(grid.row(i));
  return table;
}

std::string winners_finding(const FaceGrid& grid, const Duel& chances) {
  const std::size_t pairs = grid.first.faces.size() * grid.second.faces.size();
  const auto squares = [&](const Rational& chance) {
    return fmt::format("{} ({})", count_text(Rational(chance * to_integer(pairs)).get_num()),
                       percent(ways_of(chance)));
  };
  return fmt::format("Of {} of faces, {} wins {} and {} wins {}{}.", counted(pairs, "pair"),
                     shortened(grid.first.name, 40), squares(chances.win),
                     shortened(grid.second.name, 40), squares(chances.loss),
                     chances.tie == 0 ? "" : ", which leaves " + squares(chances.tie) + " tied");
}

View grid_view(const FaceGrid& grid, const Sweep& sweep, const WholePair& whole,
               const Control& control) {
  constexpr std::size_t most_rows = 60;
  constexpr std::size_t most_columns = 20;
  View view = sweep.restated();
  if (grid.first.faces.size() <= most_rows && grid.second.faces.size() <= most_columns)
    view.tables = {shown_grid(grid)};
  else
    view.findings = {
        fmt::format("The grid of {} by {} faces is too large to read as text. {} "
                    "gives it.",
                    grouped(grid.first.faces.size()), grouped(grid.second.faces.size()),
                    mention("format", "csv"))};
  if (!grid.has_sums)
    view.findings.push_back(
        winners_finding(grid, duel(whole.first, whole.second, {}, in_fractions(control))));
  return view;
}

Charts grid_charts(const FaceGrid& grid) {
  if (std::max(grid.first.faces.size(), grid.second.faces.size()) > most_faces_drawn) return {};
  return {(grid.has_sums ? sum_grid : winner_grid)("grid", grid.first, grid.second)};
}

Report answer(const Expression& first, const Expression& second, bool sum, const Control& control) {
  const OneJob job;
  const Sweep sweep({first, second});
  const WholePair whole = in_common_units(first, second);
  auto [rows, columns] = exact::faces_of_both(whole.first, whole.second, sum, control);
  Repeats names;
  names.distinct(no_winner);
  const auto grid = make_shared_value(
      FaceGrid{{names.distinct(first.title()), std::move(rows), whole.denominator},
               {names.distinct(second.title()), std::move(columns), whole.denominator},
               sum});
  Report report{"Every pair of faces", {grid_table(grid)}, sweep.notes()};
  present(
      report, [=] { return grid_view(*grid, sweep, whole, control); },
      [grid] { return grid_charts(*grid); });
  return report;
}

Report run(Invocation& in) {
  const Expression first = in.get(shared::first);
  const Expression second = in.get(shared::second);
  return answer(first, second, in.get(with_sums), in.control());
}

}  // namespace

Command declare() {
  return {.name = "grid",
          .topic = Topic::rolls,
          .summary = "The winner or the sum for each pair of faces of two dice",
          .example = "grid efron.A efron.B",
          .parameters = {shared::first, shared::second, with_sums},
          .tables = {grid_layout},
          .run = run};
}

}  // namespace kybos::reports::grid_command
