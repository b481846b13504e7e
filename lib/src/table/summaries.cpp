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
  const Role role = role_of(label_of(row));
  return role == Role::total || role == Role::mean;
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

void add(const Row& row, std::vector<Totals>& totals) {
  totals.resize(std::max(totals.size(), row.cells.size()));
  for (std::size_t place = 0; place < row.cells.size(); ++place) {
    if (const auto number = cell_magnitude(without_unit(row[place])))
      totals[place] = {totals[place].sum + *number, totals[place].count + 1};
  }
}

// Whether it has no label, but has the sum of each column. A first number may be that of the row.
bool is_bare_total(const Row& row, std::span<const Row> others) {
  std::vector<Totals> totals;
  for (const Row& other : others) add(other, totals);
  Totals summed;
  for (std::size_t place = 0; place < std::min(row.cells.size(), totals.size()); ++place) {
    const auto stated = cell_magnitude(row[place]);
    if (stated && std::abs(*stated - totals[place].sum) < 1e-9 && totals[place].count > 1)
      summed = {summed.sum + std::abs(*stated), summed.count + totals[place].count};
    else if (stated && place > 0)
      return false;
  }
  return label_of(row).empty() && summed.sum > 0 && summed.count >= (row[0].empty() ? 4 : 6);
}

}  // namespace

bool is_summary(const Row& row) {
  const bool labelled =
      needs_arithmetic(row) ||
      is_among(join(split(lower(label_of(row)), " "), "_"),
               " expected theory theoretical probability relative_frequency percent percentage "
               "% median variance stdev sd std column_max column_maximum column_maxima ");
  // "1 2 3 Sum" is a header.
  return labelled && !(is_number(row.lead()) && row.filled() > 3 && count_up(numbers_in(row)));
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
  std::vector<Totals> part;  // Since the last summary
  const auto first = rows.begin() + (top == Top::data ? 0 : 1);
  std::vector<Row> kept(rows.begin(), first);
  for (const Row& row : std::span(first, rows.end())) {
    if (is_aside(row, [&] { return adds_up(row, part) ? part : all; })) {
      part.clear();
      continue;
    }
    add(kept.emplace_back(row), all);
    add(row, part);
  }
  const std::span body = std::span(kept).subspan(first - rows.begin());
  if (whole && body.size() > 2) {
    // The first row may also be a header of numbers.
    const std::span others = body.first(body.size() - 1);
    const Row* total =
        is_bare_total(body.back(), others) || is_bare_total(body.back(), others.subspan(1))
            ? &body.back()
        : is_bare_total(body[0], body.subspan(1)) ? body.data()
                                                  : nullptr;
    if (total != nullptr &&
        skips_total(*total, "this row is the sum of the others, but has no label")) {
      note("Line {} is a summary.", total->line);
      kept.erase(kept.begin() + (total - kept.data()));
    }
  }
  rows = std::move(kept);
}

}  // namespace kybos::table
