// Logs of single rolls, read in constant memory.
#include <fmt/format.h>

#include <algorithm>

#include "readers/open_log.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

class RollStream {
 public:
  explicit RollStream(OpenLog& log) : log_(log), plan_(log.plan) {}

  void read(const std::vector<Row>& head) {
    for (std::size_t i = 0; plan_.layout == LogLayout::columns && i < plan_.columns.size(); ++i)
      log_.dice.emplace_back(log_.column_name(plan_.columns[i]));
    if (plan_.layout == LogLayout::list)
      log_.die_named(plan_.header.cells.size() == 1 ? log_.column_name(0) : log_.name);
    RowView view;
    for (const Row& row : head)
      take_rolls({row.line, row.raw, {row.cells.begin(), row.cells.end()}});
    const bool one_column = !plan_.group && plan_.margin == 0 && plan_.width <= 1;
    for (std::size_t cells = 0; log_.reader.next(view);) {
      if (plan_.margin > 0) {
        const auto margin =
            view.cells.begin() + std::ptrdiff_t(std::min(plan_.margin, view.cells.size()));
        if (std::any_of(view.cells.begin(), margin,
                        [](std::string_view cell) { return !cell.empty(); }) &&
            is_aside(view))
          continue;
        if (margin == view.cells.end() || !view.cells[0].empty())
          log_.reader.fail_at(view.line, "this row has a cell to the left of the table.");
        view.cells.erase(view.cells.begin(), margin);
      }
      take_rolls(view);
      if (one_column) {
        log_.reader.take_bare_numbers([&, &die = log_.dice[0]](std::string_view cell) {
          ++cells;
          return die.roll_again(cell);
        });
      }
      if ((cells += view.cells.size()) < 1'000'000) continue;
      cells = 0;
      log_.budget.spend(0);
      if (log_.budget.control().progress)
        log_.budget.control().progress({.fraction = log_.reader.fraction()});
    }
    if (missing_ > 0)
      log_.understood.push_back(
          fmt::format("{} marked as missing.", counted(missing_, "cell is", "cells are")));
  }

 private:
  // Totals and repeated headers are words, so they come here, off the fast path.
  bool is_aside(const RowView& view) {
    const Row row(view);
    const bool header = !plan_.header.cells.empty() && row.cells == plan_.header.cells;
    if (!header && !is_summary(row)) return false;
    constexpr std::size_t most_sentences = 10;
    if (log_.understood.size() < most_sentences) {
      log_.understood.push_back(
          fmt::format("Line {} {}, not a roll.", row.line,
                      header ? "is the header again" : "is a summary (" + quote(row.lead()) + ")"));
    }
    return true;
  }

  void roll_new(std::size_t die, std::string_view cell, std::size_t line) {
    if (is_missing(cell)) {
      missing_ += clean(cell).empty() ? 0 : 1;
      return;
    }
    log_.grow(600);
    log_.dice[die].learn(cell, line, log_.reader);
    log_.dice[die].roll_again(cell);
  }

  // Whether the row's first cell is a word that has not been met as a face or as the name of a die.
  bool starts_strangely(const RowView& row) {
    const std::string_view lead =
        *std::ranges::find_if(row.cells, [](std::string_view cell) { return !cell.empty(); });
    if (is_digit(lead[0]) || lead == last_lead_ || usual_leads_.contains(key_.assign(lead)))
      return false;
    if (is_aside(row)) return true;
    constexpr std::size_t most_leads = 1000;
    if (usual_leads_.size() < most_leads) usual_leads_.emplace(lead, 0);
    last_lead_ = lead;
    return false;
  }

  [[nodiscard]] std::string_view group_cell(const RowView& row) const {
    return *plan_.group < row.cells.size() ? row.cells[*plan_.group] : "";
  }

  // Most logs have few dice, and comparing their names is quicker than hashing one.
  [[nodiscard]] std::optional<std::size_t> early_die(const RowView& row) const {
    const std::string_view cell = group_cell(row);
    for (const auto& [spelling, die] : early_groups_) {
      if (std::ranges::equal(spelling, cell)) return die;
    }
    return {};
  }

  std::size_t group_of(const RowView& row) {
    const auto [entry, fresh] = groups_.try_emplace(key_.assign(group_cell(row)));
    if (!fresh) return entry->second;
    std::string name = clean(key_);
    if (name.ends_with(':')) name.pop_back();
    if (name.empty()) log_.reader.fail_at(row.line, "this row does not name its die.");
    log_.grow(100);
    entry->second = log_.die_named(name);
    constexpr std::size_t most_early = 8;
    if (early_groups_.size() < most_early) early_groups_.emplace_back(*entry);
    return entry->second;
  }

  void take_rolls(const RowView& row) {
    const auto early = plan_.group ? early_die(row) : std::nullopt;
    const bool plain =
        (early && plan_.group == 0U) || (!row.cells[0].empty() && is_digit(row.cells[0][0]));
    if (!plain && starts_strangely(row)) return;
    log_.check_width(row.cells.size(), row.line);
    const auto take = [&](std::size_t die, std::size_t column) {
      if (column < row.cells.size() && !log_.dice[die].roll_again(row.cells[column]))
        roll_new(die, row.cells[column], row.line);
    };
    std::size_t die = early.value_or(0);
    if (plan_.group && !early) die = group_of(row);
    if (plan_.columns.empty()) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (column != plan_.group) take(die, column);
      }
    }
    for (std::size_t i = 0; i < plan_.columns.size(); ++i)
      take(plan_.layout == LogLayout::columns ? i : die, plan_.columns[i]);
  }

  OpenLog& log_;
  const LogPlan& plan_;
  Numbering groups_;
  Numbering usual_leads_;
  std::string key_;
  std::string last_lead_;
  std::vector<std::pair<std::string, std::size_t>> early_groups_;
  std::uint64_t missing_ = 0;
};

}  // namespace

void stream_rolls(OpenLog& log, const std::vector<Row>& head) { RollStream(log).read(head); }

}  // namespace kybos::readers
