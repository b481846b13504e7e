// Logs of single rolls, read in constant memory.

#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

class RollStream {
 public:
  explicit RollStream(OpenLog& log) : log_(log), sheet_(log.sheet), plan_(log.plan) {
    Columns names = plan_.naming.keys;
    for (const Column* more : {plan_.naming.kind, plan_.naming.number}) {
      if (more != nullptr && !names.empty() && !is_one_of(more, names)) names.push_back(more);
    }
    for (const Column* column : names) keys_.push_back(column->place);
    for (const Column* column : plan_.columns) rolls_.push_back(column->place);
    apart_ = plan_.layout == LogLayout::columns && keys_.empty();
    for (std::size_t i = 0; apart_ && i < rolls_.size(); ++i) log_.die_of({}, plan_.columns[i]);
    if (plan_.layout == LogLayout::list)
      log_.die_of({}, plan_.grid->header.cells.size() == 1 ? plan_.grid->columns.data() : nullptr);
  }

  void read() {
    const bool chat = plan_.layout == LogLayout::chat;
    if (chat) sheet_.forget_titles();
    for (const Row& row : chat ? sheet_.lines : plan_.grid->rows) {
      if (chat)
        take_throws(row.view());
      else if (!is_aside(row))
        take_row(row.view());
    }
    for (const Row& row : plan_.grid->summaries) sheet_.note_summary(row, "a roll");
    const bool bare = sheet_.is_plain() && log_.dice.size() == 1 && keys_.empty() && !chat &&
                      !by_characters_ && (rolls_.empty() || plan_.grid->columns.size() == 1);
    RowView row;
    for (std::size_t cells = 0; sheet_.next(row);) {
      chat ? take_throws(row) : take_row(row);
      if (bare) {
        sheet_.reader.take_bare_numbers([&, &die = log_.dice[0]](std::string_view cell) {
          ++cells;
          return die.roll_again(cell);
        });
      }
      if ((cells += row.cells.size()) < 1'000'000) continue;
      cells = 0;
      log_.budget.spend(0);
      if (log_.budget.control().progress)
        log_.budget.control().progress({.fraction = sheet_.reader.fraction()});
    }
    if (missing_ > 0)
      sheet_.note("{} marked as missing.", counted(missing_, "cell is", "cells are"));
    if (passed_ > 0) sheet_.note("Passed over {} with no single dice.", counted(passed_, "line"));
  }

 private:
  // Totals and repeated headers are words, so they come here, off the fast path.
  bool is_aside(const Row& row) {
    const bool header = plan_.grid->is_headed() && row.cells == plan_.grid->header.cells;
    if (header && sheet_.understood.size() < 10)
      sheet_.note("Line {} is the header again, not a roll.", row.line);
    if (!header && is_summary(row)) sheet_.note_summary(row, "a roll");
    return header || is_summary(row);
  }

  // Whether the row is an aside. Only a first cell that is a new word is looked into.
  bool starts_aside(const RowView& row) {
    const std::string_view lead = *std::ranges::find_if_not(row.cells, &std::string_view::empty);
    if (is_digit(lead[0]) || lead == last_lead_ || usual_leads_.contains(key_.assign(lead)))
      return false;
    if (is_aside(Row(row))) return true;
    constexpr std::size_t most_leads = 1000;
    if (usual_leads_.size() < most_leads) usual_leads_.emplace(lead, 0);
    last_lead_ = lead;
    return false;
  }

  void roll(std::size_t die, std::string_view cell, std::size_t line) {
    if (log_.dice[die].roll_again(cell)) return;
    if (is_missing(cell)) {
      missing_ += clean(cell).empty() ? 0 : 1;
      return;
    }
    log_.grow(600);
    log_.dice[die].learn(cell, line, sheet_.reader);
    log_.dice[die].roll_again(cell);
  }

  void take_cell(std::size_t die, std::string_view cell, std::size_t line) {
    if (by_characters_ || !log_.dice[die].roll_again(cell)) unpack(die, cell, line);
  }

  void unpack(std::size_t die, std::string_view cell, std::size_t line) {
    if (plan_.packing == Packing::one || is_missing(cell)) return roll(die, cell, line);
    if (by_characters_) {
      for (const char c : clean(cell)) roll(die, trim({&c, 1}), line);
    } else {
      for (const std::string& item : cell_items(cell)) roll(die, item, line);
    }
  }

  static std::string_view cell_at(const RowView& row, std::size_t place) {
    return place < row.cells.size() ? row.cells[place] : std::string_view();
  }

  std::string_view joined_keys(const RowView& row) {
    joined_.clear();
    for (const std::size_t place : keys_) joined_.append(cell_at(row, place)) += '\0';
    return joined_;
  }

  std::string_view key_of(const RowView& row) {
    return keys_.size() == 1 ? cell_at(row, keys_[0]) : joined_keys(row);
  }

  // Most logs have few dice, and comparing their names is quicker than hashing one.
  [[nodiscard]] std::optional<std::size_t> early_die(std::string_view key) const {
    for (const auto& [spelling, die] : early_dice_) {
      if (std::ranges::equal(spelling, key)) return die;
    }
    return {};
  }

  std::size_t late_die(const RowView& row) {
    const auto [entry, fresh] = dice_.try_emplace(key_.assign(key_of(row)));
    if (!fresh) return entry->second;
    log_.grow(100);
    entry->second = log_.die_of(Row(row));
    constexpr std::size_t most_early = 8;
    if (early_dice_.size() < most_early) early_dice_.emplace_back(*entry);
    return entry->second;
  }

  void take_row(const RowView& row) {
    const auto early = keys_.empty() ? std::nullopt : early_die(key_of(row));
    const bool plain =
        (early && keys_[0] == 0) || (!row.cells[0].empty() && is_digit(row.cells[0][0]));
    if (!plain && starts_aside(row)) return;
    if (row.cells.size() > widest_) log_.check_width(widest_ = row.cells.size(), row.line);
    const std::size_t die = keys_.empty() ? 0 : early ? *early : late_die(row);
    for (std::size_t i = 0; i < rolls_.size(); ++i) {
      if (rolls_[i] < row.cells.size()) take_cell(apart_ ? i : die, row.cells[rolls_[i]], row.line);
    }
    if (!rolls_.empty()) return;
    for (const std::string_view cell : std::span(row.cells).subspan(plan_.skips_first ? 1 : 0))
      take_cell(die, cell, row.line);
  }

  void take_throws(const RowView& row) {
    const std::vector<Throw> throws = throws_in(row.raw);
    passed_ += throws.empty() ? 1 : 0;
    for (const Throw& each : throws) {
      std::string name;
      for (const std::size_t place : keys_) name += std::string(Row(row)[place]) + " ";
      const std::size_t die = log_.die_named(name + each.die, each.die);
      for (const std::string& face : each.rolls) roll(die, face, row.line);
    }
  }

  OpenLog& log_;
  Sheet& sheet_;
  const LogPlan& plan_;
  std::vector<std::size_t> keys_;   // The places of the columns that tell the dice apart
  std::vector<std::size_t> rolls_;  // And of those with rolls
  bool apart_ = false;              // Each of the latter is a die of its own
  bool by_characters_ = plan_.packing == Packing::characters;
  std::size_t widest_ = 0;
  Numbering dice_;
  std::vector<std::pair<std::string, std::size_t>> early_dice_;
  Numbering usual_leads_;
  std::string last_lead_;
  std::string key_;
  std::string joined_;
  std::uint64_t missing_ = 0;
  std::uint64_t passed_ = 0;
};

}  // namespace

void stream_rolls(OpenLog& log) { RollStream(log).read(); }

}  // namespace kybos::readers
