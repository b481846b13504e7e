#include "sample/lane_dice.hpp"

#include <bit>

#include "sample/faces.hpp"
#include "sample/plane_kernel.hpp"

namespace kybos::sample {
namespace {

template <typename T>
void add_shorts(const std::int16_t* more, T* out, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = wrapping_add(out[i], more[i]);
}

// Takes the next binary digits from rest / whole, which is below 1.
Planes next_planes(Integer& rest, const Integer& whole) {
  Planes planes;
  for (; planes.count < Planes::most && rest != 0; ++planes.count) {
    rest *= 2;
    const bool is_one = rest >= whole;
    if (is_one) rest -= whole;
    planes.digits = 2 * planes.digits + (is_one ? 1 : 0);
  }
  planes.are_last = rest == 0;
  return planes;
}

}  // namespace

template <typename T>
const std::vector<RepeatedThrow>& LaneDice<T>::throws_of(std::uint16_t sides, Value count) {
  Throws& recent =
      recent_throws_[(sides + 23 * static_cast<std::uint64_t>(count)) % recent_throws_.size()];
  if (recent.sides != sides || recent.count != count)
    recent = {sides, count, throws_for(sides, count)};
  return recent.throws;
}

// out = first + the score of at least one die. See Throw.
template <typename T>
void LaneDice<T>::roll_short(std::uint16_t sides, std::uint16_t hits, Value count, T first, T* out,
                             std::size_t n) {
  bool adds = false;
  for (auto [dice, times] : throws_of(sides, count)) {
    dice.hits = hits;
    for (; times > 0; --times, adds = true) {
      meter_.rolled(n * dice.draws * dice.from_each_draw);
      if constexpr (sizeof(T) == 2) {
        dice.first = adds ? T{0} : first;
        draws_.roll(source_.streams(), dice, adds, out, n);
      } else {
        const auto part = short_columns_.borrow();
        draws_.roll(source_.streams(), dice, false, part.get(), n);
        if (!adds) lanes_.fill(out, first, n);
        add_shorts(part.get(), out, n);
      }
    }
  }
}

template <typename T>
void LaneDice<T>::roll_uniform(syntax::Range values, Value count, T* out, std::size_t n) {
  const std::uint64_t top = gap(values.low, values.high);
  const auto first =
      static_cast<T>(static_cast<std::uint64_t>(values.low) * static_cast<std::uint64_t>(count));
  if (top > 0 && count > 0 && top < most_short)
    return roll_short(static_cast<std::uint16_t>(top + 1), 0, count, first, out, n);
  lanes_.fill(out, first, n);
  if (top > 0) add_wide(top, count, out, n);
}

// Each die from 0 to `top` takes a word.
template <typename T>
void LaneDice<T>::add_wide(std::uint64_t top, Value count, T* out, std::size_t n) {
  for (Value die = 0; die < count; ++die) {
    meter_.rolled(n);
    source_.each_up_to(n, top, [lane = out](std::uint64_t steps) mutable {
      *lane = wrapping_add(*lane, static_cast<Value>(steps));
      ++lane;
    });
  }
}

template <typename T>
void LaneDice<T>::roll_with_sides(const T* sides, Value most, T* out, std::size_t n) {
  constexpr Value most_for_short_draws = 4096;
  meter_.rolled(n);
  if (most > most_for_short_draws) {
    for (std::size_t lane = 0; lane < n; ++lane)
      out[lane] = static_cast<T>(pick_from({1, sides[lane]}, source_));
  } else if constexpr (sizeof(T) == 2) {
    draws_.roll_with_sides(source_.streams(), sides, out, n);
  } else {
    const auto dice = short_columns_.borrow();
    std::transform(sides, sides + n, dice.get(), [](T own) { return std::int16_t(own); });
    draws_.roll_with_sides(source_.streams(), dice.get(), dice.get(), n);
    std::copy_n(dice.get(), n, out);
  }
}

// Adds the hits among `dice`, which it uses up.
template <typename T>
void LaneDice<T>::add_hits(const Rational& share, std::int16_t fewest, std::int16_t* dice, T* out,
                           std::size_t n) {
  const auto hits = short_columns_.borrow();
  std::fill_n(hits.get(), n, 0);
  Integer rest = share.get_num();
  while (roll_planes(source_.streams(), next_planes(rest, share.get_den()),
                     std::exchange(fewest, 0), dice, hits.get(), n)) {
  }
  add_shorts(hits.get(), out, n);
}

// A small pool is quicker die by die, as dice with the fewest sides that have this share.
template <typename T>
void LaneDice<T>::count_hits(const Rational& share, Operand<T> dice, syntax::Range counts, T* out,
                             std::size_t n) {
  constexpr unsigned most_sides = 256;
  if (counts.low == counts.high && counts.low > 0 && share.get_den() <= most_sides) {
    const auto sides = static_cast<std::uint16_t>(to_count(share.get_den()));
    const bool ends_in_one_round = std::has_single_bit(sides) && sides <= 1U << Planes::most;
    if (counts.low < (ends_in_one_round ? 10 : 200)) {
      const auto hits = static_cast<std::uint16_t>(to_count(share.get_num()));
      return roll_short(sides, hits, counts.low, 0, out, n);
    }
  }
  lanes_.fill(out, 0, n);
  const auto some = short_columns_.borrow();
  for (Wide done = 0; done < counts.high; done += most_short) {
    const auto next_of = [done = static_cast<Value>(done)](Value all) {
      return static_cast<std::int16_t>(std::clamp<Value>(all - done, 0, most_short));
    };
    if (dice.lanes == nullptr)
      std::fill_n(some.get(), n, next_of(dice.constant));
    else
      std::transform(dice.lanes, dice.lanes + n, some.get(), next_of);
    meter_.rolled(n * static_cast<std::size_t>(next_of(counts.high)));
    add_hits(share, next_of(counts.low), some.get(), out, n);
  }
}

template <typename T>
const typename LaneDice<T>::FaceFinder& LaneDice<T>::finder_of(const syntax::Die& die) {
  constexpr std::size_t most_jumps = 24;
  if (const auto known = finders_.find(&die); known != finders_.end()) return known->second;
  FaceFinder finder{FaceTable(die)};
  std::vector<Jump<T>> jumps;
  for (const Value shown : finder.table.slices()) {
    const T face = shown == FaceTable::undecided ? absent<T> : static_cast<T>(shown);
    if (!finder.slices.empty() && face != finder.slices.back())
      jumps.push_back(
          {static_cast<T>(finder.slices.size()), static_cast<T>(gap(finder.slices.back(), face))});
    finder.slices.push_back(face);
  }
  if (jumps.size() <= most_jumps) finder.jumps = std::move(jumps);
  return finders_.emplace(&die, std::move(finder)).first->second;
}

// For any die, it gives what the die's table shows.
template <typename T>
void LaneDice<T>::pick_faces(const syntax::Die& die, T* out, std::size_t n) {
  const FaceFinder& finder = finder_of(die);
  roll_uniform({0, std::ssize(finder.slices) - 1}, 1, out, n);
  const auto slices = short_columns_.borrow();
  if (!finder.table.is_decided())
    std::transform(out, out + n, slices.get(), [](T slice) { return std::int16_t(slice); });
  if (finder.jumps)
    rules_.faces_at(out, finder.slices[0], *finder.jumps, n);
  else
    lanes_.look_up(out, out, 0, finder.slices, n);
  if (finder.table.is_decided()) return;
  const auto list = short_columns_.borrow();
  auto* const lanes = reinterpret_cast<std::uint16_t*>(list.get());
  for (const std::uint16_t lane : std::span(lanes, lanes_.find(out, no_die<T>, lanes, n)))
    out[lane] = static_cast<T>(finder.table.decide(gap(0, slices.get()[lane]), source_));
}

template <typename T>
void LaneDice<T>::roll_listed(const syntax::Die& die, T* out, std::size_t n) {
  pick_faces(die, out, n);
  if (finder_of(die).table.has_values()) return;
  for (T& lane : std::span(out, n))
    lane = static_cast<T>(pick_from(die.faces[static_cast<std::size_t>(lane)].values, source_));
}

template class LaneDice<std::int16_t>;
template class LaneDice<std::int32_t>;
template class LaneDice<std::int64_t>;

}  // namespace kybos::sample
