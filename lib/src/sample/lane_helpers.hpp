// What the kernels on columns share. Highway includes this once for each target, so its guard
// toggles.

#if defined(KYBOS_LANE_HELPERS) == defined(HWY_TARGET_TOGGLE)
#ifdef KYBOS_LANE_HELPERS
#undef KYBOS_LANE_HELPERS
#else
#define KYBOS_LANE_HELPERS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "base/arithmetic.hpp"
#include "sample/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Tag = hn::CappedTag<T, 64 / sizeof(T)>;
template <typename T>
using Vector = hn::Vec<Tag<T>>;
template <typename T>
inline constexpr std::size_t lanes_in_vector = hn::MaxLanes(Tag<T>());

// A few neighbouring vectors are worked on together, so that they share the cost of a loop.
template <typename T>
inline constexpr std::size_t vectors_in_tile =
    HWY_TARGET == HWY_EMU128 ? 1 : std::min<std::size_t>(4, lane_multiple / lanes_in_vector<T>);
template <typename T>
inline constexpr std::size_t lanes_in_tile = vectors_in_tile<T>* lanes_in_vector<T>;

template <typename T>
HWY_INLINE Vector<T> load(const T* tile, std::size_t vector = 0) {
  return hn::Load(Tag<T>(), tile + vector * lanes_in_vector<T>);
}
template <typename T>
HWY_INLINE void store(Vector<T> lanes, T* tile, std::size_t vector = 0) {
  hn::Store(lanes, Tag<T>(), tile + vector * lanes_in_vector<T>);
}

// Calls f(k) for each vector of a tile.
template <typename T, typename Function>
HWY_INLINE void in_tile(Function f) {
#pragma GCC unroll 4
  for (std::size_t k = 0; k < vectors_in_tile<T>; ++k) f(k);
}

// Reads a column or a constant alike, so that a kernel needs no version for each. A constant is one
// tile in memory, which every index is masked down to.
template <typename T>
struct Reader {
  const T* lanes;
  std::size_t mask = ~std::size_t{0};

  [[nodiscard]] HWY_INLINE const T* at(std::size_t i) const { return lanes + (i & mask); }
  [[nodiscard]] HWY_INLINE Vector<T> vector(std::size_t i, std::size_t k) const {
    return load(at(i), k);
  }
};

// Reads a constant from a register.
template <typename T>
struct Constant {
  Vector<T> lanes;

  [[nodiscard]] HWY_INLINE Vector<T> vector(std::size_t /*i*/, std::size_t /*k*/) const {
    return lanes;
  }
};

// Makes the readers of one call of a kernel, and holds their constants.
template <typename T>
class Readers {
 public:
  HWY_INLINE Reader<T> operator()(Operand<T> operand) {
    if (operand.lanes != nullptr) return {operand.lanes};
    T* const constant = constants_.data() + lanes_in_tile<T> * used_++;
    in_tile<T>([&](std::size_t k)
                   HWY_ATTR { store(hn::Set(Tag<T>(), operand.constant), constant, k); });
    return {constant, 0};
  }

 private:
  alignas(64) std::array<T, 4 * lanes_in_tile<T>> constants_;
  std::size_t used_ = 0;
};

// Calls with(reader). The narrowest lanes are limited by their loads, and so are worth a second
// version of a kernel.
template <typename T, typename With>
HWY_INLINE void with_reader_of(Operand<T> operand, With with) {
  if constexpr (sizeof(T) == 2) {
    if (operand.lanes == nullptr) return with(Constant<T>{hn::Set(Tag<T>(), operand.constant)});
    with(Reader<T>{operand.lanes});
  } else {
    Readers<T> read;
    with(read(operand));
  }
}

// out = f(readers...), lane by lane.
template <typename T, typename Function, typename... Columns>
HWY_INLINE void fill_from(T* out, std::size_t n, Function f, Columns... readers) {
  for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
#pragma GCC unroll 4
    for (std::size_t k = 0; k < vectors_in_tile<T>; ++k)
      store(f(readers.vector(i, k)...), out + i, k);
  }
}

// out = f(out, others...), lane by lane.
template <typename T, typename Function, typename... Columns>
HWY_INLINE void update(T* out, std::size_t n, Function f, Columns... others) {
  fill_from(out, n, f, Reader<T>{out}, Reader<T>{others}...);
}

template <typename T>
HWY_INLINE Vector<T> clamped(Vector<T> lanes, Band<T> band) {
  return hn::Min(hn::Max(lanes, hn::Set(Tag<T>(), band.low)), hn::Set(Tag<T>(), band.high));
}

// Tells the lanes in a band with one comparison, by moving the band to the bottom of T.
template <typename T>
class Inside {
 public:
  HWY_INLINE explicit Inside(Band<T> band)
      : shift_(hn::Set(Tag<T>(), static_cast<T>(gap(absent<T>, band.low)))),
        end_(hn::Set(Tag<T>(),
                     static_cast<T>(advance(
                         absent<T>, band.low > band.high ? 0 : gap(band.low, band.high) + 1)))) {}

  HWY_INLINE auto operator()(Vector<T> lanes) const { return hn::Lt(hn::Sub(lanes, shift_), end_); }

 private:
  Vector<T> shift_;
  Vector<T> end_;
};

// Either way it is one instruction: AVX-512 can add under a mask, and elsewhere a mask is -1.
template <typename T>
HWY_INLINE Vector<T> plus_one_where(hn::Mask<Tag<T>> mask, Vector<T> counts) {
  if constexpr (HWY_TARGET <= HWY_AVX3)
    return hn::IfThenElse(mask, hn::Add(counts, hn::Set(Tag<T>(), 1)), counts);
  return hn::Sub(counts, hn::VecFromMask(Tag<T>(), mask));
}

using Bytes = Vector<std::uint8_t>;
inline constexpr Tag<std::uint8_t> bytes;

// Each place is below 16, and each 16 bytes of the table are the same.
// In WebAssembly, Highway would look up one byte at a time.
HWY_INLINE Bytes shuffled(Bytes table, Bytes places) {
#if HWY_TARGET == HWY_WASM
  return Bytes{wasm_i8x16_swizzle(table.raw, places.raw)};
#else
  return hn::TableLookupBytes(table, places);
#endif
}

// The tables of a family of kernels, from the class that has them for this target.
template <template <typename> typename Kernels, template <typename> typename Lanes>
inline constexpr ForEachLane<Kernels> kernels_in{
    Lanes<std::int16_t>::kernels, Lanes<std::int32_t>::kernels, Lanes<std::int64_t>::kernels};

template <typename T>
HWY_INLINE T sum_of_lanes(Vector<T> vector) {
  return hn::GetLane(hn::SumOfLanes(Tag<T>(), vector));
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
