// Rows of totals and means. A label and arithmetic together prove one, and either alone is a doubt.

#include <cmath>

#include "table/sheet.hpp"

namespace kybos::table {
namespace {

// The first cell that is a word.
std::string_view label_of(const Row& row) {
  const auto word = std::ranges::find_if(
      row.cells, [](const std::string& cell) { return !cell.empty() && !is_number(cell); });
  return word == row.cells.end() ? "" : std::string_view(*word);
}

bool needs_arithmetic(const Row& row) {
  return role_of(label_of(row)) == Role::total || role_of(label_of(row)) == Role::mean;
}

// Whether each of its numbers is the sum, the mean or the count of some column, or of all.
bool adds_up(const Row& row, std::vector<Totals> totals) {
  Totals all;
  for (const Totals& each : totals) all = {all.sum + each.sum, all.count + each.count};
  totals.push_back(all);
  const bool numbered = row.cells.size() > 2 && row[1] == label_of(row);
  return std::all_of(row.cells.begin() + numbered, row.cells.end(), [&](const std::string& cell) {
    const auto stated = cell_magnitude(cell);
    const auto is_near = [&](double value) {  // Fractions are rounded
      const bool exact = std::trunc(value) == value && std::trunc(*stated) == *stated;
      return std::abs(*stated - value) <= (exact ? 0 : 0.02 * std::abs(value));
    };
    return !stated || std::ranges::any_of(totals, [&](const Totals& each) {
      return each.count > 1 &&
             (is_near(each.sum) || is_near(each.count) || is_near(each.sum / each.count));
    });
  });
}

// Whether it has no label, but has the sum of each column. A first number may be that of the row.
bool is_bare_total(const Row& row, const std::vector<Totals>& totals) {
  Totals summed;
  for (std::size_t place = 0; place < std::min(row.cells.size(), totals.size()); ++place) {
    const auto stated = cell_magnitude(row[place]);
    if (stated == totals[place].sum && totals[place].count > 1)
      summed = {summed.sum + std::abs(*stated), summed.count + totals[place].count};
    else if (stated && place > 0)
      return false;
  }
  return label_of(row).empty() && summed.sum > 0 && summed.count >= (row[0].empty() ? 4 : 6);
}

}  // namespace

bool is_summary(const Row& row) {
  return needs_arithmetic(row) ||
         is_among(join(split(lower(label_of(row)), " "), "_"),
                  " expected percent percentage % median variance stdev sd std column_max "
                  "column_maximum column_maxima ");
}

bool Sheet::skips_total(const Row& row, const char* doubt) const {
  if (!settings.contains("totals"))
    throw Doubt(row.line, doubt, {given("totals", "skip"), given("totals", "read")});
  return setting("totals") == "skip";
}

bool Sheet::is_aside(const Row& row, const std::function<std::vector<Totals>()>& totals) {
  const bool again = top != Top::data && row.cells == rows[0].cells;
  // In the table that kybos writes, a die may be called Total.
  const bool own = lower(rows[0][1]) == "faces" && lower(rows[0][2]) == "version";
  const bool summary = is_summary(row) && !is_wordy(row) && !own && setting("totals") != "read" &&
                       (!needs_arithmetic(row) || adds_up(row, totals()) ||
                        skips_total(row, "this is called a total or a mean, but does not add up"));
  if (again || summary) note("Line {} is {}.", row.line, again ? "the header again" : "a summary");
  return again || summary;
}

void Sheet::remove_summaries() {
  std::vector<Totals> all;
  std::vector<Totals> part;   // Since the last summary
  std::vector<Totals> below;  // Without the first row, which may be a header of numbers
  std::vector<Row> kept;
  for (const Row& row : rows) {
    const bool header = kept.empty() && top != Top::data;
    if (!header && is_aside(row, [&] { return adds_up(row, part) ? part : all; })) {
      part.clear();
    } else if (whole && &row == &rows.back() &&
               (is_bare_total(row, all) || is_bare_total(row, below)) &&
               skips_total(row, "this row is the sum of those above it, but has no label")) {
      note("Line {} is a summary.", row.line);
    } else {
      kept.push_back(row);
      for (std::size_t place = 0; !header && place < row.cells.size(); ++place) {
        const auto number = cell_magnitude(without_unit(row[place]));
        for (std::vector<Totals>* totals : {&all, &part, &below}) {
          totals->resize(std::max(totals->size(), place + 1));
          (*totals)[place].sum += number.value_or(0);
          (*totals)[place].count += number ? 1 : 0;
        }
      }
      if (kept.size() == 1) below.clear();
    }
  }
  rows = std::move(kept);
}

}  // namespace kybos::table
