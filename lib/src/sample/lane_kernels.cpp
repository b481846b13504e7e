// Kernels that compute on columns. Highway includes this file once for each target.

#include <array>
#include <bit>
#include <tuple>

#include "sample/kernels.hpp"
#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/lane_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

using syntax::Operation;

// The places of the bits that are set in each byte.
using SetBits = std::array<std::uint16_t, 8>;
alignas(64) constexpr std::array<SetBits, 256> set_bits = [] {
  std::array<SetBits, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned bits = byte, found = 0; bits != 0; bits &= bits - 1)
      table[byte][found++] = static_cast<std::uint16_t>(std::countr_zero(bits));
  }
  return table;
}();

template <typename T>
struct Lanes {
  using D = Tag<T>;
  using V = hn::Vec<D>;
  static constexpr D d{};
  static constexpr std::size_t width = lanes_in_vector<T>;

  HWY_INLINE static V all(T value) { return hn::Set(d, value); }
  HWY_INLINE static V one_if(hn::Mask<D> mask) { return hn::IfThenElseZero(mask, all(1)); }
  HWY_INLINE static V one_unless(hn::Mask<D> mask) { return hn::IfThenZeroElse(mask, all(1)); }
  HWY_INLINE static auto is_zero(V v) { return hn::Eq(v, all(0)); }

  static void subtract(T* a, const T* b, std::size_t n) {
    update(
        a, n, [](V x, V y) HWY_ATTR { return hn::Sub(x, y); }, b);
  }

  static void multiply(T* out, Reader<T> a, Reader<T> b, std::size_t n) {
    if constexpr (sizeof(T) == 8) {
      for (std::size_t i = 0; i < n; ++i)
        out[i] = static_cast<T>(static_cast<std::uint64_t>(*a.at(i)) *
                                static_cast<std::uint64_t>(*b.at(i)));
    } else {
      fill_from(
          out, n, [](V x, V y) HWY_ATTR { return hn::Mul(x, y); }, a, b);
    }
  }

  // A double holds 32-bit integers so finely that rounding the quotient never crosses an integer.
  // Highway has no vectors of doubles in WebAssembly.
  static void divide(Operation operation, T* out, Reader<T> a, Reader<T> b, std::size_t n) {
    if constexpr (sizeof(T) == 8 || (sizeof(T) == 4 && !HWY_HAVE_FLOAT64)) {
      for (std::size_t i = 0; i < n; ++i)
        out[i] = static_cast<T>(value_of(operation, *a.at(i), *b.at(i)));
    } else {
      const hn::CappedTag<std::conditional_t<sizeof(T) == 2, float, double>, 8> reals;
      const hn::Rebind<std::int32_t, decltype(reals)> integers;
      const hn::Rebind<T, decltype(reals)> narrow;
      for (std::size_t i = 0; i < n; i += hn::Lanes(reals)) {
        const auto to_real = [&](const T* at) HWY_ATTR {
          if constexpr (sizeof(T) == 2)
            return hn::ConvertTo(reals, hn::PromoteTo(integers, hn::Load(narrow, at)));
          else
            return hn::PromoteTo(reals, hn::Load(narrow, at));
        };
        const auto x = to_real(a.at(i));
        const auto y = to_real(b.at(i));
        const auto quotient = hn::Div(x, y);
        auto whole = operation == Operation::divide_up ? hn::Ceil(quotient) : hn::Floor(quotient);
        if (operation == Operation::remainder) whole = hn::Sub(x, hn::Mul(whole, y));
        if constexpr (sizeof(T) == 2)
          hn::Store(hn::DemoteTo(narrow, hn::ConvertTo(integers, whole)), narrow, out + i);
        else
          hn::Store(hn::DemoteTo(narrow, whole), narrow, out + i);
      }
    }
  }

  // Calls with(f, is_turned) for a test, where f gives the lanes in which it holds, or else those
  // in which it does not.
  template <typename With>
  HWY_INLINE static void with_test(Operation test, With with) {
    const auto is = [&](Operation one, Operation other) { return test == one || test == other; };
    if (is(Operation::less, Operation::greater_equal))
      return with([](V x, V y) HWY_ATTR { return hn::Lt(x, y); }, test != Operation::less);
    if (is(Operation::greater, Operation::less_equal))
      return with([](V x, V y) HWY_ATTR { return hn::Gt(x, y); }, test != Operation::greater);
    if (is(Operation::equal, Operation::not_equal))
      return with([](V x, V y) HWY_ATTR { return hn::Eq(x, y); }, test != Operation::equal);
    if (test == Operation::logical_and)
      return with([](V x, V y) HWY_ATTR { return hn::Or(is_zero(x), is_zero(y)); }, true);
    with([](V x, V y) HWY_ATTR { return is_zero(hn::Or(x, y)); }, true);
  }

  // Calls with(f) for a sum or a test, where f gives its value on two vectors.
  template <typename With>
  HWY_INLINE static void with_function_of(Operation operation, With with) {
    if (operation == Operation::sum) return with([](V x, V y) HWY_ATTR { return hn::Add(x, y); });
    with_test(operation, [&](auto f, bool is_turned) HWY_ATTR {
      if (is_turned) return with([=](V x, V y) HWY_ATTR { return one_unless(f(x, y)); });
      with([=](V x, V y) HWY_ATTR { return one_if(f(x, y)); });
    });
  }

  static void apply(Operation operation, T* out, Operand<T> left, Operand<T> right, std::size_t n) {
    Readers<T> read;
    const Reader<T> a = read(left);
    const auto with = [&](auto f) HWY_ATTR {
      with_reader_of(right, [&](auto b) HWY_ATTR { fill_from(out, n, f, a, b); });
    };
    const auto with_one = [&](auto f) HWY_ATTR { fill_from(out, n, f, a); };
    switch (operation) {
      case Operation::sum:
      case Operation::less:
      case Operation::less_equal:
      case Operation::equal:
      case Operation::not_equal:
      case Operation::greater_equal:
      case Operation::greater:
      case Operation::logical_and:
      case Operation::logical_or: return with_function_of(operation, with);
      case Operation::logical_not: return with_one([](V x) HWY_ATTR { return one_if(is_zero(x)); });
      case Operation::negate: return with_one([](V x) HWY_ATTR { return hn::Neg(x); });
      case Operation::absolute: return with_one([](V x) HWY_ATTR { return hn::Abs(x); });
      case Operation::minimum: return with([](V x, V y) HWY_ATTR { return hn::Min(x, y); });
      case Operation::maximum: return with([](V x, V y) HWY_ATTR { return hn::Max(x, y); });
      case Operation::multiply: return multiply(out, a, read(right), n);
      case Operation::divide:
      case Operation::remainder:
      case Operation::divide_down:
      case Operation::divide_up: return divide(operation, out, a, read(right), n);
    }
  }

  static void apply_where(Operation operation, T* out, Operand<T> left, Operand<T> right,
                          const T* mask, std::size_t n) {
    if (operation == Operation::sum && left.lanes == out) {
      const auto add = [](V x, V y, V where)
                           HWY_ATTR { return hn::Add(x, hn::IfThenZeroElse(is_zero(where), y)); };
      return with_reader_of(right, [&](auto b) HWY_ATTR {
        fill_from(out, n, add, Reader<T>{out}, b, Reader<T>{mask});
      });
    }
    Readers<T> read;
    const Reader<T> a = read(left);
    const Reader<T> b = read(right);
    with_function_of(operation, [&](auto f) HWY_ATTR {
      const auto where_masked = [&](V x, V y, V where, V old) HWY_ATTR {
        return hn::IfThenElse(is_zero(where), old, f(x, y));
      };
      fill_from(out, n, where_masked, a, b, Reader<T>{mask}, Reader<T>{out});
    });
  }

  // Calls with(f, b), where f(x, y, mask) keeps the mask where the test is as wanted.
  template <typename With>
  HWY_INLINE static void with_mask_of(Operation test, bool wanted, Operand<T> right, With with) {
    with_reader_of(right, [&](auto b) HWY_ATTR {
      with_test(test, [&](auto f, bool is_turned) HWY_ATTR {
        if (is_turned == wanted)
          return with([=](V x, V y, V was) HWY_ATTR { return hn::IfThenZeroElse(f(x, y), was); },
                      b);
        with([=](V x, V y, V was) HWY_ATTR { return hn::IfThenElseZero(f(x, y), was); }, b);
      });
    });
  }

  static void add_test(Operation test, T* out, Operand<T> left, Operand<T> right, Operand<T> mask,
                       std::size_t n) {
    Readers<T> read;
    const Reader<T> a = read(left);
    const Reader<T> before = read(mask);
    with_mask_of(test, true, right, [&](auto kept, auto b) HWY_ATTR {
      const auto add = [=](V sum, V x, V y, V was)
                           HWY_ATTR { return hn::Add(sum, kept(x, y, was)); };
      fill_from(out, n, add, Reader<T>{out}, a, b, before);
    });
  }

  static std::size_t narrow(Operation test, T* out, Operand<T> left, Operand<T> right,
                            Operand<T> mask, bool wanted, std::size_t n) {
    Readers<T> read;
    const Reader<T> a = read(left);
    const Reader<T> before = read(mask);
    std::array<V, vectors_in_tile<T>> ones;
    ones.fill(all(0));
    with_mask_of(test, wanted, right, [&](auto kept, auto b) HWY_ATTR {
      for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const V stays = kept(a.vector(i, k), b.vector(i, k), before.vector(i, k));
          store(stays, out + i, k);
          ones[k] = hn::Add(ones[k], stays);
        });
      }
    });
    for (std::size_t k = 1; k < ones.size(); ++k) ones[0] = hn::Add(ones[0], ones[k]);
    return static_cast<std::size_t>(sum_of_lanes<T>(ones[0]));
  }

  static void fill(T* a, T value, std::size_t n) {
    update(a, n, [=](V /*old*/) HWY_ATTR { return all(value); });
  }

  static void clamp(T* a, Band<T> band, std::size_t n) {
    update(a, n, [=](V x) HWY_ATTR { return clamped(x, band); });
  }

  static void look_up(T* out, const T* keys, T first, std::span<const T> table, std::size_t n) {
    const Band<T> places{0, static_cast<T>(table.size() - 1)};
    fill_from(
        out, n, [=](V key) HWY_ATTR { return clamped(hn::Sub(key, all(first)), places); },
        Reader<T>{keys});
    if constexpr (sizeof(T) == 2) {
      if (table.size() <= most_shuffled) return shuffle_from(table, out, n);
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < n; ++i) out[i] = table[static_cast<std::size_t>(out[i])];
  }

  // A shuffle of bytes reads from eight entries.
  static void shuffle_from(std::span<const T> table, T* places, std::size_t n) {
    constexpr std::size_t entries = 16 / sizeof(T);
    alignas(16) std::array<T, most_shuffled> padded{};
    std::ranges::copy(table, padded.begin());
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      std::array<Bytes, vectors_in_tile<T>> pairs;
      std::array<V, vectors_in_tile<T>> found;
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        const V within = hn::And(load(places + i, k), all(entries - 1));
        pairs[k] = hn::BitCast(bytes, hn::Add(hn::Mul(within, all(0x0202)), all(0x0100)));
        found[k] = all(0);
      });
      for (std::size_t start = 0; start < table.size(); start += entries) {
        const Bytes part = hn::BitCast(bytes, hn::LoadDup128(d, &padded[start]));
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          found[k] = hn::IfThenElse(hn::Lt(load(places + i, k), all(static_cast<T>(start))),
                                    found[k], hn::BitCast(d, shuffled(part, pairs[k])));
        });
      }
      in_tile<T>([&](std::size_t k) HWY_ATTR { store(found[k], places + i, k); });
    }
  }

  static std::size_t count(const T* a, Band<T> band, std::size_t n) {
    const Inside inside(band);
    V hits = all(0);
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>)
      in_tile<T>([&](std::size_t k)
                     HWY_ATTR { hits = plus_one_where<T>(inside(load(a + i, k)), hits); });
    return static_cast<std::size_t>(sum_of_lanes<T>(hits));
  }

  static Band<T> extent(const T* a, Operand<T> mask, std::size_t n) {
    V low = all(std::numeric_limits<T>::max());
    V high = all(std::numeric_limits<T>::min());
    if (mask.lanes == nullptr) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < n; i += width) {
        low = hn::Min(low, load(a + i));
        high = hn::Max(high, load(a + i));
      }
    } else {
      for (std::size_t i = 0; i < n; i += width) {
        const auto is_left_out = is_zero(load(mask.lanes + i));
        low = hn::IfThenElse(is_left_out, low, hn::Min(low, load(a + i)));
        high = hn::IfThenElse(is_left_out, high, hn::Max(high, load(a + i)));
      }
    }
    return {hn::GetLane(hn::MinOfLanes(d, low)), hn::GetLane(hn::MaxOfLanes(d, high))};
  }

  template <typename Descriptor>
  HWY_INLINE static std::uint64_t bits_of(Descriptor tag, hn::Mask<Descriptor> mask) {
    // Reading back more bytes than a mask has would stall the processor.
    using Bits = hwy::UnsignedFromSize<(hn::MaxLanes(Descriptor()) + 7) / 8>;
    std::array<Bits, 8 / sizeof(Bits)> bits;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(bits.data()));
    return bits[0];
  }

  // A bit for each of 64 lanes. Without AVX-512, it is cheapest to take them from bytes.
  HWY_INLINE static std::uint64_t bits_inside(const T* a, const Inside<T>& inside) {
    std::uint64_t bits = 0;
    if constexpr (sizeof(T) == 2 && HWY_TARGET > HWY_AVX3) {
      const auto marks = [&](std::size_t i) HWY_ATTR {
        return hn::BitCast(bytes, hn::VecFromMask(d, inside(load(a + i))));
      };
#pragma GCC unroll 2
      for (std::size_t i = 0; i < 64; i += 2 * width)
        bits |= bits_of(bytes, hn::MaskFromVec(hn::ConcatEven(bytes, marks(i + width), marks(i))))
                << i;
    } else {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < 64; i += width) bits |= bits_of(d, inside(load(a + i))) << i;
    }
    return bits;
  }

  // It writes eight places for each byte of bits, wanted or not, which takes no branch.
  static std::size_t find(const T* a, Band<T> band, std::uint16_t* lanes, std::size_t n) {
    constexpr hn::FixedTag<std::uint16_t, 8> eight;
    const Inside inside(band);
    std::uint16_t* next = lanes;
    for (std::size_t i = 0; i < n; i += 64) {
      std::uint64_t bits = bits_inside(a + i, inside);
      auto first = hn::Set(eight, static_cast<std::uint16_t>(i));
#pragma GCC unroll 8
      for (int byte = 0; byte < 8; ++byte, bits >>= 8U) {
        const SetBits& set = set_bits[bits & 255U];
        hn::StoreU(hn::Add(first, hn::Load(eight, set.data())), eight, next);
        first = hn::Add(first, hn::Set(eight, 8));
        next += hwy::PopCount(bits & 255U);
      }
    }
    return static_cast<std::size_t>(next - lanes);
  }

  static constexpr LaneKernels<T> kernels{apply, apply_where, add_test, narrow, subtract, fill,
                                          clamp, look_up,     count,    extent, find};
};

}  // namespace

const ForEachLane<LaneKernels>* target_lane_kernels() { return &kernels_in<LaneKernels, Lanes>; }

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_lane_kernels);

template <typename T>
const LaneKernels<T>& lane_kernels() {
  return std::get<LaneKernels<T>>(*HWY_DYNAMIC_DISPATCH(target_lane_kernels)());
}

template const LaneKernels<std::int16_t>& lane_kernels();
template const LaneKernels<std::int32_t>& lane_kernels();
template const LaneKernels<std::int64_t>& lane_kernels();

}  // namespace kybos::sample
#endif
