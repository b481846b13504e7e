// The streams in vectors. Highway includes this once for each target, so its guard toggles.

#if defined(KYBOS_GENERATOR) == defined(HWY_TARGET_TOGGLE)
#ifdef KYBOS_GENERATOR
#undef KYBOS_GENERATOR
#else
#define KYBOS_GENERATOR
#endif

#include <hwy/highway.h>

#include <array>

#include "sample/lane_helpers.hpp"
#include "sample/streams.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {

using Words = hn::CappedTag<std::uint64_t, Streams::lanes>;
using Draws = hn::Repartition<std::uint16_t, Words>;
using Draw = hn::Vec<Draws>;

// One step of the streams is 32 draws, held in this many vectors.
inline constexpr std::size_t step_draws = 4 * Streams::lanes;
inline constexpr std::size_t part_draws = hn::MaxLanes(Draws());
inline constexpr std::size_t parts = step_draws / part_draws;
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
    for (std::size_t p = 0; p < parts; ++p) step[p] = advance(p);
    counter_ = hn::Add(counter_, one_);
    return step;
  }

 private:
  HWY_INLINE Draw advance(std::size_t p) {
    const auto output = hn::Add(hn::Add(a_[p], counter_), b_[p]);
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
    return hn::TableLookupBytes(words,
                                hn::BitCast(Words(), hn::LoadDup128(bytes, rotation.data())));
#endif
  }

  std::array<hn::Vec<Words>, parts> a_, b_, c_;
  hn::Vec<Words> one_ = opaque(hn::Set(Words(), 1));
  hn::Vec<Words> counter_;
  Streams& streams_;
};

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
