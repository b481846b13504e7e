#pragma once

#include "kybos/roll_log.hpp"
#include "readers/choice.hpp"

// The readings of a roll log. Each answers whether it fits, and says which columns hold what.
namespace kybos::readers {

using Range = decltype(LogOptions::range);

// How many rolls a cell holds.
enum class Packing { one, characters, items };

// The columns that say which die a row is about.
struct Naming {
  Columns keys{};                  // Their cells make its name
  const Column* kind = nullptr;    // It gives the die as d20, or by its sides
  const Column* number = nullptr;  // Beside the sides: how many such dice were added up
  Columns pooled{};                // These might have told more dice apart
  std::string question{};          // What the user must settle first
};

struct LogPlan {
  LogLayout layout;
  const Grid* grid;
  Answer answer{};
  Columns columns{};  // Of rolls or counts. If there are none, every cell is a roll.
  Naming naming{};
  const Column* face = nullptr;  // In a tally. Without it, the faces go by their order.
  Packing packing = Packing::one;
  bool skips_first = false;     // Each line starts with a name, or with R's mark such as [26]
  bool excludes_rolls = false;  // What it has found rules out that each cell is a roll

  [[nodiscard]] bool is_of_counts() const {
    return layout == LogLayout::tally || layout == LogLayout::rows;
  }
  // Its counts have no faces, and stand for the model's in order.
  [[nodiscard]] bool is_by_order() const {
    return layout == LogLayout::rows ? !grid->is_headed() : is_of_counts() && face == nullptr;
  }
  [[nodiscard]] bool has_each_face_once() const {
    Columns places = naming.keys;
    places.push_back(face);
    return grid->different(places) >= face->filled &&
           (face->role == Role::face || face->filled + 1 >= grid->height);
  }

  LogPlan& lacks(std::string_view what) {
    naming.question =
        fmt::format("no column looks like {}. Name it with {}", what, mention("column"));
    return is({refused, fmt::format("No column looks like {}, so name one with {}", what,
                                    mention("column"))});
  }
  LogPlan& is(Answer given) {
    answer = std::move(given);
    return *this;
  }
  LogPlan& is_surely(Answer given) {
    excludes_rolls = true;
    return is(std::move(given));
  }
};

// `taken` are the columns of faces, rolls and counts. Those that no header declares name the die
// only if `guesses`.
Naming naming_of(const Sheet& sheet, const Grid& grid, const LogOptions& options,
                 const Columns& taken, bool guesses);
std::vector<std::string> groups_in(const LogOptions& options);

// "3" for the header "Face 3", and otherwise the header.
std::string_view face_heading(std::string_view header);
LogPlan plan_tally(Sheet& sheet, const LogOptions& options);
LogPlan plan_count_rows(Sheet& sheet, const LogOptions& options);

// In roll_plans.cpp: a list, columns, rows that name their die, and digits.
std::vector<LogPlan> plan_rolls(Sheet& sheet, const LogOptions& options);

// In packed_plans.cpp.
Answer answer_of_digits(const LogPlan& plan, const Range& model);
LogPlan plan_chat(Sheet& sheet, const LogOptions& options);

// The dice in a line such as "Amy rolls 2d6+1 (3, 5)": d6 with 3 and 5.
struct Throw {
  std::string die;
  std::vector<std::string> rolls;
  bool counted;  // The line says how many there are
};
std::vector<Throw> throws_in(std::string_view line);

}  // namespace kybos::readers
