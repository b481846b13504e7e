// Highway includes this file once for each target.

#include "sample/keep_kernels.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/keep_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

template <typename T>
struct KeepLanes {
  using V = Vector<T>;
  using Dice = std::span<const T* const>;
  static constexpr Tag<T> d{};
  using Tile = std::array<V, vectors_in_tile<T>>;

  HWY_INLINE static V all(T value) { return hn::Set(d, value); }
  HWY_INLINE static Tile tile_of(T value) {
    Tile tile;
    tile.fill(all(value));
    return tile;
  }

  template <bool FromTop>
  HWY_INLINE static V better(V a, V b) {
    return FromTop ? hn::Max(a, b) : hn::Min(a, b);
  }

  template <bool FromTop>
  static void sift_from(std::span<T* const> held, T* die, std::size_t n) {
    // Subtracting 1 wraps `absent` round to the highest value.
    const auto better_of = [](V a, V b) HWY_ATTR {
      if constexpr (FromTop) return hn::Max(a, b);
      return hn::Add(hn::Min(hn::Sub(a, all(1)), hn::Sub(b, all(1))), all(1));
    };
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      Tile falling;
      in_tile<T>([&](std::size_t k) HWY_ATTR { falling[k] = load(die + i, k); });
      // Late in a large pool, hardly a die beats even the last that is held.
      if (held.size() > 4) {
        V changes = all(0);
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const V last = load(held.back() + i, k);
          changes = hn::Or(changes, hn::Xor(last, better_of(last, falling[k])));
        });
        if (hn::AllTrue(d, hn::Eq(changes, all(0)))) continue;
      }
      for (T* const column : held) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const V old = load(column + i, k);
          const V best = better_of(old, falling[k]);
          store(best, column + i, k);
          falling[k] = FromTop ? hn::Min(old, falling[k]) : hn::Xor(hn::Xor(old, falling[k]), best);
        });
      }
      in_tile<T>([&](std::size_t k) HWY_ATTR { store(falling[k], die + i, k); });
    }
  }

  static void sift(std::span<T* const> held, T* die, bool from_top, std::size_t n) {
    if (!held.empty()) (from_top ? sift_from<true> : sift_from<false>)(held, die, n);
  }

  // The sum of the best Count dice, which stay in registers, or else of all the others.
  template <std::size_t Count, bool FromTop>
  static void sum_of_few(T* out, Dice dice, bool of_others, std::size_t n) {
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      std::array<Tile, Count> best;
      best.fill(tile_of(FromTop ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max()));
      Tile total = tile_of(0);
      for (const T* const die : dice) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          V falling = load(die + i, k);
          total[k] = hn::Add(total[k], falling);
          for (Tile& held : best) {
            const V old = held[k];
            held[k] = better<FromTop>(old, falling);
            falling = better<!FromTop>(old, falling);
          }
        });
      }
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        V sum = best[0][k];
        for (std::size_t place = 1; place < Count; ++place) sum = hn::Add(sum, best[place][k]);
        store(of_others ? hn::Sub(total[k], sum) : sum, out + i, k);
      });
    }
  }

  // The dice of a tile, where they lie.
  struct WholeDice {
    Dice dice;
    std::size_t i;

    [[nodiscard]] HWY_INLINE Tile count_below(const Tile& marks) const {
      Tile lower = tile_of(0);
#pragma GCC unroll 2
      for (const T* const die : dice) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          lower[k] = plus_one_where<T>(hn::Lt(load(die + i, k), marks[k]), lower[k]);
        });
      }
      return lower;
    }
  };

  // The same with a die in each byte of the narrowest lanes, which halves the work of a count.
  class PackedDice {
   public:
    // Packing pays only for many dice, and four passes or more.
    static bool suits(Dice dice, Band<T> values) {
      const bool fits = dice.size() <= 2 * most_pairs && values.low >= 0 && values.high <= highest;
      return fits && dice.size() >= 32 && values.high - values.low >= 8;
    }

    HWY_INLINE PackedDice(Dice dice, std::size_t i) {
      for (; dice.size() >= 2; dice = dice.subspan(2), ++size_) {
        in_tile<T>([&, one = dice[0] + i, other = dice[1] + i](std::size_t k)
                       HWY_ATTR { pairs_[size_][k] = packed(load(one, k), load(other, k)); });
      }
      if (dice.empty()) return;
      in_tile<T>([&](std::size_t k)
                     HWY_ATTR { pairs_[size_][k] = packed(load(dice[0] + i, k), all(highest)); });
      ++size_;
    }

    [[nodiscard]] HWY_INLINE Tile count_below(const Tile& marks) const {
      Pairs twice;
      Pairs lower;
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        twice[k] = packed(marks[k], marks[k]);
        lower[k] = hn::Zero(Tag<std::int8_t>());
      });
#pragma GCC unroll 2
      for (const Pairs& pairs : std::span(pairs_).first(size_)) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          lower[k] = plus_one_where<std::int8_t>(hn::Lt(pairs[k], twice[k]), lower[k]);
        });
      }
      Tile sums;
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        const V both = hn::BitCast(d, lower[k]);
        sums[k] = hn::Add(hn::And(both, all(255)), hn::And(hn::ShiftRight<8>(both), all(255)));
      });
      return sums;
    }

   private:
    using Pairs = std::array<Vector<std::int8_t>, vectors_in_tile<T>>;
    static constexpr std::size_t most_pairs = 255;  // A byte counts them
    static constexpr T highest = 127;

    HWY_INLINE static Vector<std::int8_t> packed(V one, V other) {
      return hn::BitCast(Tag<std::int8_t>(), hn::Or(one, hn::ShiftLeft<8>(other)));
    }

    std::array<Pairs, most_pairs> pairs_;
    std::size_t size_ = 0;
  };

  // What the die shows that has so many below it, in order. Each pass over the dice halves the
  // values that it can have.
  template <typename Counted>
  HWY_INLINE static Tile die_by_halving(T below, const Counted& dice, Band<T> values) {
    Tile low = tile_of(values.low);
    Tile high = tile_of(values.high);
    for (std::uint64_t left = gap(values.low, values.high); left > 0; left /= 2) {
      Tile middle;  // Rounded up, and with no sum that could overflow
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        middle[k] = hn::Sub(hn::Or(low[k], high[k]), hn::ShiftRight<1>(hn::Xor(low[k], high[k])));
      });
      const Tile lower = dice.count_below(middle);
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        const auto is_too_high = hn::Gt(lower[k], all(below));
        high[k] = hn::IfThenElse(is_too_high, hn::Sub(middle[k], all(1)), high[k]);
        low[k] = hn::IfThenElse(is_too_high, low[k], middle[k]);
      });
    }
    return low;
  }

  HWY_INLINE static Tile die_above(T below, Dice dice, Band<T> values, std::size_t i) {
    if constexpr (sizeof(T) == 2) {
      if (PackedDice::suits(dice, values))
        return die_by_halving(below, PackedDice(dice, i), values);
    }
    return die_by_halving(below, WholeDice{dice, i}, values);
  }

  // Once the last die that is kept is known, each dropped die can be made to show the same, and
  // that can then be taken off for each.
  template <bool FromTop>
  static void sum_of_many(T* out, Dice dice, std::size_t count, Band<T> values, std::size_t n) {
    const std::size_t dropped = dice.size() - count;
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      Tile last = die_above(static_cast<T>(FromTop ? dropped : count - 1), dice, values, i);
      Tile sum = tile_of(0);
#pragma GCC unroll 2
      for (const T* const die : dice) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          sum[k] = hn::Add(sum[k], better<FromTop>(load(die + i, k), last[k]));
        });
      }
      // The widest lanes have no multiplication, so this doubles and subtracts.
      for (std::size_t times = dropped; times > 0; times /= 2) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          if (times % 2 == 1) sum[k] = hn::Sub(sum[k], last[k]);
          last[k] = hn::Add(last[k], last[k]);
        });
      }
      in_tile<T>([&](std::size_t k) HWY_ATTR { store(sum[k], out + i, k); });
    }
  }

  static void sum_of_best(T* out, Dice dice, Best best, Band<T> values, std::size_t n) {
    static constexpr std::array<std::array<void (*)(T*, Dice, bool, std::size_t), 3>, 2> few{
        {{sum_of_few<1, false>, sum_of_few<2, false>, sum_of_few<3, false>},
         {sum_of_few<1, true>, sum_of_few<2, true>, sum_of_few<3, true>}}};
    const std::size_t dropped = dice.size() - best.count;
    const bool by_others = dropped > 0 && dropped < best.count;
    const std::size_t fewer = by_others ? dropped : best.count;
    if (fewer <= few[0].size())
      return few[best.from_top != by_others ? 1 : 0][fewer - 1](out, dice, by_others, n);
    (best.from_top ? sum_of_many<true> : sum_of_many<false>)(out, dice, best.count, values, n);
  }

  static constexpr KeepKernels<T> kernels{sift, sum_of_best};
};

}  // namespace

const ForEachLane<KeepKernels>* target_keep_kernels() {
  return &kernels_in<KeepKernels, KeepLanes>;
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_keep_kernels);

template <typename T>
const KeepKernels<T>& keep_kernels() {
  return std::get<KeepKernels<T>>(*HWY_DYNAMIC_DISPATCH(target_keep_kernels)());
}

template const KeepKernels<std::int16_t>& keep_kernels();
template const KeepKernels<std::int32_t>& keep_kernels();
template const KeepKernels<std::int64_t>& keep_kernels();

}  // namespace kybos::sample
#endif
