#pragma once

#include <set>

#include "commands/registry/swept_text.hpp"
#include "kybos/dice_set.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

// The layout of a table that Sweep::table makes.
constexpr TableLayout swept_layout(
    std::string_view name, std::string_view columns,
    std::string_view named_columns = "a column for each swept name") {
  return {.name = name, .columns = columns, .named_columns = named_columns};
}
// And of one that Sweep::table_of_outcomes makes.
constexpr TableLayout layout_of_outcomes(std::string_view name, std::string_view columns) {
  return swept_layout(name, columns, "a column for each swept name, and for each part of a tuple");
}

// The expressions of a report, as its tables and its view show them. In a sweep, one text stands
// several times, with other values for its names.
class Sweep {
 public:
  using Fill = std::function<void(std::size_t, const RowSink&)>;

  // Each roll has one result.
  explicit Sweep(std::vector<Expression> rolls);

  [[nodiscard]] const std::vector<Expression>& rolls() const { return rolls_; }
  [[nodiscard]] bool has_tuples() const;
  [[nodiscard]] bool has_names() const { return !names_.empty(); }
  // Whether some name has several values.
  [[nodiscard]] bool varies() const { return !varied_.empty(); }
  // The title of a roll, with its values, and its play unless that is the best.
  [[nodiscard]] std::string label(std::size_t roll) const;
  // The same without the values that all the rolls have.
  [[nodiscard]] std::string brief_label(std::size_t roll) const;

  // Rolls that differ only in their values are one result.
  struct Results {
    std::vector<std::string> titles;  // No two are alike
    std::vector<std::size_t> of_roll;
  };
  [[nodiscard]] Results results() const;

  // The start of a view: each roll in plain English, and each program as tidy text. It says how
  // games are played.
  [[nodiscard]] View restated() const;
  // Says which texts are AnyDice's, and where its rules change an answer.
  void explain_anydice(Report& report) const;
  // On other tools' dialects.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // The heading starts with the column `expression`. fill(roll, sink) gives the cells of the
  // others, and a column for each name follows them.
  [[nodiscard]] Table table(Heading heading, Fill fill) const;
  // The same with a column `outcome`. A column for each part of a tuple comes last.
  [[nodiscard]] Table table_of_outcomes(const TableLayout& layout, Fill fill) const;
  // A row for each roll, in which the names come between the layout's columns and these further
  // ones. row(roll) fills both.
  [[nodiscard]] Table table_around_names(const TableLayout& layout,
                                         const std::vector<std::string>& columns,
                                         std::function<Cells(std::size_t)> row) const;

 private:
  using Finish = std::function<void(const Expression&, Cells&)>;
  [[nodiscard]] std::string label_with(std::size_t roll, const NameValues& values) const;
  [[nodiscard]] Heading with_names(Heading heading) const;
  [[nodiscard]] Table rows_under(Heading heading, Fill fill, Finish finish) const;

  std::vector<Expression> rolls_;
  std::set<std::string> names_;
  std::set<std::string> varied_;
  std::vector<std::string> short_titles_;  // Each different title once
  std::vector<std::size_t> title_of_roll_;
  std::vector<std::string> notes_;
};

// A program that is its own title is better known by what follows its `vary` lines.
std::string without_variations(const std::string& title);
// A cell for each name, which is empty if it has no value.
Cells value_cells(const NameValues& values, const std::set<std::string>& names);
// The prefix sets a user's name apart from the columns that are there.
void add_own_column(Heading& heading, std::string name, std::string_view prefix);

// " under rule play", or nothing for best play.
std::string play_suffix(const Expression& roll);

// The same notes for the dice of a set.
std::vector<std::string> notes_on(const DiceSet& set);

}  // namespace kybos::reports
