#include "sample/lane_dice.hpp"

#include <cstring>

#include "sample/faces.hpp"

namespace kybos::sample {
namespace {

constexpr std::uint64_t most_short = 32767;
constexpr std::uint64_t unit = 65536;

// How many dice to take from each draw when a lane needs `dice` of them, or a stream of them if
// that is 0. More dice in a draw mean fewer draws and more rejections. Costs are in cycles / 65536,
// and in integers because the choice decides the counts.
Digits digits_for(std::uint64_t sides, std::uint64_t dice) {
  Digits best{static_cast<std::uint16_t>(sides), 1};
  std::uint64_t least = ~std::uint64_t{0};
  std::uint64_t power = sides;
  for (unsigned count = 1; count <= most_digits && power < unit && (dice == 0 || count <= dice);
       ++count, power *= sides) {
    const std::uint64_t draws = dice == 0 ? 1 : dice / count;
    const std::uint64_t rejected = draws * (unit % power);  // In one lane
    const std::uint64_t extra = std::min(32 * rejected, unit * 5 / 4 + 2 * rejected);
    const std::uint64_t odd = dice % count != 0 ? unit * 12 : 0;
    const std::uint64_t cost =
        (draws * unit + extra) * (7 + count) + 20 * std::min(32 * rejected, unit) + odd;
    const std::uint64_t per_die = dice == 0 ? cost / count : cost;
    if (per_die < least) {
      least = per_die;
      best.count = count;
    }
  }
  return best;
}

std::vector<Pass> passes_for(std::uint64_t sides, std::uint64_t dice) {
  std::vector<Pass> passes;
  while (dice > 0) {
    const std::uint64_t at_once = std::min(dice, most_short / (sides - 1));
    const Digits digits = digits_for(sides, at_once);
    const std::uint64_t draws = at_once / digits.count;
    passes.push_back({digits, static_cast<unsigned>(draws), dice / (draws * digits.count)});
    dice %= draws * digits.count;
  }
  return passes;
}

bool has_huge_weights(const syntax::Die& die) {
  return std::cmp_greater_equal(die.last_point, highest_value);
}

Value face_at(const syntax::Die& die, std::span<const Value> weights, Value point) {
  const std::size_t face = count_below(die.marks, static_cast<std::uint64_t>(point));
  const syntax::Range run = die.faces[face].values;
  return run.low + (run.low == run.high ? 0 : (point - picks_of(die, face).low) / weights[face]);
}

}  // namespace

syntax::Range picks_of(const syntax::Die& die) {
  return {0,
          has_huge_weights(die) ? std::ssize(die.faces) - 1 : static_cast<Value>(die.last_point)};
}

syntax::Range picks_of(const syntax::Die& die, std::size_t face) {
  if (has_huge_weights(die)) return {static_cast<Value>(face), static_cast<Value>(face)};
  return {face == 0 ? 0 : static_cast<Value>(die.marks[face - 1]) + 1,
          static_cast<Value>(face < die.marks.size() ? die.marks[face] : die.last_point)};
}

template <typename T>
const std::vector<Pass>& LaneDice<T>::passes_of(std::uint64_t sides, Value count) {
  Passes& recent =
      recent_passes_[(sides + 23 * static_cast<std::uint64_t>(count)) % recent_passes_.size()];
  if (recent.sides != sides || recent.count != count) {
    recent = {
        sides, count,
        count == 1 ? std::vector<Pass>{{digits_for(sides, 0), 1, 1}} : passes_for(sides, count)};
  }
  return recent.passes;
}

template <typename T>
void LaneDice<T>::roll_uniform(syntax::Range values, Value count, T* out, std::size_t n) {
  const std::uint64_t top = gap(values.low, values.high);
  const auto first =
      static_cast<T>(static_cast<std::uint64_t>(values.low) * static_cast<std::uint64_t>(count));
  if (top == 0 || count == 0 || top >= most_short) {
    lanes_.fill(out, first, n);
    if (top > 0) add_wide(top, count, out, n);
    return;
  }
  bool started = false;
  const auto draw = [&](const Pass& pass, std::int16_t offset, bool adds, std::int16_t* into) {
    meter_.rolled(count == 1 ? n : n * pass.draws * pass.digits.count);
    if (count == 1)
      draws_.each(source_.streams(), pass.digits, offset, into, n);
    else
      draws_.sum(source_.streams(), pass.digits, pass.draws, offset, adds, into, n);
  };
  for (const Pass& pass : passes_of(top + 1, count)) {
    for (std::uint64_t time = 0; time < pass.times; ++time, started = true) {
      if constexpr (sizeof(T) == 2) {
        draw(pass, started ? T{0} : first, started, out);
      } else {
        const auto part = short_columns_.borrow();
        const std::int16_t* sums = part.get();
        draw(pass, 0, false, part.get());
        if (!started) lanes_.fill(out, first, n);
        for (std::size_t i = 0; i < n; ++i) out[i] = wrapping_add(out[i], sums[i]);
      }
    }
  }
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

// Lemire's method on 16 bits. A draw can be rejected only if its remainder is below the sides,
// which is rare, so the first loop has no branch and the compiler turns it into vector code.
template <typename T>
void LaneDice<T>::roll_with_sides(const T* sides, Value most, T* out, std::size_t n) {
  constexpr Value most_for_short_draws = 4096;
  const auto pick = [&](std::size_t lane) {
    return static_cast<T>(pick_from({1, sides[lane]}, source_));
  };
  meter_.rolled(n);
  if (most > most_for_short_draws) {
    for (std::size_t lane = 0; lane < n; ++lane) out[lane] = pick(lane);
    return;
  }
  std::array<std::uint64_t, batch_lanes / 4> words;  // NOLINT(*-member-init): it is filled at once
  draws_.words(source_.streams(), words.data(), n / 4);
  for (std::size_t first = 0; first < n; first += lane_multiple) {
    std::array<std::uint16_t, lane_multiple> draws;  // NOLINT(*-member-init): likewise
    std::memcpy(draws.data(), &words[first / 4], sizeof draws);
    std::uint16_t doubts = 0;
    for (std::size_t i = 0; i < lane_multiple; ++i) {
      const auto own = static_cast<std::uint16_t>(sides[first + i]);
      const std::uint32_t product = std::uint32_t{draws[i]} * own;
      out[first + i] = static_cast<T>(static_cast<std::uint16_t>(product >> 16U) + 1);
      doubts |= static_cast<std::uint16_t>(static_cast<std::uint16_t>(product) < own);
    }
    for (std::size_t i = 0; doubts != 0 && i < lane_multiple; ++i) {
      const auto own = static_cast<std::uint16_t>(sides[first + i]);
      const auto remainder = static_cast<std::uint16_t>(std::uint32_t{draws[i]} * own);
      if (remainder < own && remainder < unit % own) out[first + i] = pick(first + i);
    }
  }
}

template <typename T>
void LaneDice<T>::pick_faces(const syntax::Die& die, T* out, std::size_t n) {
  if (!has_huge_weights(die)) return roll_uniform(picks_of(die), 1, out, n);
  meter_.rolled(n);
  for (std::size_t lane = 0; lane < n; ++lane) out[lane] = static_cast<T>(pick_face(die, source_));
}

template <typename T>
const typename LaneDice<T>::FaceFinder& LaneDice<T>::finder_of(const syntax::Die& die) {
  constexpr std::size_t most_jumps = 32;
  const auto [entry, is_new] = finders_.try_emplace(&die);
  FaceFinder& finder = entry->second;
  if (!is_new) return finder;
  std::vector<Jump<T>> jumps;
  Value previous = die.faces[0].values.low;
  for (std::size_t face = 0; face < die.faces.size(); ++face) {
    const syntax::Range run = die.faces[face].values;
    const Value weight = finder.weights.emplace_back(to_value(die.faces[face].weight));
    for (Value i = 0; std::cmp_less_equal(i, gap(run.low, run.high)) && jumps.size() <= most_jumps;
         ++i) {
      if (run.low + i != previous)
        jumps.push_back({static_cast<T>(picks_of(die, face).low + i * weight),
                         static_cast<T>(gap(previous, run.low + i))});
      previous = run.low + i;
    }
  }
  if (jumps.size() <= most_jumps) finder.jumps = std::move(jumps);
  for (Value point = 0; !finder.jumps && die.last_point < unit && point <= picks_of(die).high;
       ++point)
    finder.table.push_back(static_cast<T>(face_at(die, finder.weights, point)));
  return finder;
}

template <typename T>
void LaneDice<T>::roll_listed(const syntax::Die& die, T* out, std::size_t n) {
  pick_faces(die, out, n);
  const std::span lanes(out, n);
  if (has_huge_weights(die)) {
    for (T& lane : lanes)
      lane = static_cast<T>(pick_from(die.faces[static_cast<std::size_t>(lane)].values, source_));
    return;
  }
  const FaceFinder& finder = finder_of(die);
  if (finder.jumps)
    return lanes_.faces_at(out, static_cast<T>(die.faces[0].values.low), *finder.jumps, n);
  if (finder.table.empty()) {
    for (T& lane : lanes) lane = static_cast<T>(face_at(die, finder.weights, lane));
  } else {
    for (T& lane : lanes) lane = finder.table[static_cast<std::size_t>(lane)];
  }
}

template class LaneDice<std::int16_t>;
template class LaneDice<std::int32_t>;
template class LaneDice<std::int64_t>;

}  // namespace kybos::sample
