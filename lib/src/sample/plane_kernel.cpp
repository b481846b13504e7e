// Highway includes this file once for each target.

#include "sample/plane_kernel.hpp"

#include <algorithm>
#include <array>

#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/plane_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/generator.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

constexpr Draws d;
constexpr Tag<std::int16_t> counts;
constexpr int dice_in_word = 16;
constexpr int words_in_byte = 31;  // So many counts of 8 bits fit a byte.

// Calls f(p) for each vector of a step.
template <typename Function>
HWY_INLINE void in_step(Function f) {
#pragma GCC unroll 4
  for (std::size_t p = 0; p < parts; ++p) f(p);
}

HWY_INLINE Step step_of(std::uint16_t value) {
  Step step;
  step.fill(hn::Set(d, value));
  return step;
}

// Adds to each byte the bits that are set in that byte of the word.
HWY_INLINE Draw plus_bits(Draw sums, Draw word) {
#if HWY_TARGET == HWY_WASM
  return hn::Add(sums, Draw{wasm_i8x16_popcnt(word.raw)});
#else
  return hn::Add(sums, hn::BitCast(d, hn::PopulationCount(hn::BitCast(bytes, word))));
#endif
}

HWY_INLINE void add_bytes(const Step& sums, std::int16_t* out) {
  in_step([&](std::size_t p) HWY_ATTR {
    const Draw both = hn::Add(hn::And(sums[p], hn::Set(d, 255)), hn::ShiftRight<8>(sums[p]));
    store(hn::Add(load(out, p), hn::BitCast(counts, both)), out, p);
  });
}

// A word with a bit for each die, up to 16.
HWY_INLINE Draw bits_for(Vector<std::int16_t> dice) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> ones{0, 1, 3, 7, 15, 31, 63, 127, 255};
  const Draw in_word = hn::BitCast(d, hn::Min(dice, hn::Set(counts, dice_in_word)));
  const Draw low = hn::Min(in_word, hn::Set(d, 8));
  const Draw both = hn::Or(low, hn::ShiftLeft<8>(hn::Sub(in_word, low)));
  return hn::BitCast(d, shuffled(hn::LoadDup128(bytes, ones.data()), hn::BitCast(bytes, both)));
}

HWY_INLINE bool has_any(const Step& step) {
  Draw any = step[0];
  for (std::size_t p = 1; p < parts; ++p) any = hn::Or(any, step[p]);
  return !hn::AllTrue(d, hn::Eq(any, hn::Zero(d)));
}

// The dice of a word that are below the share, and those that match its digits.
struct Verdicts {
  Step hit;
  Step in_doubt;
};

// It starts at the last digit, since an earlier one overrules it. A random bit that is set stands
// for the digit 0.
HWY_INLINE Verdicts roll_word(Generator& generator, Planes planes) {
  Verdicts word{step_of(0), step_of(0xffff)};
  for (unsigned plane = 0; plane < planes.count; ++plane) {
    const Step zeros = generator.next();
    if ((planes.digits >> plane & 1U) != 0) {
      in_step([&](std::size_t p) HWY_ATTR {
        word.hit[p] = hn::Or(zeros[p], word.hit[p]);
        word.in_doubt[p] = hn::AndNot(zeros[p], word.in_doubt[p]);
      });
    } else {
      in_step([&](std::size_t p) HWY_ATTR {
        word.hit[p] = hn::And(zeros[p], word.hit[p]);
        word.in_doubt[p] = hn::And(zeros[p], word.in_doubt[p]);
      });
    }
  }
  return word;
}

template <bool AreLast>
bool roll_in_steps(Streams& streams, Planes planes, int fewest, std::int16_t* in_doubt,
                   std::int16_t* hits, std::size_t n) {
  Generator generator(streams);
  const int whole_words = fewest / dice_in_word;
  bool any_in_doubt = false;
  for (std::size_t i = 0; i < n; i += step_draws) {
    Step left;  // Beyond the whole words
    in_step([&](std::size_t p) HWY_ATTR {
      left[p] = hn::Sub(hn::BitCast(d, load(in_doubt + i, p)),
                        hn::Set(d, static_cast<std::uint16_t>(whole_words * dice_in_word)));
      store(hn::Zero(counts), in_doubt + i, p);
    });
    for (int whole = whole_words; whole > 0 || has_any(left);) {
      Verdicts sums{step_of(0), step_of(0)};
      const auto add_word = [&](auto of_lane) HWY_ATTR {
        const Verdicts word = roll_word(generator, planes);
        in_step([&](std::size_t p) HWY_ATTR {
          sums.hit[p] = plus_bits(sums.hit[p], of_lane(word.hit[p], p));
          if (!AreLast)
            sums.in_doubt[p] = plus_bits(sums.in_doubt[p], of_lane(word.in_doubt[p], p));
        });
      };
      int room = words_in_byte;
      for (; room > 0 && whole > 0; --room, --whole)
        add_word([](Draw word, std::size_t /*p*/) HWY_ATTR { return word; });
      for (; room > 0 && has_any(left); --room) {
        add_word([&](Draw word, std::size_t p)
                     HWY_ATTR { return hn::And(word, bits_for(hn::BitCast(counts, left[p]))); });
        in_step([&](std::size_t p)
                    HWY_ATTR { left[p] = hn::SaturatedSub(left[p], hn::Set(d, dice_in_word)); });
      }
      add_bytes(sums.hit, hits + i);
      if (AreLast) continue;
      add_bytes(sums.in_doubt, in_doubt + i);
      any_in_doubt |= has_any(sums.in_doubt);
    }
  }
  return any_in_doubt;
}

}  // namespace

bool target_planes(Streams& streams, Planes planes, std::int16_t fewest, std::int16_t* in_doubt,
                   std::int16_t* hits, std::size_t n) {
  return (planes.are_last ? roll_in_steps<true> : roll_in_steps<false>)(streams, planes, fewest,
                                                                        in_doubt, hits, n);
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_planes);

bool roll_planes(Streams& streams, Planes planes, std::int16_t fewest, std::int16_t* in_doubt,
                 std::int16_t* hits, std::size_t n) {
  return HWY_DYNAMIC_DISPATCH(target_planes)(streams, planes, fewest, in_doubt, hits, n);
}

}  // namespace kybos::sample
#endif
