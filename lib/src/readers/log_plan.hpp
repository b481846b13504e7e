#pragma once

#include "kybos/roll_log.hpp"
#include "readers/asking.hpp"

// The readings of a roll log. Each answers whether it fits, and says which columns hold what.
namespace kybos::readers {

// How many rolls a cell holds.
enum class Packing { one, characters, items };

// The columns that say which die a row is about.
struct Naming {
  Columns keys{};                  // Their cells make its name
  const Column* kind = nullptr;    // It gives the die as d20, or by its sides
  const Column* number = nullptr;  // Beside the sides: how many such dice were added up
  Columns rivals{};                // They tell further groups apart, so the user must say
  Columns people{};                // They tell who rolled, where all rolled the same dice
  Columns constant{};              // So far they have one value for each die
};

struct LogPlan {
  LogLayout layout;
  const Grid* grid;
  Columns columns{};  // Of rolls or counts
  Naming naming{};
  Answer answer{};
  double prior = 0;              // The logarithm of how usual such a file is
  const Column* face = nullptr;  // In a tally. Without it, the faces go by their order.
  Packing packing = Packing::one;
  bool is_ragged = false;  // Lines have any length, and every cell after the name is a roll

  [[nodiscard]] bool is_of_counts() const {
    return layout == LogLayout::tally || layout == LogLayout::rows;
  }
  // Its counts have no faces, and stand for the model's in order.
  [[nodiscard]] bool is_by_order() const {
    return layout == LogLayout::rows ? !grid->is_headed() : is_of_counts() && face == nullptr;
  }
  // Those that it uses besides `columns`.
  [[nodiscard]] Columns others() const {
    return both(naming.keys, {face, naming.kind, naming.number});
  }
  LogPlan& is(Standing standing, std::string reason) {
    answer = {standing, std::move(reason)};
    return *this;
  }
  LogPlan& lacks(std::string_view what) {
    columns.clear();
    return is(refused,
              fmt::format("No column looks like {}, so name one with {}", what, mention("column")));
  }
};

// `taken` are the columns of faces, rolls and counts.
Naming naming_of(const Sheet& sheet, const Grid& grid, const Columns& taken);
// The answers to a question about the groups that these columns tell apart.
std::vector<Settings> ways_to_group(const LogPlan& plan, const Columns& rivals);

// In roll_plans.cpp: a list, columns, rows that name their die, and digits.
std::vector<LogPlan> plan_rolls(Sheet& sheet, const LogOptions& options);

// In count_plans.cpp: a tally, and rows of counts with a header and without.
std::vector<LogPlan> plan_counts(Sheet& sheet, const LogOptions& options);

// In plan_likelihood.cpp: that of all the table's numbers, if the plan is right.
double likelihood_of(const LogPlan& plan, const LogOptions& options, const std::string& log_name);

}  // namespace kybos::readers
