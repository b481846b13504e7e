// Kernels that roll dice. Highway includes this file once for each target.
//
// A draw is 16 random bits, read as a fraction from 0 to 1. Its first digits in base s are dice
// with s sides. One loop makes the draws fair, and another takes them apart, so that each finds
// room in the registers for all that it needs.

#include "sample/draw_kernels.hpp"

#include <array>
#include <utility>

#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/draw_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/fair_draws.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

void draw_words(Streams& streams, std::uint64_t* out, std::size_t count) {
  Generator generator(streams);
  for (std::size_t i = 0; i < count; i += Streams::lanes) {
    const Step step = generator.next();
    for (std::size_t p = 0; p < parts; ++p)
      hn::StoreU(hn::BitCast(Words(), step[p]), Words(), out + i + p * part_draws / 4);
  }
}

struct Subtotal {
  Draw wholes;
  Draw prefixes;
};

// Adds up dice without taking them apart. If q(i) is the number that the first i of k digits form,
// the digits sum to q(k) - (sides - 1) * (q(1) + ... + q(k-1)): one multiplication for each die.
template <unsigned Count>
class DigitSums {
 public:
  HWY_INLINE explicit DigitSums(unsigned sides) : top_digit_(all(sides - 1)) {
    for (unsigned power = 1; Draw & entry : powers_) entry = all(power *= sides);
  }

  HWY_INLINE void add(Subtotal& sum, Draw x) const {
    if constexpr (HWY_ARCH_WASM && Count > 2) {
      sum.wholes = hn::Add(sum.wholes, by_remainders(x));
    } else {
      sum.wholes = hn::Add(sum.wholes, hn::MulHigh(x, powers_.back()));
      for (unsigned i = 0; i + 1 < Count; ++i)
        sum.prefixes = hn::Add(sum.prefixes, hn::MulHigh(x, powers_[i]));
    }
  }
  [[nodiscard]] HWY_INLINE Draw total(const Subtotal& sum) const {
    return Count == 1 ? sum.wholes : hn::Sub(sum.wholes, hn::Mul(sum.prefixes, top_digit_));
  }
  // The draw without those digits.
  [[nodiscard]] HWY_INLINE Draw rest(Draw x) const { return hn::Mul(x, powers_.back()); }

 private:
  // WebAssembly is slow to give the upper half of a product. But if r(i) is the lower half of x
  // times sides^i, then 65536 times digit i is sides * r(i-1) - r(i). Taking only the upper bytes
  // of the r's leaves the sum short by less than k * sides / 256, and rounding up mends that: with
  // three digits or more, a die has at most 40 sides.
  [[nodiscard]] HWY_INLINE Draw by_remainders(Draw x) const {
    Draw before = hn::ShiftRight<8>(x);  // r(0) + ... + r(k-1)
    for (unsigned i = 0; i + 1 < Count; ++i)
      before = hn::Add(before, hn::ShiftRight<8>(hn::Mul(x, powers_[i])));
    const Draw last = hn::ShiftRight<8>(rest(x));
    const Draw after = hn::Add(hn::Sub(before, hn::ShiftRight<8>(x)), last);  // r(1) + ... + r(k)
    const Draw short_sum = hn::Sub(hn::Mul(before, powers_[0]), after);
    return hn::ShiftRight<8>(hn::Add(short_sum, low_byte_));
  }

  std::array<Draw, Count> powers_;  // sides, sides^2, ...
  Draw top_digit_;
  Draw low_byte_ = opaque(all(255));
};

// Counts the digits that are below a mark.
template <unsigned Count>
class DigitHits {
 public:
  HWY_INLINE DigitHits(unsigned sides, unsigned hits)
      : sides_(all(sides)),
        all_ways_(all(Digits{static_cast<std::uint16_t>(sides), Count}.ways())),
        mark_(with_top_bit_turned(signs, all(((hits << 16U) + sides - 1) / sides))) {}

  HWY_INLINE void add(Subtotal& sum, Draw x) const {
    for (unsigned i = 0; i < Count; ++i, x = hn::Mul(x, sides_)) {
      const auto hit = hn::Lt(with_top_bit_turned(signs, x), mark_);
      sum.wholes = plus_one_where<std::uint16_t>(hn::RebindMask(d, hit), sum.wholes);
    }
  }
  [[nodiscard]] HWY_INLINE Draw total(const Subtotal& sum) const { return sum.wholes; }
  [[nodiscard]] HWY_INLINE Draw rest(Draw x) const { return hn::Mul(x, all_ways_); }

 private:
  Draw sides_;
  Draw all_ways_;
  SignedDraw mark_;  // The least draw that is no hit
};

// The score takes a whole draw, or else a share of one, so that several lanes take one each.
template <typename Score>
HWY_INLINE void throw_with(Streams& streams, const Throw& dice, const Score& score, bool adds,
                           std::uint16_t* HWY_RESTRICT out, std::size_t n) {
  const unsigned shares = dice.digits.count / dice.from_each_draw;
  const unsigned draws = dice.draws;
  const Draw first = all(static_cast<std::uint16_t>(dice.first));
  const std::size_t rows = n / lane_multiple;
  FairDraws fair(streams, dice.digits, (rows + shares - 1) / shares * draws);
  if (draws == 1 && !adds) {
    for (const std::uint16_t* const end = out + n; out < end;) {
      Row row = fair.next();
      for (unsigned share = 1;; ++share) {
        in_row([&](std::size_t k) HWY_ATTR {
          Subtotal sum{first, hn::Zero(d)};
          score.add(sum, row[k]);
          store(score.total(sum), out, k);
        });
        out += lane_multiple;
        if (share == shares || out == end) break;
        in_row([&](std::size_t k) HWY_ATTR { row[k] = score.rest(row[k]); });
      }
    }
    return;
  }
  for (std::size_t i = 0; i < n; i += lane_multiple) {
    std::array<Subtotal, 2 * parts> sums;
    in_row([&](std::size_t k) HWY_ATTR {
      sums[k] = {adds ? hn::Add(first, load(out + i, k)) : first, hn::Zero(d)};
    });
    for (unsigned draw = 0; draw < draws; ++draw) {
      const Row row = fair.next();
      in_row([&](std::size_t k) HWY_ATTR { score.add(sums[k], row[k]); });
    }
    in_row([&](std::size_t k) HWY_ATTR { store(score.total(sums[k]), out + i, k); });
  }
}

template <unsigned Count>
void throw_digits(Streams& streams, const Throw& dice, bool adds, std::uint16_t* out,
                  std::size_t n) {
  if (dice.hits == 0)
    return throw_with(streams, dice, DigitSums<Count>(dice.digits.sides), adds, out, n);
  throw_with(streams, dice, DigitHits<Count>(dice.digits.sides, dice.hits), adds, out, n);
}

// The lane draws again by itself, with the same rule.
HWY_NOINLINE void replace_rejected(Streams& streams, const std::uint16_t* sides,
                                   std::uint16_t* draws) {
  for (std::size_t lane = 0; lane < lane_multiple; ++lane) {
    const unsigned ways = sides[lane];
    while (draws[lane] * ways % 65536 < ways && draws[lane] * ways % 65536 < 65536 % ways) {
      std::array<std::uint64_t, Streams::lanes> words;
      draw_words(streams, words.data(), words.size());
      draws[lane] = static_cast<std::uint16_t>(words[0]);
    }
  }
}

// A draw can be rejected only if its remainder is below the sides, which is rare.
void roll_with_sides(Streams& streams, const std::int16_t* signed_sides, std::int16_t* out,
                     std::size_t n) {
  const auto* const sides = reinterpret_cast<const std::uint16_t*>(signed_sides);
  alignas(64) std::array<std::uint16_t, batch_lanes> draws;
  draw_singly(streams, 1, std::span(draws).first(n));
  for (std::size_t i = 0; i < n; i += lane_multiple) {
    const Row ways = row_at(sides + i);
    Row row = row_at(&draws[i]);
    Draw doubts = hn::Zero(d);
    in_row([&](std::size_t k) HWY_ATTR {
      doubts = hn::Or(doubts, hn::SaturatedSub(ways[k], hn::Mul(row[k], ways[k])));
    });
    if (HWY_UNLIKELY(!hn::AllTrue(d, hn::Eq(doubts, hn::Zero(d))))) {
      replace_rejected(streams, sides + i, &draws[i]);
      row = row_at(&draws[i]);
    }
    in_row([&](std::size_t k) HWY_ATTR { row[k] = hn::Add(hn::MulHigh(row[k], ways[k]), all(1)); });
    store_row(row, reinterpret_cast<std::uint16_t*>(out) + i);
  }
}

// A product's upper word is worked out from the halves of the word. The lower word is too small to
// stand only if its own upper half is 0.
bool draw_faces(const std::uint64_t* words, std::uint32_t sides, std::uint32_t* out,
                std::size_t n) {
  const hn::Repartition<std::uint32_t, Words> d;
  const auto upper_bits = [&](const std::uint64_t* at) HWY_ATTR {
    const auto word = hn::LoadU(Words(), at);
    const auto times_sides = [&](auto half) HWY_ATTR {
      return hn::MulEven(hn::BitCast(d, half), hn::Set(d, sides));
    };
    return hn::BitCast(
        d, hn::Add(times_sides(hn::ShiftRight<32>(word)), hn::ShiftRight<32>(times_sides(word))));
  };
  auto least = hn::Set(d, 1);
  for (std::size_t i = 0; i < n; i += hn::Lanes(d)) {
    const auto first = upper_bits(words + i);
    const auto second = upper_bits(words + i + hn::Lanes(Words()));
    hn::StoreU(hn::ConcatOdd(d, second, first), d, out + i);
    least = hn::Min(least, hn::ConcatEven(d, second, first));
  }
  return hn::AllFalse(d, hn::Eq(least, hn::Zero(d)));
}

template <unsigned... Index>
DrawKernels make_draw_kernels(std::integer_sequence<unsigned, Index...> /*counts*/) {
  static constexpr std::array by_count{&throw_digits<Index + 1>...};
  return {draw_words, draw_faces,
          [](Streams& streams, const Throw& dice, bool adds, std::int16_t* out, std::size_t n) {
            by_count[dice.from_each_draw - 1](streams, dice, adds,
                                              reinterpret_cast<std::uint16_t*>(out), n);
          },
          roll_with_sides};
}

}  // namespace

const DrawKernels* target_draw_kernels() {
  static const DrawKernels kernels =
      make_draw_kernels(std::make_integer_sequence<unsigned, most_digits>());
  return &kernels;
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_draw_kernels);

const DrawKernels& draw_kernels() { return *HWY_DYNAMIC_DISPATCH(target_draw_kernels)(); }

}  // namespace kybos::sample
#endif
