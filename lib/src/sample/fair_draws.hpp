// Makes draws fair, by rejecting those that would favour some faces. See Digits for the rule.
// Highway includes this once for each target, so its guard toggles.

#if defined(KYBOS_FAIR_DRAWS) == defined(HWY_TARGET_TOGGLE)
#ifdef KYBOS_FAIR_DRAWS
#undef KYBOS_FAIR_DRAWS
#else
#define KYBOS_FAIR_DRAWS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sample/draw_kernels.hpp"
#include "sample/generator.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {

inline constexpr Draws d;

HWY_INLINE Draw all(unsigned value) { return hn::Set(d, static_cast<std::uint16_t>(value)); }

// Two steps of the streams give a draw to each of lane_multiple lanes.
using Row = std::array<Draw, 2 * parts>;

// Calls f(k) for each vector of a row.
template <typename Function>
HWY_INLINE void in_row(Function f) {
#pragma GCC unroll 8
  for (std::size_t k = 0; k < 2 * parts; ++k) f(k);
}

HWY_INLINE Row raw_row(Generator& generator) {
  const Step first = generator.next();
  const Step second = generator.next();
  Row row;
  in_row([&](std::size_t k) HWY_ATTR { row[k] = k < parts ? first[k] : second[k - parts]; });
  return row;
}

HWY_INLINE Row row_at(const std::uint16_t* lanes) {
  Row row;
  in_row([&](std::size_t k) HWY_ATTR { row[k] = hn::Load(d, lanes + k * part_draws); });
  return row;
}

HWY_INLINE void store_row(const Row& row, std::uint16_t* lanes) {
  in_row([&](std::size_t k) HWY_ATTR { hn::Store(row[k], d, lanes + k * part_draws); });
}

// A rejected draw is replaced from the rows that follow.
HWY_NOINLINE inline void draw_singly(Streams& streams, unsigned ways,
                                     std::span<std::uint16_t> out) {
  Generator generator(streams);
  const Draw times = all(ways);
  const Draw threshold = all(65536 % ways);
  const auto is_fair = [&](const Row& row) HWY_ATTR {
    Draw least = threshold;
    in_row([&](std::size_t k) HWY_ATTR { least = hn::Min(least, hn::Mul(row[k], times)); });
    return hn::AllTrue(d, hn::Eq(least, threshold));
  };
  for (std::size_t i = 0; i < out.size(); i += lane_multiple) {
    Row row = raw_row(generator);
    while (HWY_UNLIKELY(!is_fair(row))) {
      const Row again = raw_row(generator);
      in_row([&](std::size_t k) HWY_ATTR {
        row[k] = hn::IfThenElse(hn::Lt(hn::Mul(row[k], times), threshold), again[k], row[k]);
      });
    }
    store_row(row, &out[i]);
  }
}

using SignedDraw = Vector<std::int16_t>;
inline constexpr Tag<std::int16_t> signs;

// Moves a draw to where signed lanes keep its order, or back again.
template <typename Tag, typename Lanes>
HWY_INLINE hn::Vec<Tag> with_top_bit_turned(Tag to, Lanes lanes) {
  return hn::BitCast(to, hn::Xor(hn::BitCast(d, lanes), all(0x8000)));
}

// Multiplies a fraction of 32 bits by the ways. It gives the upper half of what is left, for signed
// lanes, and rounds `high` up if the lower half carries into the whole part. Then `high` by itself
// has the same whole part.
HWY_INLINE SignedDraw take_draw(Draw& high, Draw low, Draw ways) {
  const SignedDraw before = with_top_bit_turned(signs, hn::Mul(high, ways));
  const SignedDraw after = hn::Add(before, hn::BitCast(signs, hn::MulHigh(low, ways)));
  high = plus_one_where<std::uint16_t>(hn::RebindMask(d, hn::Lt(after, before)), high);
  return after;
}

// What is left of the fractions of a row, which decides whether they are rejected.
struct Remainders {
  std::array<SignedDraw, parts> high;
  Step low_before_last;  // It must still be multiplied by the ways
};

// The two steps of a row are the halves of one fraction, which gives two draws.
HWY_INLINE Remainders draw_pair(Generator& generator, Draw ways, std::uint16_t* out) {
  const Row row = raw_row(generator);
  Remainders left;
#pragma GCC unroll 4
  for (std::size_t p = 0; p < parts; ++p) {
    Draw first = row[p];
    Draw second = with_top_bit_turned(d, take_draw(first, row[parts + p], ways));
    left.low_before_last[p] = hn::Mul(row[parts + p], ways);
    left.high[p] = take_draw(second, left.low_before_last[p], ways);
    store(first, out, p);
    store(second, out, parts + p);
  }
  return left;
}

// Replaces the rejected pairs of a row from the rows that follow.
HWY_NOINLINE inline void replace_rejected_pairs(Streams& streams, unsigned ways, unsigned threshold,
                                                const Remainders& first, std::uint16_t* out) {
  const auto is_rejected = [&](const Remainders& left, std::size_t p) HWY_ATTR {
    const Draw high = with_top_bit_turned(d, left.high[p]);
    const auto is_low = hn::Lt(hn::Mul(left.low_before_last[p], all(ways)), all(threshold));
    return hn::Or(hn::Lt(high, all(threshold >> 16U)),
                  hn::And(hn::Eq(high, all(threshold >> 16U)), is_low));
  };
  std::array<hn::Mask<Draws>, parts> rejected;
  for (std::size_t p = 0; p < parts; ++p) rejected[p] = is_rejected(first, p);
  Generator generator(streams);
  while (true) {
    auto any = rejected[0];
    for (std::size_t p = 1; p < parts; ++p) any = hn::Or(any, rejected[p]);
    if (hn::AllFalse(d, any)) return;
    alignas(64) std::array<std::uint16_t, lane_multiple> again;
    const Remainders left = draw_pair(generator, all(ways), again.data());
    in_row([&](std::size_t k) HWY_ATTR {
      store(hn::IfThenElse(rejected[k % parts], load(again.data(), k), load(out, k)), out, k);
    });
    for (std::size_t p = 0; p < parts; ++p)
      rejected[p] = hn::And(rejected[p], is_rejected(left, p));
  }
}

// Draws rows until one may have a rejected pair. Returns that row, or else `end`.
HWY_NOINLINE inline std::uint16_t* draw_fair_pairs(Streams& streams, unsigned ways,
                                                   unsigned threshold, std::uint16_t* out,
                                                   const std::uint16_t* end, Remainders& left) {
  Generator generator(streams);
  const Draw times = all(ways);
  const SignedDraw surely_fair = with_top_bit_turned(signs, all((threshold >> 16U) + 1));
  for (; out < end; out += lane_multiple) {
    const Remainders own = draw_pair(generator, times, out);
    SignedDraw least = own.high[0];
    for (std::size_t p = 1; p < parts; ++p) least = hn::Min(least, own.high[p]);
    if (HWY_LIKELY(hn::AllFalse(signs, hn::Lt(least, surely_fair)))) continue;
    left = own;
    break;
  }
  return out;
}

inline void draw_in_pairs(Streams& streams, unsigned ways, std::span<std::uint16_t> out) {
  const unsigned threshold = (0U - ways * ways) % (ways * ways);
  const std::uint16_t* const end = out.data() + out.size();
  Remainders left;
  for (std::uint16_t* row = out.data(); row < end; row += lane_multiple) {
    row = draw_fair_pairs(streams, ways, threshold, row, end, left);
    if (row == end) return;
    replace_rejected_pairs(streams, ways, threshold, left, row);
  }
}

// Hands out so many rows of fair draws.
class FairDraws {
 public:
  HWY_INLINE FairDraws(Streams& streams, Digits digits, std::size_t rows)
      : streams_(streams), digits_(digits), to_make_(rows * lane_multiple) {}

  HWY_INLINE Row next() {
    if (HWY_UNLIKELY(used_ == buffered)) {
      const std::span fresh(draws_.data(), std::min(buffered, to_make_));
      (digits_.is_paired ? draw_in_pairs : draw_singly)(streams_, digits_.ways(), fresh);
      to_make_ -= fresh.size();
      used_ = 0;
    }
    return row_at(&draws_[std::exchange(used_, used_ + lane_multiple)]);
  }

 private:
  static constexpr std::size_t buffered = 2048;

  alignas(64) std::array<std::uint16_t, buffered> draws_;
  Streams& streams_;
  Digits digits_;
  std::size_t to_make_;
  std::size_t used_ = buffered;
};

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
