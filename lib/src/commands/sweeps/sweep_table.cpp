// The one table of a sweep. Its dimensions are the names and, if there are several, the measures.
// One of them runs across, and each of the others has a column at the left.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/sweeps/sweep_view.hpp"

namespace kybos::reports {
namespace {

constexpr std::size_t most_cells_of_sweep = 3000;
constexpr std::size_t easy_columns = 12;
constexpr std::size_t most_columns_of_sweep = 21;

class SweepTable {
 public:
  explicit SweepTable(const SweepSummary& summary)
      : summary_(summary), measures_(summary.measures) {
    const Measure& first = measures_[0];
    has_one_result_ = std::ranges::all_of(
        measures_, [&](const Measure& each) { return each.title == first.title; });
    has_one_quantity_ = std::ranges::all_of(
        measures_, [&](const Measure& each) { return each.is_share() == first.is_share(); });
    across_ = dimension_across();
    for (std::size_t dimension = 0; dimension <= of_measures(); ++dimension) {
      if (dimension != across_ && size_of(dimension) > 1) down_.insert(down_.begin(), dimension);
    }
  }

  View view() {
    table_.caption = caption();
    for (const std::size_t dimension : down_) {
      table_.columns.push_back(dimension == of_measures() ? "" : summary_.names[dimension].name);
      table_.styles.push_back(ColumnStyle::plain);
    }
    const std::vector<std::size_t> columns = places_across();
    for (const std::size_t place : columns) add_heading(place);
    std::vector<std::size_t> places(of_measures() + 1);
    bool has_more = true;
    while (has_more && table_.rows.size() < most_cells_of_sweep / table_.columns.size()) {
      add_row(places, columns);
      has_more = advance(places);
    }
    table_.cut = has_more;
    View view{.tables = {std::move(table_)}};
    if (columns.size() < size_of(across_)) {
      view.findings.push_back(fmt::format("The table has {} of {} columns. {} gives them all.",
                                          columns.size(), grouped(size_of(across_)),
                                          mention("format", "csv")));
    }
    return view;
  }

 private:
  // The dimension after those of the names.
  [[nodiscard]] std::size_t of_measures() const { return summary_.names.size(); }
  [[nodiscard]] std::size_t size_of(std::size_t dimension) const {
    return dimension == of_measures() ? measures_.size() : summary_.names[dimension].values.size();
  }

  [[nodiscard]] std::size_t dimension_across() const {
    const std::size_t names = summary_.names.size();
    if (measures_.size() == 1) return names > 1 ? 1 : of_measures();
    const bool are_too_many = measures_.size() > easy_columns && has_one_quantity_ && names > 0 &&
                              size_of(names - 1) < measures_.size();
    return are_too_many ? names - 1 : of_measures();
  }

  // Of too many, an even sample.
  [[nodiscard]] std::vector<std::size_t> places_across() const {
    const std::size_t size = size_of(across_);
    const std::size_t stride = size <= most_columns_of_sweep ? 1 : (size - 1) / easy_columns + 1;
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < size; place += stride) places.push_back(place);
    return places;
  }

  [[nodiscard]] std::string caption() const {
    const Measure& first = measures_[0];
    const char* rolled = summary_.is_rolled ? "rolled " : "";
    if (!has_one_quantity_) return fmt::format("The {}mean or chance of each result:", rolled);
    std::string subject = first.title.ends_with("...") ? "the result" : first.title;
    if (first.quantity == Quantity::label) subject = "each label";
    if (!has_one_result_) subject = "each result";
    return fmt::format("The {}{} of {}:", rolled, name_of(first.quantity), subject);
  }

  [[nodiscard]] std::string heading_of(const Measure& measure) const {
    if (measure.quantity == Quantity::label)
      return has_one_result_ ? measure.label : measure.title + ": " + measure.label;
    return measures_.size() == 1 ? name_of(measure.quantity) : measure.title;
  }

  void add_heading(std::size_t place) {
    const bool is_measure = across_ == of_measures();
    const Measure& measure = measures_[is_measure ? place : 0];
    table_.columns.push_back(is_measure ? heading_of(measure)
                                        : fmt::format("{}={}", summary_.names[across_].name,
                                                      summary_.names[across_].values[place]));
    table_.styles.push_back(measure.is_share() ? ColumnStyle::percent : ColumnStyle::plain);
  }

  // `places` has one for each dimension.
  void add_row(std::vector<std::size_t> places, const std::vector<std::size_t>& columns) {
    Cells& row = table_.rows.emplace_back();
    for (const std::size_t dimension : down_) {
      const std::size_t place = places[dimension];
      row.push_back(dimension == of_measures() ? Cell(heading_of(measures_[place]))
                                               : to_cell(summary_.names[dimension].values[place]));
    }
    for (const std::size_t column : columns) {
      places[across_] = column;
      NameValues values;
      for (std::size_t i = 0; i < of_measures(); ++i)
        values[summary_.names[i].name] = summary_.names[i].values[places[i]];
      const Measure::Entry* entry = measures_[places.back()].at(values);
      row.push_back(entry != nullptr ? to_cell(entry->value) : Cell());
    }
  }

  // Goes on to the next row, if there is one.
  bool advance(std::vector<std::size_t>& places) const {
    for (std::size_t column = down_.size(); column-- > 0;) {
      const std::size_t dimension = down_[column];
      if (++places[dimension] < size_of(dimension)) return true;
      places[dimension] = 0;
    }
    return false;
  }

  const SweepSummary& summary_;
  const std::vector<Measure>& measures_;
  bool has_one_result_;
  bool has_one_quantity_;  // All are shares, or all are means
  std::size_t across_;
  std::vector<std::size_t> down_;  // From the left, where they change slowest
  ShownTable table_{};
};

}  // namespace

View sweep_table(const SweepSummary& summary) {
  if (summary.measures.empty()) return {.findings = {"No result has a mean that is known."}};
  return SweepTable(summary).view();
}

}  // namespace kybos::reports
