#pragma once

// Reshapes the pools of a program, and answers questions about them.

#include <utility>

#include "base/fail.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// Batcher's odd-even merge sort, for any number of dice.
inline std::vector<Exchange> sorting_network(std::uint32_t size) {
  std::vector<Exchange> network;
  for (std::uint32_t run = 1; run < size; run *= 2) {
    for (std::uint32_t reach = run; reach > 0; reach /= 2) {
      for (std::uint32_t start = reach % run; start + reach < size; start += 2 * reach) {
        for (std::uint32_t i = start; i < std::min(start + reach, size - reach); ++i) {
          if (i / (2 * run) == (i + reach) / (2 * run)) network.emplace_back(i, i + reach);
        }
      }
    }
  }
  return network;
}

inline bool is_largest_set(const program::Hand& hand) {
  return hand.shape == program::Shape::nth && hand.first->is_fixed() &&
         hand.first->range.low == 1 && !hand.operands[0]->slot &&
         hand.operands[0]->shape == program::Shape::sets;
}

template <typename T>
void LanePlayer<T>::look(const program::Statement& statement, const Active& active) {
  for (const program::Question& question : statement.questions) {
    DiceColumns pool = pool_of(*question.hand, active);
    Slot& target = slots_[question.slot];
    switch (question.measure) {
      case program::Measure::total: target = {total_of(pool, question.place, active)}; break;
      case program::Measure::size: target = {size_of(pool, active.lanes)}; break;
      case program::Measure::straight:
        target = {new_numbers({0, std::ssize(pool.dice)})};
        kernels_.longest_straight(target.numbers.own.get(), sorted(pool, active.lanes).dice,
                                  active.lanes);
        break;
      case program::Measure::dice: hold(target, std::move(pool), question.changes, active); break;
    }
  }
  pools_.clear();
  scratch_.clear();
}

// A pool that is held is sorted, so that the columns that no lane needs can go.
template <typename T>
void LanePlayer<T>::hold(Slot& target, DiceColumns pool, bool changes, const Active& active) {
  const std::size_t n = active.lanes;
  pool = sorted(std::move(pool), n);
  while (!pool.dice.empty() && extent({{pool.dice.back()}}, active).high == absent<T>)
    pool.dice.pop_back();
  const DiceColumns none{.is_sorted = true};
  const bool keeps_old = changes && active.count < n;
  const DiceColumns& old = keeps_old ? *target.pool : none;
  Slot held{
      .pool = DiceColumns{.values = changes ? hull(pool.values, target.pool->values) : pool.values,
                          .is_full = pool.is_full && !keeps_old,
                          .is_sorted = old.is_sorted}};
  const auto die_of = [](const DiceColumns& from, std::size_t i) {
    return Operand<T>{i < from.dice.size() ? from.dice[i] : nullptr, absent<T>};
  };
  for (std::size_t i = 0; i < std::max(pool.dice.size(), old.dice.size()); ++i)
    kernels_.select(new_die(*held.pool, held.dice), active.mask, die_of(pool, i), die_of(old, i),
                    n);
  target = std::move(held);
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::pool_of(const program::Hand& hand,
                                                           const Active& active) {
  const auto known =
      std::ranges::find(pools_, &hand, &std::pair<const program::Hand*, DiceColumns>::first);
  if (known != pools_.end()) return known->second;
  if (hand.slot) return *slots_[*hand.slot].pool;
  DiceColumns pool = reshaped(hand, active);
  return pools_.emplace_back(&hand, std::move(pool)).second;
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::reshaped(const program::Hand& hand,
                                                            const Active& active) {
  const std::size_t n = active.lanes;
  if (hand.shape == program::Shape::sets) {
    if (auto counted = sets_by_counting(*hand.operands[0], false, active))
      return std::move(*counted);
  }
  if (is_largest_set(hand)) {
    if (auto counted = sets_by_counting(*hand.operands[0]->operands[0], true, active))
      return std::move(*counted);
  }
  const DiceColumns from = hand.operands.empty() || hand.shape == program::Shape::join
                               ? DiceColumns{}
                               : pool_of(*hand.operands[0], active);
  DiceColumns pool{.values = from.values, .is_full = false};
  switch (hand.shape) {
    case program::Shape::join:
      pool.is_full = true;
      for (const program::HandPtr& operand : hand.operands) {
        const DiceColumns more = pool_of(*operand, active);
        pool.dice.insert(pool.dice.end(), more.dice.begin(), more.dice.end());
        pool.values = hull(pool.values, more.values);
        pool.is_full = pool.is_full && more.is_full;
      }
      check_fits(2 * std::ssize(pool.dice) + 4);
      return pool;
    case program::Shape::keep_highest:
    case program::Shape::keep_lowest:
    case program::Shape::drop_highest:
    case program::Shape::drop_lowest:
    case program::Shape::nth: return by_rank(from, hand, active);
    case program::Shape::only: {
      const Numbers low = bound(*hand.first, active);
      const Numbers high = bound(*hand.second, active);
      for (const T* die : from.dice)
        kernels_.keep_where(new_die(pool, scratch_), {die}, {die}, low.operand, high.operand, n);
      return pool;
    }
    case program::Shape::clamp: {
      const Range limits{hand.first->range.low, hand.second->range.low};
      pool.values = {limits.clamp(from.values.low), limits.clamp(from.values.high)};
      for (const T* die : from.dice) {
        Numbers clamped =
            unchecked(syntax::Operation::maximum, {{die}}, constant(pool.values.low), {}, n);
        clamped = unchecked(syntax::Operation::minimum, std::move(clamped),
                            constant(pool.values.high), {}, n);
        kernels_.keep_where(new_die(pool, scratch_), clamped.operand, {die},
                            {nullptr, any_die<T>.low}, {nullptr, any_die<T>.high}, n);
      }
      return pool;
    }
    case program::Shape::without: return without(from, pool_of(*hand.operands[1], active), n);
    case program::Shape::unique:
    case program::Shape::sets: {
      const DiceColumns in_order = sorted(from, n);
      std::vector<T*> out;
      while (out.size() < from.dice.size()) out.push_back(new_die(pool, scratch_));
      kernels_.collapse_groups(out, in_order.dice, hand.shape == program::Shape::sets, n);
      if (hand.shape == program::Shape::sets) pool.values = {0, std::ssize(out)};
      return pool;
    }
  }
  unreachable();
}

// Where the dice have few values, counting each is quicker than sorting. The pools of a join are
// counted one by one, each on its own values.
template <typename T>
std::optional<typename LanePlayer<T>::DiceColumns> LanePlayer<T>::sets_by_counting(
    const program::Hand& from, bool only_largest, const Active& active) {
  constexpr std::size_t most_values = 20;
  const std::size_t n = active.lanes;
  std::vector<DiceColumns> pools;
  if (from.slot || from.shape != program::Shape::join) pools.push_back(pool_of(from, active));
  for (std::size_t i = pools.empty() ? 0 : from.operands.size(); i < from.operands.size(); ++i)
    pools.push_back(pool_of(*from.operands[i], active));
  std::erase_if(pools, [](const DiceColumns& pool) { return pool.dice.empty(); });
  Range values{highest_value, lowest_value};
  std::size_t dice = 0;
  for (const DiceColumns& pool : pools) {
    values = hull(values, pool.values);
    dice += pool.dice.size();
  }
  if (dice == 0 || gap(values.low, values.high) > std::min(dice + 1, most_values)) return {};

  DiceColumns sizes{.values = {0, static_cast<Value>(dice)}, .is_full = false};
  check_fits(sizes.values.high);
  std::vector<Group<T>> groups;
  groups.reserve(most_values + 1);
  for (std::uint64_t step = 0; step <= gap(values.low, values.high); ++step) {
    const Value value = advance(values.low, step);
    if (value == absent<T>) continue;
    Group<T> group{static_cast<T>(value), {}};
    for (const DiceColumns& pool : pools) {
      if (pool.values.contains(value))
        group.dice.insert(group.dice.end(), pool.dice.begin(), pool.dice.end());
    }
    groups.push_back(std::move(group));
  }
  std::vector<T*> out;
  while (out.size() < std::min(groups.size(), only_largest ? 1 : groups.size()))
    out.push_back(new_die(sizes, scratch_));
  kernels_.size_groups(out, groups, n);
  return sizes;
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::sorted(DiceColumns pool, std::size_t n) {
  if (pool.is_sorted || pool.dice.size() < 2) return pool;
  const auto [network, is_new] = networks_.try_emplace(pool.dice.size());
  if (is_new) network->second = sorting_network(static_cast<std::uint32_t>(pool.dice.size()));
  DiceColumns result{{}, pool.values, pool.is_full, true};
  std::vector<T*> out;
  out.reserve(pool.dice.size());
  result.dice.reserve(pool.dice.size());
  while (out.size() < pool.dice.size()) out.push_back(new_die(result, scratch_));
  kernels_.sort(out, pool.dice, network->second, n);
  return result;
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::highest_of(DiceColumns pool, std::size_t n) {
  if (pool.dice.size() < 2) return pool;
  DiceColumns result{{}, pool.values, pool.is_full, true};
  keeps_.sum_of_best(new_die(result, scratch_), pool.dice, {1, true}, {}, n);
  return result;
}

// Fixed ranks are the same columns in every lane, unless they count from a bottom that varies.
template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::by_rank(DiceColumns pool,
                                                           const program::Hand& hand,
                                                           const Active& active) {
  const bool is_fixed = hand.first->is_fixed();
  const program::RankRange ranks = program::ranks_of(hand.shape, hand.first->range.low);
  if (is_fixed && ranks.from_top && ranks.skipped == 0 && ranks.end == 1 && !pool.is_sorted)
    return highest_of(std::move(pool), active.lanes);
  pool = sorted(std::move(pool), active.lanes);
  pools_.emplace(pools_.begin(), hand.operands[0].get(), pool);  // For the next rank that is asked
  if (!is_fixed || !(ranks.from_top || pool.is_full)) return by_rolled_rank(pool, hand, active);
  const Value size = std::ssize(pool.dice);
  const Value skipped = std::min(ranks.skipped, size);
  const Value end = std::min(ranks.end, size);
  const auto at = [&](Value rank) { return pool.dice.data() + rank; };
  pool.dice = ranks.from_top ? std::vector(at(skipped), at(end))
                             : std::vector(at(size - end), at(size - skipped));
  return pool;
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::by_rolled_rank(const DiceColumns& pool,
                                                                  const program::Hand& hand,
                                                                  const Active& active) {
  const std::size_t n = active.lanes;
  const auto compute = [&](syntax::Operation operation, const Numbers& left, const Numbers& right) {
    return unchecked(operation, left.view(), right, {}, n);
  };
  const Value most = std::ssize(pool.dice) + 1;
  const Numbers amount =
      compute(syntax::Operation::minimum,
              compute(syntax::Operation::maximum, bound(*hand.first, active), constant(-most)),
              constant(most));
  const Numbers size = size_of(pool, n);

  // The places of the dice that stay, counted from 0 at the top.
  Numbers first = constant(0);
  Numbers end = constant(most);
  if (hand.shape == program::Shape::nth) {
    first = chosen(compute(syntax::Operation::greater, amount, constant(0)),
                   compute(syntax::Operation::sum, amount, constant(-1)),
                   compute(syntax::Operation::sum, size, amount), n);
    end = compute(syntax::Operation::sum, first, constant(1));
  } else {
    const bool from_top = ranks_of(hand.shape, 0).from_top;
    const bool stays_above =
        hand.shape == program::Shape::keep_highest || hand.shape == program::Shape::drop_lowest;
    (stays_above ? end : first) = from_top
                                      ? amount.view()
                                      : compute(syntax::Operation::sum, size,
                                                compute(syntax::Operation::negate, amount, amount));
  }
  const Numbers last = compute(syntax::Operation::sum, end, constant(-1));
  DiceColumns result{.values = pool.values, .is_full = false};
  for (T place = 0; const T* die : pool.dice)
    kernels_.keep_where(new_die(result, scratch_), {die}, {nullptr, place++}, first.operand,
                        last.operand, n);
  if (hand.shape == program::Shape::nth) return highest_of(std::move(result), n);
  return result;
}

template <typename T>
typename LanePlayer<T>::DiceColumns LanePlayer<T>::without(const DiceColumns& pool,
                                                           const DiceColumns& other,
                                                           std::size_t n) {
  DiceColumns result{.values = pool.values, .is_full = false};
  std::vector<T*> left;
  for (const T* die : pool.dice) std::copy_n(die, n, left.emplace_back(new_die(result, scratch_)));
  for (const T* die : other.dice) {
    const Numbers cancelling = owned({{die}}, n);
    for (T* each : left) kernels_.cancel(each, cancelling.own.get(), n);
    meter_.rolled(n * left.size() / 16);
  }
  return result;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::size_of(const DiceColumns& pool, std::size_t n) {
  if (pool.is_full) return constant(std::ssize(pool.dice));
  Numbers size = owned(constant(0), n);
  size.range = {0, std::ssize(pool.dice)};
  for (const T* die : pool.dice) rules_.score(size.own.get(), die, any_die<T>, any_die<T>, n);
  return size;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::total_of(const DiceColumns& pool,
                                                        const syntax::Place& place,
                                                        const Active& active) {
  const syntax::Bounds bounds = syntax::Bounds::product({0, std::ssize(pool.dice)}, pool.values);
  if (!fits(bounds)) {
    if (sizeof(T) < sizeof(Value)) throw TooNarrow();
    return lane_by_lane(active, [&](std::size_t lane) {
      return program::measure(program::Measure::total, dice_in_lane(pool, lane), place);
    });
  }
  Numbers total = owned(constant(0), active.lanes);
  total.range = {static_cast<Value>(bounds.low), static_cast<Value>(bounds.high)};
  for (const T* die : pool.dice)
    rules_.score(total.own.get(), die, any_die<T>, std::nullopt, active.lanes);
  return total;
}

template <typename T>
program::Dice LanePlayer<T>::dice_in_lane(const DiceColumns& pool, std::size_t lane) const {
  program::Dice dice;
  for (const T* die : pool.dice) {
    if (die[lane] != absent<T>) dice.push_back(die[lane]);
  }
  std::ranges::sort(dice, std::greater{});
  return dice;
}

}  // namespace kybos::sample
