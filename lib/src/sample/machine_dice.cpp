// Steps that roll one die, or a sum of standard dice, in every lane.

#include <array>
#include <utility>

#include "sample/machine.hpp"

namespace kybos::sample {
namespace {

using syntax::Kind;
using syntax::Modifier;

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

// One call of the sum kernel, made `times` times.
struct Pass {
  Digits digits;
  unsigned draws;
  std::uint64_t times;
};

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

bool reads_names(const syntax::Die& die) {
  return std::ranges::any_of(
      die.faces, [](const syntax::Face& face) { return face.roll && !face.roll->names.empty(); });
}

// Arithmetic in lanes wraps. Only final values need fit, and those are known to.
template <typename T>
T wrapping_add(T a, Value b) {
  return static_cast<T>(advance(a, static_cast<std::uint64_t>(b)));
}

}  // namespace

template <typename T>
typename Machine<T>::Step Machine<T>::compile_uniform(syntax::Range values, Value count) {
  const std::uint64_t top = gap(values.low, values.high);
  const auto first = static_cast<T>(Wide{values.low} * count);
  if (top == 0 || count == 0)
    return [this, first](T* out, std::size_t n) { lanes_.fill(out, first, n); };
  if (top >= most_short) {
    return [this, first, top, count](T* out, std::size_t n) {
      lanes_.fill(out, first, n);
      for (Value die = 0; die < count; ++die) {
        meter_.rolled(n);
        source_.each_up_to(n, top, [lane = out](std::uint64_t steps) mutable {
          *lane = wrapping_add(*lane, static_cast<Value>(steps));
          ++lane;
        });
      }
    };
  }
  const Digits single = digits_for(top + 1, 0);
  return [this, first, count, single, passes = passes_for(top + 1, count)](T* out, std::size_t n) {
    bool started = false;
    const auto draw = [&](const Pass& pass, std::int16_t offset, bool adds, std::int16_t* into) {
      meter_.rolled(n * pass.draws * pass.digits.count);
      if (count == 1)
        draws_.each(source_.streams(), single, offset, into, n);
      else
        draws_.sum(source_.streams(), pass.digits, pass.draws, offset, adds, into, n);
    };
    for (const Pass& pass : passes) {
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
  };
}

// Draws a point on the die's weights, and finds the face there.
template <typename T>
typename Machine<T>::Step Machine<T>::compile_listed(const syntax::Die& die) {
  Step point = compile_uniform({0, to_value(die.total()) - 1}, 1);
  constexpr std::size_t most_stairs = 32;
  std::vector<Stair<T>> stairs;
  std::vector<Value> starts;
  Value previous = die.faces[0].values.low;
  for (std::size_t f = 0; f < die.faces.size(); ++f) {
    const syntax::Face& face = die.faces[f];
    starts.push_back(f == 0 ? 0 : to_value(die.ends[f - 1]));
    for (Value i = 0; std::cmp_less_equal(i, gap(face.values.low, face.values.high)) &&
                      stairs.size() <= most_stairs;
         ++i) {
      const Value value = face.values.low + i;
      if (value != previous)
        stairs.push_back({static_cast<T>(starts[f] + i * to_value(face.weight)),
                          static_cast<T>(gap(previous, value))});
      previous = value;
    }
  }
  if (stairs.size() <= most_stairs) {
    return [this, point, stairs, first = static_cast<T>(die.faces[0].values.low)](T* out,
                                                                                  std::size_t n) {
      point(out, n);
      lanes_.climb(out, first, stairs, n);
    };
  }
  const auto face_at = [&die, starts](Value at) {
    const std::size_t f = count_below(die.marks, static_cast<std::uint64_t>(at));
    const syntax::Range run = die.faces[f].values;
    return static_cast<T>(
        run.low + (run.low == run.high ? 0 : (at - starts[f]) / to_value(die.faces[f].weight)));
  };
  std::vector<T> table;
  if (to_count(die.total()) <= unit) {
    for (Value at = 0; at < to_value(die.total()); ++at) table.push_back(face_at(at));
  }
  return [point, face_at, table](T* out, std::size_t n) {
    point(out, n);
    for (std::size_t i = 0; i < n; ++i) out[i] = table.empty() ? face_at(out[i]) : table[out[i]];
  };
}

// Picks a face in each lane, and then rolls each face for the lanes that picked it.
template <typename T>
typename Machine<T>::Step Machine<T>::compile_nested(const syntax::Die& die) {
  std::vector<std::pair<Band<T>, Step>> faces;
  for (std::size_t f = 0; f < die.faces.size(); ++f) {
    const syntax::Face& face = die.faces[f];
    faces.emplace_back(band({f == 0 ? 0 : to_value(die.ends[f - 1]), to_value(die.ends[f]) - 1}),
                       face.roll ? compile(*face.roll) : compile_uniform(face.values, 1));
  }
  return [this, faces = std::move(faces), aligned = reads_names(die),
          point = compile_uniform({0, to_value(die.total()) - 1}, 1)](T* out, std::size_t n) {
    const Column points = columns_.borrow();
    const Column rolls = columns_.borrow();
    const auto list = lane_lists_.borrow();
    const std::uint16_t* picked = list.get();
    point(points.get(), n);
    for (const auto& [weights, face] : faces) {
      const std::size_t found = lanes_.find(points.get(), weights, list.get(), n);
      if (found == 0) continue;
      face(rolls.get(), aligned ? n : padded(found));
      for (std::size_t i = 0; i < found; ++i) out[picked[i]] = rolls.get()[aligned ? picked[i] : i];
    }
  };
}

template <typename T>
typename Machine<T>::Step Machine<T>::compile_die(const syntax::Die& die) {
  if (die.is_run()) return compile_uniform(die.range, 1);
  if (die.faces.size() == 1) return compile(*die.faces[0].roll);
  return die.is_nested() ? compile_nested(die) : compile_listed(die);
}

template <typename T>
typename Machine<T>::Repeat Machine<T>::make_repeat(Step die, const Modifier& modifier,
                                                    const syntax::Die& bare) {
  return {std::move(die), band(modifier.on(bare.range.high)), modifier.explodes(),
          reads_names(bare), &modifier};
}

// While many lanes match, all are rolled and the rest ignored. Once few do, those are gathered into
// a short column of their own.
template <typename T>
void Machine<T>::repeat(const Repeat& how, Value rounds, T* out, std::size_t n) {
  constexpr std::size_t sparse_share = 10;
  std::array<Column, 2> fresh{columns_.borrow(), columns_.borrow()};
  const T* last = out;
  std::size_t live = lanes_.count(out, how.band, n);
  for (; live > 0 && rounds > 0; --rounds) {
    T* rolls = fresh[rounds % 2].get();
    if (!how.aligned && n > lane_multiple && live * sparse_share <= n) {
      const auto list = lane_lists_.borrow();
      const std::uint16_t* matching = list.get();
      lanes_.find(last, how.band, list.get(), n);
      how.die(rolls, padded(live));
      std::fill(rolls + live, rolls + padded(live), absent<T>);
      repeat(how, rounds - 1, rolls, padded(live));
      for (std::size_t i = 0; i < live; ++i)
        out[matching[i]] = how.adds ? wrapping_add(out[matching[i]], rolls[i]) : rolls[i];
      return;
    }
    how.die(rolls, n);
    live = lanes_.retry(out, last, rolls, how.band, how.adds, n);
    last = rolls;
  }
  if (live > 0 && how.modifier->kind == Modifier::Kind::reroll) give_up_rerolling(*how.modifier);
  if (live > 0 && how.modifier->is_open_ended())
    give_up_exploding(how.modifier->place, how.modifier->amount);
}

template <typename T>
typename Machine<T>::Step Machine<T>::compile_modified(Step die, const Modifier& modifier,
                                                       const syntax::Die& bare) {
  if (modifier.kind == Modifier::Kind::clamp) {
    return [this, die = std::move(die), limits = band(*modifier.range)](T* out, std::size_t n) {
      die(out, n);
      lanes_.clamp(out, limits, n);
    };
  }
  const Value rerolls = modifier.kind == Modifier::Kind::reroll ? most_rerolls : 1;
  return [this, how = make_repeat(std::move(die), modifier, bare),
          rounds = modifier.explodes() ? modifier.amount : rerolls](T* out, std::size_t n) {
    how.die(out, n);
    repeat(how, rounds, out, n);
  };
}

// This instantiates the members that are defined in this file.
template class Machine<std::int16_t>;
template class Machine<std::int32_t>;
template class Machine<std::int64_t>;

}  // namespace kybos::sample
