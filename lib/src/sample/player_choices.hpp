#pragma once

// Makes a choice in every lane that is active. A lane finds its option in an OptionTable, or else
// its move in the MoveTable. The policy is asked once, about all the lanes that are left.

#include <array>
#include <numeric>
#include <utility>

#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
void LanePlayer<T>::choose(const program::Choice& choice, const Active& active) {
  meter_.rolled(active.lanes);
  OptionTable& table = option_tables_.try_emplace(&choice, choice).first->second;
  if (!table.is_ready()) return choose_by_moves(choice, active, table, {});
  std::array<Numbers, 2> codes;
  for (std::size_t part = 0; part < choice.key.size(); ++part) {
    Numbers& code = codes[part < table.minor_start() ? 0 : 1];
    const Operand<T> before = code.operand;
    if (!code.own) code = new_numbers({});
    kernels_.append_digit(code.own.get(), before, slots_[choice.key[part].slot].numbers.operand,
                          band_of<T>(table.digits()[part]), active.lanes);
  }
  for (Numbers& code : codes) code = owned(std::move(code), active.lanes);
  if (active.count < active.lanes)
    codes[0] = chosen({active.mask}, codes[0], constant(0), active.lanes);
  Numbers options = new_numbers({0, table.highest()});
  table.read(codes[0].own.get(), codes[1].own.get(), options.own.get(), active.lanes);

  Active unknown = active.view();
  narrow(unknown, syntax::Operation::less, options.operand, {}, true);
  Active known = active.view();
  if (unknown.count > 0) {
    keep(known, {unknown.mask}, false);
    choose_by_moves(choice, unknown, table, codes);
  }
  if (known.count == 0) return;
  assign(slots_[choice.pickers[0].slot].numbers, std::move(options), true, known);
  if (choice.found) assign(slots_[*choice.found].numbers, constant(1), true, known);
}

// It notes what it can in the table, at the lanes' codes.
template <typename T>
void LanePlayer<T>::choose_by_moves(const program::Choice& choice, const Active& active,
                                    OptionTable& table, const std::array<Numbers, 2>& codes) {
  const auto list = lane_lists_.borrow();
  const std::span<std::uint16_t> lanes(list.get(), active.count);
  if (active.count == active.lanes)
    std::iota(lanes.begin(), lanes.end(), std::uint16_t{0});
  else
    lanes_.find(active.mask.lanes, {1, 1}, lanes.data(), active.lanes);

  const KeyColumns key = key_columns(choice, active);
  find_moves(choice, key, lanes);
  scratch_.clear();
  if (table.holds(key.parts)) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const Move& move = chooser_.move(moves_[i]);
      if (move.is_found() && move.picks[0].is_sure())
        table.note(codes[0][lanes[i]], codes[1][lanes[i]], move.picks[0].take(source()).number);
    }
  }
  for (std::size_t side = 0; side < choice.pickers.size(); ++side) {
    const program::Picker& picker = choice.pickers[side];
    const auto option_of = [&](std::size_t i) -> const program::Option& {
      return chooser_.move(moves_[i]).picks[side].take(source());
    };
    if (picker.takes_dice())
      fill_pool(slots_[picker.slot], lanes, active, option_of);
    else
      fill_number(slots_[picker.slot], lanes, active,
                  [&](std::size_t i) { return option_of(i).number; });
  }
  if (choice.found) {
    fill_number(slots_[*choice.found], lanes, active,
                [&](std::size_t i) { return Value{chooser_.move(moves_[i]).is_found()}; });
  }
}

template <typename T>
typename LanePlayer<T>::KeyColumns LanePlayer<T>::key_columns(const program::Choice& choice,
                                                              const Active& active) {
  KeyColumns key;
  for (const program::KeyPart& part : choice.key) {
    const Slot& slot = slots_[part.slot];
    if (part.is_pool) {
      const DiceColumns pool = sorted(*slot.pool, active.lanes);
      for (const T* die : pool.dice) key.columns.push_back({die});
      // The lowest digit stands for an absent die.
      const Value none = std::max(pool.values.low, lowest_value + 1) - 1;
      key.parts.push_back({{none, std::max(none, pool.values.high)}, pool.dice.size()});
    } else {
      const Range met = extent(slot.numbers, active);
      key.columns.push_back(slot.numbers.operand);
      key.parts.push_back({{part.within.clamp(met.low), part.within.clamp(met.high)}, 1});
    }
  }
  return key;
}

template <typename T>
void LanePlayer<T>::find_codes(const MoveTable::Codes& layout, const KeyColumns& key, Lanes lanes) {
  codes_.assign(lanes.size(), layout.first);
  std::uint64_t* const codes = codes_.data();
  auto column = key.columns.begin();
  std::uint64_t unit = 1;
  for (std::size_t part = 0; part < key.parts.size(); ++part) {
    const MoveTable::Digits digits = layout.parts[part];
    for (std::size_t place = 0; place < digits.count; ++place, unit *= digits.base()) {
      if (place >= key.parts[part].count) continue;
      const Operand<T> values = *column++;
      for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Value value = values.lanes != nullptr ? values.lanes[lanes[i]] : values.constant;
        codes[i] += unit * gap(digits.values.low, digits.values.clamp(value));
      }
    }
  }
}

// As program::append_key does.
template <typename T>
void LanePlayer<T>::append_key(const program::Choice& choice, const KeyColumns& key,
                               std::size_t lane, program::Values& values) {
  auto column = key.columns.begin();
  for (std::size_t part = 0; part < key.parts.size(); ++part) {
    if (!choice.key[part].is_pool) {
      values.push_back(choice.key[part].within.clamp(Numbers{*column++}[lane]));
      continue;
    }
    const std::size_t size = values.size();
    values.push_back(0);
    for (std::size_t i = 0; i < key.parts[part].count; ++i) {
      const T die = (column++)->lanes[lane];
      if (die == absent<T>) continue;
      values.push_back(die);
      ++values[size];
    }
  }
}

template <typename T>
void LanePlayer<T>::find_moves(const program::Choice& choice, const KeyColumns& key, Lanes lanes) {
  moves_.assign(lanes.size(), MoveTable::no_move);
  const MoveTable::Codes* const layout = known_moves_.codes_for(choice, key.parts);
  if (layout != nullptr) {
    find_codes(*layout, key, lanes);
    for (std::size_t i = 0; i < lanes.size(); ++i) moves_[i] = known_moves_.find(codes_[i]);
  }

  std::vector<std::size_t> unknown;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (moves_[i] == MoveTable::no_move) unknown.push_back(i);
  }
  if (unknown.empty()) return;
  // With room for the longest keys, the values do not move from under the rows.
  key_values_.clear();
  key_values_.reserve(unknown.size() * (key.columns.size() + key.parts.size()));
  std::vector<Row> rows;
  rows.reserve(unknown.size());
  for (const std::size_t i : unknown) {
    const std::size_t start = key_values_.size();
    append_key(choice, key, lanes[i], key_values_);
    rows.push_back(Row(key_values_).subspan(start));
  }
  for (auto i = unknown.begin(); const std::uint32_t move : chooser_.decide(choice, rows)) {
    if (layout != nullptr) known_moves_.note(codes_[*i], move);
    moves_[*i++] = move;
  }
}

template <typename T>
template <typename NumberOf>
void LanePlayer<T>::fill_number(Slot& slot, Lanes lanes, const Active& active, NumberOf number_of) {
  Numbers taken = new_numbers({});
  T* const out = taken.own.get();
  Range range{highest_value, lowest_value};
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Value number = number_of(i);
    range = hull(range, {number, number});
    out[lanes[i]] = static_cast<T>(number);
  }
  check_fits(range);
  taken.range = range;
  assign(slot.numbers, std::move(taken), true, active);
}

template <typename T>
template <typename OptionOf>
void LanePlayer<T>::fill_pool(Slot& slot, Lanes lanes, const Active& active, OptionOf option_of) {
  DiceColumns pool{.is_full = false, .is_sorted = true};
  std::vector<Column> columns;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const program::Dice& dice = option_of(i).dice;
    if (dice.empty()) continue;
    pool.values = hull(pool.values, {dice.back(), dice.front()});
    while (columns.size() < dice.size())
      lanes_.fill(new_die(pool, columns), absent<T>, active.lanes);
    for (std::size_t place = 0; place < dice.size(); ++place)
      columns[place].get()[lanes[i]] = static_cast<T>(dice[place]);
  }
  check_fits(pool.values);
  hold(slot, std::move(pool), true, active);
}

}  // namespace kybos::sample
