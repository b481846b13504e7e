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

template <typename T>
struct Lanes {
  using D = Tag<T>;
  using V = hn::Vec<D>;
  static constexpr D d{};
  static constexpr std::size_t width = lanes_in_vector<T>;

  HWY_INLINE static V load(const T* at) { return hn::Load(d, at); }
  HWY_INLINE static V all(T value) { return hn::Set(d, value); }
  HWY_INLINE static V one_if(hn::Mask<D> mask) { return hn::IfThenElseZero(mask, all(1)); }
  HWY_INLINE static V one_unless(hn::Mask<D> mask) { return hn::IfThenZeroElse(mask, all(1)); }
  HWY_INLINE static auto is_zero(V v) { return hn::Eq(v, all(0)); }
  HWY_INLINE static auto outside(V v, Band<T> band) {
    return hn::Or(hn::Lt(v, all(band.low)), hn::Gt(v, all(band.high)));
  }
  HWY_INLINE static V clamped(V v, Band<T> band) {
    return hn::Min(hn::Max(v, all(band.low)), all(band.high));
  }

  // out = f(out, others...), lane by lane.
  template <typename Function, typename... Columns>
  HWY_INLINE static void update(T* out, std::size_t n, Function f, Columns... others) {
#pragma GCC unroll 2
    for (std::size_t i = 0; i < n; i += width)
      hn::Store(f(load(out + i), load(others + i)...), d, out + i);
  }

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
  static void divide(T* out, Reader<T> a, Reader<T> b, bool up, std::size_t n) {
    if constexpr (sizeof(T) == 8 || (sizeof(T) == 4 && !HWY_HAVE_FLOAT64)) {
      for (std::size_t i = 0; i < n; ++i) {
        const T x = *a.at(i);
        const T y = *b.at(i);
        const bool moves = x % y != 0 && ((x < 0) == (y < 0)) == up;
        out[i] = x / y + (moves ? (up ? 1 : -1) : 0);
      }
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
        const auto quotient = hn::Div(to_real(a.at(i)), to_real(b.at(i)));
        const auto whole = up ? hn::Ceil(quotient) : hn::Floor(quotient);
        if constexpr (sizeof(T) == 2)
          hn::Store(hn::DemoteTo(narrow, hn::ConvertTo(integers, whole)), narrow, out + i);
        else
          hn::Store(hn::DemoteTo(narrow, whole), narrow, out + i);
      }
    }
  }

  // Calls with(f) for a sum or a test, where f gives its value on two vectors.
  template <typename With>
  HWY_INLINE static void with_function_of(Operation operation, With with) {
    switch (operation) {
      case Operation::sum: return with([](V x, V y) HWY_ATTR { return hn::Add(x, y); });
      case Operation::less: return with([](V x, V y) HWY_ATTR { return one_if(hn::Lt(x, y)); });
      case Operation::less_equal:
        return with([](V x, V y) HWY_ATTR { return one_unless(hn::Gt(x, y)); });
      case Operation::equal: return with([](V x, V y) HWY_ATTR { return one_if(hn::Eq(x, y)); });
      case Operation::not_equal:
        return with([](V x, V y) HWY_ATTR { return one_unless(hn::Eq(x, y)); });
      case Operation::greater_equal:
        return with([](V x, V y) HWY_ATTR { return one_unless(hn::Lt(x, y)); });
      case Operation::greater: return with([](V x, V y) HWY_ATTR { return one_if(hn::Gt(x, y)); });
      case Operation::logical_and:
        return with([](V x, V y) HWY_ATTR { return one_unless(hn::Or(is_zero(x), is_zero(y))); });
      case Operation::logical_or:
        return with([](V x, V y) HWY_ATTR { return one_unless(is_zero(hn::Or(x, y))); });
      case Operation::logical_not:
      case Operation::negate:
      case Operation::absolute:
      case Operation::minimum:
      case Operation::maximum:
      case Operation::multiply:
      case Operation::divide:
      case Operation::divide_up: return;  // Only `apply` has these.
    }
  }

  static void apply(Operation operation, T* out, Operand<T> left, Operand<T> right, std::size_t n) {
    Readers<T> read;
    const Reader<T> a = read(left);
    const Reader<T> b = read(right);
    const auto with = [&](auto f) HWY_ATTR { fill_from(out, n, f, a, b); };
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
      case Operation::multiply: return multiply(out, a, b, n);
      case Operation::divide: return divide(out, a, b, false, n);
      case Operation::divide_up: return divide(out, a, b, true, n);
    }
  }

  static void apply_where(Operation operation, T* out, Operand<T> left, Operand<T> right,
                          const T* mask, std::size_t n) {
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

  static std::size_t narrow(Operation test, T* out, Operand<T> left, Operand<T> right,
                            Operand<T> mask, bool wanted, std::size_t n) {
    Readers<T> read;
    const Reader<T> a = read(left);
    const Reader<T> b = read(right);
    const Reader<T> before = read(mask);
    std::size_t count = 0;
    with_function_of(test, [&](auto f) HWY_ATTR {
      const V turned = all(wanted ? 0 : 1);
      V ones = all(0);
      fill_from(
          out, n,
          [&](V x, V y, V was) HWY_ATTR {
            const V stays = hn::And(was, hn::Xor(f(x, y), turned));
            ones = hn::Add(ones, stays);
            return stays;
          },
          a, b, before);
      count = static_cast<std::size_t>(sum_of_lanes<T>(ones));
    });
    return count;
  }

  static void fill(T* a, T value, std::size_t n) {
    update(a, n, [=](V /*old*/) HWY_ATTR { return all(value); });
  }

  static void clamp(T* a, Band<T> band, std::size_t n) {
    update(a, n, [=](V x) HWY_ATTR { return clamped(x, band); });
  }

  static void choose(T* test, const T* yes, const T* no, std::size_t n) {
    update(
        test, n, [](V t, V y, V o) HWY_ATTR { return hn::IfThenElse(is_zero(t), o, y); }, yes, no);
  }

  static void climb(T* index, T first, std::span<const Stair<T>> stairs, std::size_t n) {
    constexpr std::size_t together = std::min<std::size_t>(4, lane_multiple / width);
    for (std::size_t i = 0; i < n; i += together * width) {
      std::array<V, together> faces;
      faces.fill(all(first));
      for (const Stair<T> stair : stairs) {
        for (std::size_t k = 0; k < together; ++k) {
          const auto below = hn::Lt(load(index + i + k * width), all(stair.at));
          faces[k] = hn::Add(faces[k], hn::IfThenZeroElse(below, all(stair.rise)));
        }
      }
      for (std::size_t k = 0; k < together; ++k) hn::Store(faces[k], d, index + i + k * width);
    }
  }

  static void score(T* sum, const T* dice, Band<T> clamp, const Band<T>* success, std::size_t n) {
    const auto add = [&](auto points) HWY_ATTR {
      update(
          sum, n,
          [=](V s, V x) HWY_ATTR {
            return hn::Add(
                s, hn::IfThenZeroElse(hn::Eq(x, all(absent<T>)), points(clamped(x, clamp))));
          },
          dice);
    };
    if (success == nullptr) return add([](V x) HWY_ATTR { return x; });
    add([band = *success](V x) HWY_ATTR { return one_unless(outside(x, band)); });
  }

  static void omit(T* dice, const T* count, T index, std::size_t n) {
    update(
        dice, n,
        [=](V x, V c) HWY_ATTR { return hn::IfThenElse(hn::Gt(c, all(index)), x, all(absent<T>)); },
        count);
  }

  static std::size_t count(const T* a, Band<T> band, std::size_t n) {
    V misses = all(0);
    for (std::size_t i = 0; i < n; i += width)
      misses = hn::Add(misses, hn::VecFromMask(d, outside(load(a + i), band)));
    return n - static_cast<std::size_t>(-sum_of_lanes<T>(misses));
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

  static std::size_t find(const T* a, Band<T> band, std::uint16_t* lanes, std::size_t n) {
    // Reading back more bytes than a mask has would stall the processor.
    using Bits = hwy::UnsignedFromSize<(width + 7) / 8>;
    std::size_t found = 0;
    for (std::size_t i = 0; i < n; i += 64) {
      std::uint64_t bits = ~std::uint64_t{0};
      for (std::size_t k = 0; k < 64; k += width) {
        std::array<Bits, 8 / sizeof(Bits)> mask;
        hn::StoreMaskBits(d, outside(load(a + i + k), band),
                          reinterpret_cast<std::uint8_t*>(mask.data()));
        bits ^= std::uint64_t{mask[0]} << k;
      }
      // Writing four at a time, wanted or not, spares a branch that cannot be predicted.
      std::uint16_t* next = lanes + found;
      found += std::popcount(bits);
      do {
        for (int k = 0; k < 4; ++k, bits &= bits - 1)
          *next++ = static_cast<std::uint16_t>(i + std::countr_zero(bits));
      } while (bits != 0);
    }
    return found;
  }

  static std::size_t retry(T* out, const T* last, T* fresh, Band<T> band, bool adds,
                           std::size_t n) {
    V misses = all(0);
    for (std::size_t i = 0; i < n; i += width) {
      const auto settled = outside(load(last + i), band);
      const V old = load(out + i);
      const V roll = hn::IfThenElse(settled, all(absent<T>), load(fresh + i));
      hn::Store(hn::IfThenElse(settled, old, adds ? hn::Add(old, roll) : roll), d, out + i);
      hn::Store(roll, d, fresh + i);
      misses = hn::Add(misses, hn::VecFromMask(d, outside(roll, band)));
    }
    return n - static_cast<std::size_t>(-sum_of_lanes<T>(misses));
  }

  static constexpr LaneKernels<T> kernels{apply, apply_where, narrow, subtract, fill,
                                          clamp, choose,      climb,  score,    omit,
                                          count, extent,      find,   retry};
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
