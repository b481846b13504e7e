// Logs of single rolls, read in constant memory.

#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

class RollStream {
 public:
  explicit RollStream(OpenLog& log) : log_(log), sheet_(log.sheet), plan_(log.plan), watch_(log) {
    for (const Column* column : plan_.naming.keys.empty() ? Columns() : plan_.others())
      keys_.push_back(column->place);
    for (const Column* column : plan_.is_ragged ? Columns() : plan_.columns)
      rolls_.push_back(column->place);
    apart_ = plan_.layout == LogLayout::columns && keys_.empty();
    for (std::size_t i = 0; apart_ && i < rolls_.size(); ++i) log_.die_of({}, plan_.columns[i]);
    if (plan_.layout == LogLayout::list)
      log_.die_of({}, plan_.grid->header.cells.size() == 1 ? plan_.grid->columns.data() : nullptr);
  }

  void read() {
    for (const Row& row : plan_.grid->rows) take_row(row.view(), false);
    const bool bare = sheet_.is_plain() && log_.dice.size() == 1 && keys_.empty() && !is_slow_ &&
                      (rolls_.empty() || rolls_[0] == 0);
    RowView row;
    for (std::size_t cells = 0; sheet_.next(row);) {
      take_row(row, true);
      if (bare) {
        sheet_.reader.take_bare_numbers([&, &die = log_.dice[0]](std::string_view cell) {
          ++cells;
          return die.roll_again(cell);
        });
      }
      if ((cells += row.cells.size()) < 1'000'000) continue;
      cells = 0;
      log_.pause();
    }
  }

 private:
  // Totals and repeated headers start with a word, so only a first cell that is a new word is
  // looked into.
  bool starts_aside(const RowView& row) {
    const std::string_view lead = *std::ranges::find_if_not(row.cells, &std::string_view::empty);
    if (is_digit(lead[0]) || lead == last_lead_ || usual_leads_.contains(key_.assign(lead)))
      return false;
    if (sheet_.is_aside(Row(row), [&] { return log_.totals(); })) return true;
    constexpr std::size_t most_leads = 1000;
    if (usual_leads_.size() < most_leads) usual_leads_.emplace(lead, 0);
    last_lead_ = lead;
    return false;
  }

  void take_cell(std::size_t die, std::string_view cell, std::size_t line) {
    if (is_slow_ || !log_.dice[die].roll_again(cell)) unpack(die, cell, line);
  }

  void unpack(std::size_t die, std::string_view cell, std::size_t line) {
    if (plan_.packing == Packing::one || is_missing(cell)) return log_.roll(die, cell, line);
    if (plan_.packing == Packing::characters) {
      for (const char c : clean(cell)) log_.roll(die, trim({&c, 1}), line);
    } else {
      for (const std::string& item : cell_items(cell)) log_.roll(die, item, line);
    }
  }

  std::string_view joined_keys(const RowView& row) {
    joined_.clear();
    for (const std::size_t place : keys_) joined_.append(row[place]) += '\0';
    return joined_;
  }

  std::string_view key_of(const RowView& row) {
    return keys_.size() == 1 ? row[keys_[0]] : joined_keys(row);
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

  // The sheet has already taken totals out of its first rows, but not out of those that come
  // `late`.
  void take_row(const RowView& row, bool late) {
    const auto early = keys_.empty() ? std::nullopt : early_die(key_of(row));
    const bool plain =
        (early && keys_[0] == 0) || (!row.cells[0].empty() && is_digit(row.cells[0][0]));
    if (!plain && late && starts_aside(row)) return;
    const std::size_t die = keys_.empty() ? 0 : early ? *early : late_die(row);
    watch_.check(row, die);
    for (std::size_t i = 0; i < rolls_.size(); ++i) {
      if (rolls_[i] < row.cells.size()) take_cell(apart_ ? i : die, row.cells[rolls_[i]], row.line);
    }
    if (!rolls_.empty()) return;
    for (const std::string_view cell : std::span(row.cells).subspan(keys_.size()))
      take_cell(die, cell, row.line);
  }

  OpenLog& log_;
  Sheet& sheet_;
  const LogPlan& plan_;
  Watch watch_;
  std::vector<std::size_t> keys_;   // The places of the columns that tell the dice apart
  std::vector<std::size_t> rolls_;  // And of those with rolls
  bool apart_ = false;              // Each of the latter is a die of its own
  bool is_slow_ = plan_.packing == Packing::characters || sheet_.is_trial;
  Numbering dice_;
  std::vector<std::pair<std::string, std::size_t>> early_dice_;
  Numbering usual_leads_;
  std::string last_lead_;
  std::string key_;
  std::string joined_;
};

}  // namespace

void stream_rolls(OpenLog& log) { RollStream(log).read(); }

}  // namespace kybos::readers
