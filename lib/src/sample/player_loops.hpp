#pragma once

// Plays the turns of a loop, and packs the lanes that are still playing.

#include <set>
#include <utility>

#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
void LanePlayer<T>::loop(const program::Statement& statement, Active& active) {
  Active playing = active.view();
  keep(playing, *statement.value);
  take_turns(statement, std::move(playing), 1);
  if (slots_of(statement).has_given) keep(active, discarded_.numbers, false);
}

// The lanes that are playing have passed the test for this turn.
template <typename T>
void LanePlayer<T>::take_turns(const program::Statement& loop, Active playing, std::uint64_t turn) {
  // Moving a lane out and back costs as much as several turns of a simple game.
  constexpr std::size_t sparse_share = 4;
  for (; playing.count > 0; ++turn) {
    if (playing.lanes > lane_multiple && playing.count * sparse_share <= playing.lanes)
      return pack_and_play(loop, playing, turn);
    meter_.take_turn(loop, turn, playing.lanes);
    run(loop.body, playing);
    if (playing.count > 0) keep(playing, *loop.value);
  }
}

template <typename T>
const typename LanePlayer<T>::LoopSlots& LanePlayer<T>::slots_of(const program::Statement& loop) {
  const auto [entry, is_new] = loops_.try_emplace(&loop);
  LoopSlots& found = entry->second;
  if (!is_new) return found;
  std::set<std::size_t> own;
  const auto note_write = [&](std::size_t index, bool changes) {
    if (changes)
      found.slots[index] = true;
    else
      own.insert(index);
  };
  for (const std::size_t index : reads_of(loop)) found.slots.try_emplace(index);
  for_each_statement(loop.body, [&](const program::Statement& statement) {
    found.has_given = found.has_given || statement.kind == program::Statement::Kind::given;
    for (const std::size_t index : reads_of(statement)) found.slots.try_emplace(index);
    for (const program::Question& question : statement.questions)
      note_write(question.slot, question.changes);
    if (!statement.questions.empty()) return;
    for (const std::size_t index : writes_of(statement))
      note_write(index, statement.changes || statement.choice);
  });
  for (const std::size_t index : loop.last_uses) {
    if (found.slots.contains(index)) found.slots[index] = false;
  }
  std::erase_if(found.slots, [&](const auto& used) { return own.contains(used.first); });
  return found;
}

template <typename T>
void LanePlayer<T>::pack_and_play(const program::Statement& loop, const Active& playing,
                                  std::uint64_t turn) {
  const auto list = lane_lists_.borrow();
  const std::span<const std::uint16_t> lanes(
      list.get(), lanes_.find(playing.mask.lanes, {1, 1}, list.get(), playing.lanes));
  std::vector<std::pair<Slot*, bool>> used;
  for (const auto& [index, changes] : slots_of(loop).slots)
    used.emplace_back(&slots_[index], changes);
  if (slots_of(loop).has_given) used.emplace_back(&discarded_, true);

  std::vector<Slot> wholes;
  wholes.reserve(used.size());
  for (const auto& [each, changes] : used)
    wholes.push_back(std::exchange(*each, gathered(*each, lanes)));
  take_turns(loop, first_lanes(lanes.size()), turn);
  for (auto whole = wholes.begin(); const auto& [each, changes] : used) {
    if (changes) scatter(*each, lanes, *whole, playing.lanes);
    *each = std::move(*whole++);
  }
}

template <typename T>
typename LanePlayer<T>::Slot LanePlayer<T>::gathered(const Slot& whole,
                                                     std::span<const std::uint16_t> lanes) {
  const auto gather = [&](const T* from, T* to) {
#pragma GCC unroll 4
    for (const std::uint16_t lane : lanes) *to++ = from[lane];
  };
  Slot packed{whole.numbers.view()};
  if (whole.pool) {
    packed.pool = {{}, whole.pool->values, whole.pool->is_full, whole.pool->is_sorted};
    for (const T* die : whole.pool->dice) {
      T* const column = new_die(*packed.pool, packed.dice);
      gather(die, column);
      std::fill(column + lanes.size(), column + padded(lanes.size()), absent<T>);
    }
  } else if (whole.numbers.operand.lanes != nullptr) {
    packed.numbers = new_numbers(whole.numbers.range);
    gather(whole.numbers.operand.lanes, packed.numbers.own.get());
  }
  return packed;
}

template <typename T>
void LanePlayer<T>::scatter(const Slot& packed, std::span<const std::uint16_t> lanes, Slot& whole,
                            std::size_t n) {
  const auto put_back = [&](Operand<T> from, T* to) {
    if (from.lanes == nullptr) {
      for (const std::uint16_t lane : lanes) to[lane] = from.constant;
      return;
    }
#pragma GCC unroll 4
    for (const std::uint16_t lane : lanes) to[lane] = *from.lanes++;
  };
  if (!whole.pool) {
    whole.numbers = owned(std::move(whole.numbers), n);
    whole.numbers.range = packed.numbers.range;
    put_back(packed.numbers.operand, whole.numbers.own.get());
    return;
  }
  const std::vector<const T*>& dice = packed.pool->dice;
  while (whole.dice.size() < dice.size())
    lanes_.fill(new_die(*whole.pool, whole.dice), absent<T>, n);
  for (std::size_t i = 0; i < whole.dice.size(); ++i)
    put_back({i < dice.size() ? dice[i] : nullptr, absent<T>}, whole.dice[i].get());
  whole.pool = {whole.pool->dice, packed.pool->values, false, false};
}

}  // namespace kybos::sample
