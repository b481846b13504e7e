// Highway includes this file once for each target.

#include "sample/die_kernels.hpp"

#include <array>
#include <tuple>

#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/die_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

template <typename T>
struct DieLanes {
  using V = Vector<T>;
  static constexpr Tag<T> d{};

  HWY_INLINE static V all(T value) { return hn::Set(d, value); }

  static void faces_at(T* index, T first, std::span<const Jump<T>> jumps, std::size_t n) {
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      std::array<V, vectors_in_tile<T>> faces;
      faces.fill(all(first));
      for (const Jump<T> jump : jumps) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const auto below = hn::Lt(load(index + i, k), all(jump.at));
          faces[k] = hn::Add(faces[k], hn::IfThenZeroElse(below, all(jump.rise)));
        });
      }
      in_tile<T>([&](std::size_t k) HWY_ATTR { store(faces[k], index + i, k); });
    }
  }

  // Calls with(f), where f gives what dice add to the score.
  template <typename With>
  HWY_INLINE static void with_points_of(std::optional<Band<T>> success, With with) {
    if (!success) return with([](V die) HWY_ATTR { return die; });
    with([inside = Inside(*success)](V die)
             HWY_ATTR { return hn::IfThenElseZero(inside(die), all(1)); });
  }

  static void take(T* score, T* owed, const T* dice, const Scoring<T>& scoring, std::size_t n) {
    const Inside explodes(scoring.explodes);
    with_points_of(scoring.success, [=](auto points) HWY_ATTR {
      for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const V die = load(dice + i, k);
          store(hn::Add(load(score + i, k), points(die)), score + i, k);
          store(plus_one_where<T>(explodes(die), load(owed + i, k)), owed + i, k);
        });
      }
    });
  }

  static std::size_t take_owed(T* score, T* owed, const T* dice, const Scoring<T>& scoring,
                               std::size_t n) {
    const Inside explodes(scoring.explodes);
    V waiting = all(0);
    with_points_of(scoring.success, [=, &waiting](auto points) HWY_ATTR {
      for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const V die = load(dice + i, k);
          const V before = load(owed + i, k);
          const auto takes = hn::Gt(before, all(0));
          const V after = hn::Add(before, hn::VecFromMask(d, hn::AndNot(explodes(die), takes)));
          store(hn::Add(load(score + i, k), hn::IfThenElseZero(takes, points(die))), score + i, k);
          store(after, owed + i, k);
          waiting = plus_one_where<T>(hn::Gt(after, all(0)), waiting);
        });
      }
    });
    return static_cast<std::size_t>(sum_of_lanes<T>(waiting));
  }

  static void score(T* sum, const T* dice, Band<T> clamp, std::optional<Band<T>> success,
                    std::size_t n) {
    with_points_of(success, [&](auto points) HWY_ATTR {
      update(
          sum, n,
          [=](V s, V x) HWY_ATTR {
            return hn::Add(
                s, hn::IfThenZeroElse(hn::Eq(x, all(absent<T>)), points(clamped(x, clamp))));
          },
          dice);
    });
  }

  static void omit(T* dice, const T* count, T index, std::size_t n) {
    update(
        dice, n,
        [=](V x, V c) HWY_ATTR { return hn::IfThenElse(hn::Gt(c, all(index)), x, all(absent<T>)); },
        count);
  }

  static std::size_t retry(T* out, const T* last, T* fresh, Band<T> band, bool adds,
                           std::size_t n) {
    const Inside inside(band);
    V hits = all(0);
    const auto retry_with = [&](auto combined) HWY_ATTR {
      for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
        in_tile<T>([&](std::size_t k) HWY_ATTR {
          const auto goes_on = inside(load(last + i, k));
          const V roll = hn::IfThenElseZero(goes_on, load(fresh + i, k));
          const V marked = hn::Or(roll, hn::IfThenZeroElse(goes_on, all(absent<T>)));
          store(combined(goes_on, load(out + i, k), roll), out + i, k);
          store(marked, fresh + i, k);
          hits = plus_one_where<T>(inside(marked), hits);
        });
      }
    };
    if (adds)
      retry_with([](auto /*goes_on*/, V old, V roll) HWY_ATTR { return hn::Add(old, roll); });
    else
      retry_with([](auto goes_on, V old, V roll)
                     HWY_ATTR { return hn::IfThenElse(goes_on, roll, old); });
    return static_cast<std::size_t>(sum_of_lanes<T>(hits));
  }

  static std::size_t explode(const T* last, T* fresh, Band<T> band, std::size_t n) {
    const Inside inside(band);
    V hits = all(0);
    for (std::size_t i = 0; i < n; i += lanes_in_tile<T>) {
      in_tile<T>([&](std::size_t k) HWY_ATTR {
        const V earned =
            hn::IfThenElse(inside(load(last + i, k)), load(fresh + i, k), all(absent<T>));
        store(earned, fresh + i, k);
        hits = plus_one_where<T>(inside(earned), hits);
      });
    }
    return static_cast<std::size_t>(sum_of_lanes<T>(hits));
  }

  static constexpr DieKernels<T> kernels{faces_at, take, take_owed, score, omit, retry, explode};
};

}  // namespace

const ForEachLane<DieKernels>* target_die_kernels() { return &kernels_in<DieKernels, DieLanes>; }

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_die_kernels);

template <typename T>
const DieKernels<T>& die_kernels() {
  return std::get<DieKernels<T>>(*HWY_DYNAMIC_DISPATCH(target_die_kernels)());
}

template const DieKernels<std::int16_t>& die_kernels();
template const DieKernels<std::int32_t>& die_kernels();
template const DieKernels<std::int64_t>& die_kernels();

}  // namespace kybos::sample
#endif
