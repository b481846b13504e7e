// Kernels that roll dice. Highway includes this file once for each target.

#include <array>
#include <utility>

#include "sample/kernels.hpp"
#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/draw_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

using Words = hn::CappedTag<std::uint64_t, Streams::lanes>;
using Draws = hn::Repartition<std::uint16_t, Words>;
using Draw = hn::Vec<Draws>;

// One step of the streams is 32 draws, held in this many vectors.
constexpr std::size_t step_draws = 4 * Streams::lanes;
constexpr std::size_t part_draws = hn::MaxLanes(Draws());
constexpr std::size_t parts = step_draws / part_draws;
using Step = std::array<Draw, parts>;

// Hides a value from Clang in WebAssembly. It would otherwise make a multiplication of a shift and
// an addition, and move constants into loops, and browsers are slow at both.
template <typename Vector>
HWY_INLINE Vector opaque(Vector vector) {
#if HWY_ARCH_WASM
  asm("" : "+r"(vector.raw));
#endif
  return vector;
}

// The streams, held in registers while it lives.
class Generator {
 public:
  HWY_INLINE explicit Generator(Streams& streams)
      : counter_(hn::Set(Words(), streams.counter)), streams_(streams) {
    for (std::size_t p = 0; p < parts; ++p) {
      a_[p] = hn::LoadU(Words(), &streams.a[p * part_draws / 4]);
      b_[p] = hn::LoadU(Words(), &streams.b[p * part_draws / 4]);
      c_[p] = hn::LoadU(Words(), &streams.c[p * part_draws / 4]);
    }
  }
  HWY_INLINE ~Generator() {
    streams_.counter = hn::GetLane(counter_);
    for (std::size_t p = 0; p < parts; ++p) {
      hn::StoreU(a_[p], Words(), &streams_.a[p * part_draws / 4]);
      hn::StoreU(b_[p], Words(), &streams_.b[p * part_draws / 4]);
      hn::StoreU(c_[p], Words(), &streams_.c[p * part_draws / 4]);
    }
  }
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  HWY_INLINE Step next() {
    Step step;
    for (std::size_t p = 0; p < parts; ++p) step[p] = advance(p, counter_);
    counter_ = hn::Add(counter_, one_);
    return step;
  }

  // Calls take(part, draw) for so many steps. A browser has too few registers for all the parts,
  // so there it finishes one before it starts the next.
  template <typename Take>
  HWY_INLINE void take_steps(unsigned steps, Take take) {
    constexpr std::size_t together = HWY_ARCH_WASM ? 1 : parts;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < parts; first += together) {
      auto counter = counter_;
      for (unsigned i = 0; i < steps; ++i) {
        for (std::size_t p = first; p < first + together; ++p) take(p, advance(p, counter));
        counter = hn::Add(counter, one_);
      }
    }
    counter_ = hn::Add(counter_, hn::Set(Words(), steps));
  }

 private:
  HWY_INLINE Draw advance(std::size_t p, hn::Vec<Words> counter) {
    const auto output = hn::Add(hn::Add(a_[p], counter), b_[p]);
    a_[p] = hn::Xor(b_[p], hn::ShiftRight<11>(b_[p]));
    b_[p] = hn::Add(c_[p], opaque(hn::ShiftLeft<3>(c_[p])));
    c_[p] = hn::Add(rotated(c_[p]), output);
    return hn::BitCast(Draws(), output);
  }

  // Rotating left by 24 bits moves whole bytes, so it is one shuffle. But in WebAssembly, Highway
  // shuffles one byte at a time.
  static HWY_INLINE hn::Vec<Words> rotated(hn::Vec<Words> words) {
#if HWY_ARCH_WASM
    return hn::Or(hn::ShiftLeft<24>(words), hn::ShiftRight<40>(words));
#else
    alignas(16) static constexpr std::array<std::uint8_t, 16> rotation{
        5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12};
    const hn::Repartition<std::uint8_t, Words> bytes;
    return hn::TableLookupBytes(words,
                                hn::BitCast(Words(), hn::LoadDup128(bytes, rotation.data())));
#endif
  }

  std::array<hn::Vec<Words>, parts> a_, b_, c_;
  hn::Vec<Words> one_ = opaque(hn::Set(Words(), 1));
  hn::Vec<Words> counter_;
  Streams& streams_;
};

// The constants of a Digits whose count is known at compile time.
template <unsigned Count>
struct Radix {
  std::array<Draw, Count> powers;  // sides, sides^2, ...
  Draw threshold;
  Draw low_byte = opaque(hn::Set(Draws(), 255));

  HWY_INLINE explicit Radix(unsigned sides) {
    unsigned power = 1;
    for (Draw& entry : powers) entry = hn::Set(Draws(), static_cast<std::uint16_t>(power *= sides));
    threshold = hn::Set(Draws(), static_cast<std::uint16_t>(65536 % power));
  }
  [[nodiscard]] HWY_INLINE Draw remainder(Draw x) const { return hn::Mul(x, powers.back()); }
  [[nodiscard]] HWY_INLINE auto rejects(Draw x) const { return hn::Lt(remainder(x), threshold); }

  // One step, with each rejected draw replaced from the steps that follow.
  HWY_INLINE Step accepted(Generator& generator) const {
    Step step = generator.next();
    while (true) {
      Draw least = remainder(step[0]);
      for (std::size_t p = 1; p < parts; ++p) least = hn::Min(least, remainder(step[p]));
      if (HWY_LIKELY(hn::AllFalse(Draws(), hn::Lt(least, threshold)))) return step;
      const Step again = generator.next();
      for (std::size_t p = 0; p < parts; ++p)
        step[p] = hn::IfThenElse(rejects(step[p]), again[p], step[p]);
    }
  }
};

void draw_words(Streams& streams, std::uint64_t* out, std::size_t count) {
  Generator generator(streams);
  for (std::size_t i = 0; i < count; i += Streams::lanes) {
    const Step step = generator.next();
    for (std::size_t p = 0; p < parts; ++p)
      hn::StoreU(hn::BitCast(Words(), step[p]), Words(), out + i + p * part_draws / 4);
  }
}

template <unsigned Count>
void draw_each(Streams& streams, unsigned sides, std::uint16_t first,
               std::uint16_t* HWY_RESTRICT out, std::size_t n) {
  Generator generator(streams);
  const Radix<Count> radix(sides);
  const Draw offset = hn::Set(Draws(), first);
  for (std::size_t i = 0; i < n;) {
    Step step = radix.accepted(generator);
    for (unsigned digit = 0; digit < Count; ++digit, i += step_draws) {
      for (std::size_t p = 0; p < parts; ++p) {
        hn::Store(hn::Add(hn::MulHigh(step[p], radix.powers[0]), offset), Draws(),
                  out + i + p * part_draws);
        step[p] = hn::Mul(step[p], radix.powers[0]);
      }
    }
  }
}

// Adds up dice without taking them apart. If q(i) is the number that the first i of k digits form,
// the digits sum to q(k) - (sides - 1) * (q(1) + ... + q(k-1)): one multiplication for each die.
template <unsigned Count>
struct DigitSum {
  Draw wholes;
  Draw prefixes;
  HWY_INLINE void add(Draw x, const Radix<Count>& radix) {
    if constexpr (HWY_ARCH_WASM && Count > 2) return add_by_remainders(x, radix);
    for (unsigned i = 0; i + 1 < Count; ++i)
      prefixes = hn::Add(prefixes, hn::MulHigh(x, radix.powers[i]));
    wholes = hn::Add(wholes, hn::MulHigh(x, radix.powers.back()));
  }

  // WebAssembly is slow to give the upper half of a product. But if r(i) is the lower half of x
  // times sides^i, then 65536 times digit i is sides * r(i-1) - r(i). Taking only the upper bytes
  // of the r's leaves the sum short by less than k * sides / 256, and rounding up mends that: with
  // three digits or more, a die has at most 40 sides.
  HWY_INLINE void add_by_remainders(Draw x, const Radix<Count>& radix) {
    Draw before = hn::ShiftRight<8>(x);  // r(0) + ... + r(k-1)
    for (unsigned i = 0; i + 1 < Count; ++i)
      before = hn::Add(before, hn::ShiftRight<8>(hn::Mul(x, radix.powers[i])));
    const Draw last = hn::ShiftRight<8>(hn::Mul(x, radix.powers.back()));
    const Draw after = hn::Add(hn::Sub(before, hn::ShiftRight<8>(x)), last);  // r(1) + ... + r(k)
    const Draw short_sum = hn::Sub(hn::Mul(before, radix.powers[0]), after);
    wholes = hn::Add(wholes, hn::ShiftRight<8>(hn::Add(short_sum, radix.low_byte)));
  }
};

// A rejected draw is set to 0, which adds nothing, and the lane makes it up at the end. This keeps
// the main loop free of branches.
template <unsigned Count>
HWY_INLINE void add_draws(Generator& generator, const Radix<Count>& radix, unsigned draws,
                          std::array<DigitSum<Count>, parts>& sums) {
  const Draws d;
  Step owed;
  owed.fill(hn::Zero(d));
  generator.take_steps(draws, [&](std::size_t p, Draw x) HWY_ATTR {
    const auto rejected = radix.rejects(x);
    sums[p].add(hn::IfThenZeroElse(rejected, x), radix);
    owed[p] = plus_one_where<std::uint16_t>(rejected, owed[p]);
  });
  while (true) {
    Draw any = owed[0];
    for (std::size_t p = 1; p < parts; ++p) any = hn::Or(any, owed[p]);
    if (hn::AllTrue(d, hn::Eq(any, hn::Zero(d)))) return;
    const Step step = generator.next();
    for (std::size_t p = 0; p < parts; ++p) {
      const auto unwanted = hn::Or(hn::Eq(owed[p], hn::Zero(d)), radix.rejects(step[p]));
      sums[p].add(hn::IfThenZeroElse(unwanted, step[p]), radix);
      owed[p] = hn::Sub(owed[p], hn::IfThenZeroElse(unwanted, hn::Set(d, 1)));
    }
  }
}

template <unsigned Count>
void draw_sum(Streams& streams, unsigned sides, unsigned draws, std::uint16_t first, bool adds,
              std::uint16_t* HWY_RESTRICT out, std::size_t n) {
  const Draws d;
  Generator generator(streams);
  const Radix<Count> radix(sides);
  const Draw top_digit = hn::Set(d, static_cast<std::uint16_t>(sides - 1));
  const auto write = [&](const DigitSum<Count>& sum, std::uint16_t* at) HWY_ATTR {
    const Draw start = adds ? hn::Add(hn::Load(d, at), hn::Set(d, first)) : hn::Set(d, first);
    hn::Store(hn::Sub(hn::Add(start, sum.wholes), hn::Mul(sum.prefixes, top_digit)), d, at);
  };
  // In a loop of its own, the one draw finds room in the registers for all that it needs.
  if (draws == 1) {
    for (std::size_t i = 0; i < n; i += step_draws) {
      const Step step = radix.accepted(generator);
      for (std::size_t p = 0; p < parts; ++p) {
        DigitSum<Count> sum{hn::Zero(d), hn::Zero(d)};
        sum.add(step[p], radix);
        write(sum, out + i + p * part_draws);
      }
    }
    return;
  }
  for (std::size_t i = 0; i < n; i += step_draws) {
    std::array<DigitSum<Count>, parts> sums;
    for (auto& sum : sums) sum = {hn::Zero(d), hn::Zero(d)};
    add_draws(generator, radix, draws, sums);
    for (std::size_t p = 0; p < parts; ++p) write(sums[p], out + i + p * part_draws);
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
  static constexpr std::array each{&draw_each<Index + 1>...};
  static constexpr std::array sum{&draw_sum<Index + 1>...};
  return {
      draw_words, draw_faces,
      [](Streams& streams, Digits digits, std::int16_t first, std::int16_t* out, std::size_t n) {
        each[digits.count - 1](streams, digits.sides, first, reinterpret_cast<std::uint16_t*>(out),
                               n);
      },
      [](Streams& streams, Digits digits, unsigned draws, std::int16_t first, bool adds,
         std::int16_t* out, std::size_t n) {
        sum[digits.count - 1](streams, digits.sides, draws, first, adds,
                              reinterpret_cast<std::uint16_t*>(out), n);
      }};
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
