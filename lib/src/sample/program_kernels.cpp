// Kernels for the masks and the pools of programs. Highway includes this file once for each target.

#include "sample/program_kernels.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/program_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

template <typename T>
struct ProgramLanes {
  using V = Vector<T>;
  using Dice = typename ProgramKernels<T>::Dice;
  using NewDice = typename ProgramKernels<T>::NewDice;
  static constexpr Tag<T> d{};
  static constexpr std::size_t width = lanes_in_vector<T>;

  HWY_INLINE static V all(T value) { return hn::Set(d, value); }
  HWY_INLINE static auto is_false(V v) { return hn::Eq(v, all(0)); }

  static void select(T* out, Operand<T> test, Operand<T> yes, Operand<T> no, std::size_t n) {
    Readers<T> read;
    fill_from(
        out, n, [](V t, V y, V o) HWY_ATTR { return hn::IfThenElse(is_false(t), o, y); },
        read(test), read(yes), read(no));
  }

  static void append_digit(T* out, Operand<T> code, Operand<T> digit, Band<T> band, std::size_t n) {
    Readers<T> read;
    const auto append = [=](V before, V value) HWY_ATTR {
      const V place = hn::Sub(clamped(value, band), all(band.low));
      // Codes are short, so the lowest 16 bits of a lane are all that need multiplying.
      const hn::Repartition<std::int16_t, Tag<T>> shorts;
      const auto base = hn::Set(shorts, static_cast<std::int16_t>(band.high - band.low + 1));
      return hn::Add(hn::BitCast(d, hn::Mul(hn::BitCast(shorts, before), base)), place);
    };
    fill_from(out, n, append, read(code), read(digit));
  }

  static void keep_where(T* out, Operand<T> die, Operand<T> key, Operand<T> low, Operand<T> high,
                         std::size_t n) {
    Readers<T> read;
    fill_from(
        out, n,
        [](V x, V k, V least, V most) HWY_ATTR {
          return hn::IfThenElse(hn::Or(hn::Lt(k, least), hn::Gt(k, most)), all(absent<T>), x);
        },
        read(die), read(key), read(low), read(high));
  }

  // A few vectors go through the whole network together, so that they stay in the nearest cache and
  // do not wait on each other.
  static void sort(NewDice out, Dice dice, std::span<const Exchange> network, std::size_t n) {
    for (std::size_t start = 0; start < n; start += lane_multiple) {
      for (std::size_t die = 0; die < dice.size(); ++die) {
        for (std::size_t i = 0; i < lane_multiple; i += width)
          hn::Store(hn::Load(d, dice[die] + start + i), d, out[die] + start + i);
      }
      for (const auto& [first, second] : network) {
        T* const higher = out[first] + start;
        T* const lower = out[second] + start;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < lane_multiple; i += width) {
          const V a = hn::Load(d, higher + i);
          const V b = hn::Load(d, lower + i);
          hn::Store(hn::Max(a, b), d, higher + i);
          hn::Store(hn::Min(a, b), d, lower + i);
        }
      }
    }
  }

  static void cancel(T* one, T* other, std::size_t n) {
    for (std::size_t i = 0; i < n; i += width) {
      const V a = hn::Load(d, one + i);
      const V b = hn::Load(d, other + i);
      hn::Store(hn::IfThenElse(hn::Eq(a, b), all(absent<T>), a), d, one + i);
      hn::Store(hn::IfThenElse(hn::Eq(a, b), all(absent<T>), b), d, other + i);
    }
  }

  // Absent dice come last, and the one after the last is absent too, so their group never ends.
  static void collapse_groups(NewDice out, Dice dice, bool to_sizes, std::size_t n) {
    for (std::size_t i = 0; i < n && !dice.empty(); i += width) {
      V size = all(1);
      V die = hn::Load(d, dice[0] + i);
      for (std::size_t k = 0; k < dice.size(); ++k) {
        const V next = k + 1 < dice.size() ? hn::Load(d, dice[k + 1] + i) : all(absent<T>);
        const auto goes_on = hn::Eq(die, next);
        hn::Store(hn::IfThenElse(goes_on, all(absent<T>), to_sizes ? size : die), d, out[k] + i);
        size = hn::Add(hn::IfThenElseZero(goes_on, size), all(1));
        die = next;
      }
    }
  }

  using Tile = std::array<V, vectors_in_tile<T>>;

  HWY_INLINE static Tile sizes_of(const Group<T>& group, std::size_t i) {
    const V value = all(group.value);
    Tile sizes;
    sizes.fill(all(0));
    for (const T* die : group.dice) {
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        sizes[k] = plus_one_where<T>(hn::Eq(load(die + i, k), value), sizes[k]);
      });
    }
    return sizes;
  }

  // A tile of every die is read for all the groups, while it is in the nearest cache.
  static void size_groups(NewDice out, std::span<const Group<T>> groups, std::size_t n) {
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      for (std::size_t place = 0; place < out.size(); ++place) {
        Tile sizes = sizes_of(groups[place], i);
        for (std::size_t rest = out.size(); place == 0 && rest < groups.size(); ++rest) {
          const Tile other = sizes_of(groups[rest], i);
          in_tile<T>([&](std::size_t k) HWY_ATTR { sizes[k] = hn::Max(sizes[k], other[k]); });
        }
        T* const column = out[place] + i;
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          store(hn::Or(hn::IfThenElseZero(is_false(sizes[k]), all(absent<T>)), sizes[k]), column,
                k);
        });
      }
    }
  }

  static void longest_straight(T* out, Dice dice, std::size_t n) {
    for (std::size_t i = 0; i < n; i += width) {
      V longest = all(0);
      V run = all(0);
      V last = all(absent<T>);
      for (const T* column : dice) {
        const V die = hn::Load(d, column + i);
        const V longer =
            hn::Add(hn::IfThenElseZero(hn::Eq(hn::Add(die, all(1)), last), run), all(1));
        run = hn::IfThenElse(hn::Or(hn::Eq(die, last), hn::Eq(die, all(absent<T>))), run, longer);
        longest = hn::Max(longest, run);
        last = die;
      }
      hn::Store(longest, d, out + i);
    }
  }

  static constexpr ProgramKernels<T> kernels{select,      append_digit,    keep_where,
                                             sort,        cancel,          collapse_groups,
                                             size_groups, longest_straight};
};

}  // namespace

const ForEachLane<ProgramKernels>* target_program_kernels() {
  return &kernels_in<ProgramKernels, ProgramLanes>;
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_program_kernels);

template <typename T>
const ProgramKernels<T>& program_kernels() {
  return std::get<ProgramKernels<T>>(*HWY_DYNAMIC_DISPATCH(target_program_kernels)());
}

template const ProgramKernels<std::int16_t>& program_kernels();
template const ProgramKernels<std::int32_t>& program_kernels();
template const ProgramKernels<std::int64_t>& program_kernels();

}  // namespace kybos::sample
#endif
