#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>

#include "sample/column.hpp"
#include "sample/keep_kernels.hpp"
#include "sample/meter.hpp"
#include "sample/source.hpp"

namespace kybos::sample {

// Compiles a tree into steps that fill columns of T, and holds what those steps use.
// vector_sampler.cpp compiles operators, machine_dice.cpp dice, machine_pool.cpp pools, and
// machine_window.cpp the simplest pools that keep some of their dice.
template <typename T>
class Machine {
 public:
  // Fills the first n lanes with fresh rolls.
  using Step = std::function<void(T* out, std::size_t n)>;

  explicit Machine(Meter meter) : meter_(meter) {}

  Step compile(const syntax::Node& node);
  // Gives a name that the tree reads and does not bind.
  void bind(std::size_t slot, const T* values) { slots_[slot] = values; }
  StreamSource& source() { return source_; }
  ColumnStore<T>& columns() { return columns_; }

 private:
  using Column = typename ColumnStore<T>::Column;
  class Flow;

  // Lanes are rolled again while their last roll is in the band.
  struct Repeat {
    Step die;
    Band<T> band;
    bool adds;
    bool aligned;  // The die reads named rolls, so each lane must stay in its place
    const syntax::Modifier* modifier;
  };

  Step compile_operation(const syntax::Node& node);
  Step compile_pool(const syntax::Node& node);
  Step compile_sum(Step die, Value count);
  [[nodiscard]] bool suits_window(const syntax::Pool& pool) const;
  Step compile_window(const syntax::Pool& pool, std::vector<Step> dice);
  Step compile_successes(const syntax::Pool& pool, std::vector<Step> dice, syntax::Window window);
  template <typename Function>
  void roll_each(const std::vector<Step>& dice, Value count, std::size_t n, Function take);
  Step compile_die(const syntax::Die& die);
  Step compile_listed(const syntax::Die& die);
  Step compile_nested(const syntax::Die& die);
  Step compile_modified(Step die, const syntax::Modifier& modifier, const syntax::Die& bare);
  // The sum of `count` dice that each show one of `values`.
  Step compile_uniform(syntax::Range values, Value count);
  static Repeat make_repeat(Step die, const syntax::Modifier& modifier, const syntax::Die& bare);
  void repeat(const Repeat& how, Value rounds, T* out, std::size_t n);

  static Band<T> band(syntax::Range range) {
    constexpr Value least = absent<T> + 1;
    constexpr Value most = std::numeric_limits<T>::max();
    if (range.low > most || range.high < least) return {1, 0};
    return {static_cast<T>(std::max(range.low, least)), static_cast<T>(std::min(range.high, most))};
  }

  StreamSource source_;
  const LaneKernels<T>& lanes_ = lane_kernels<T>();
  const KeepKernels<T>& keeps_ = keep_kernels<T>();
  const DrawKernels& draws_ = draw_kernels();
  Meter meter_;
  ColumnStore<T> columns_;
  ColumnStore<std::int16_t> short_columns_;
  ColumnStore<std::uint16_t> lane_lists_;
  std::map<std::size_t, const T*> slots_;
};

// A range that holds every value that a lane has while it rolls the tree, or nothing if the tree
// needs the scalar path.
std::optional<syntax::Range> lane_values(const syntax::Node& root);

// A pool that would hold more dice aside, to keep or drop them, takes the scalar path.
inline constexpr Value most_held = 128;

// A pool's keeps and drops, each turned round where that holds fewer dice aside.
std::vector<syntax::Modifier> cheapest_selections(const syntax::Pool& pool);

}  // namespace kybos::sample
