#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "sample/column.hpp"
#include "sample/meter.hpp"
#include "sample/source.hpp"

namespace kybos::sample {

// One call of the kernel that adds dice, made `times` times.
struct Pass {
  Digits digits;
  unsigned draws;
  std::uint64_t times;
};

// Turns the streams into dice, one for each of the first n lanes of a column. It knows nothing of
// modifiers or expressions. T must hold the results, and what it draws does not depend on T.
template <typename T>
class LaneDice {
 public:
  explicit LaneDice(Meter meter) : meter_(meter), short_columns_(meter.control()) {}

  StreamSource& source() { return source_; }

  // The sum of `count` dice that each show one of `values`.
  void roll_uniform(syntax::Range values, Value count, T* out, std::size_t n);
  // Each lane has its own number of sides, from 1 to `most`.
  void roll_with_sides(const T* sides, Value most, T* out, std::size_t n);
  // For a die whose faces are numbers. T must also hold picks_of(die).
  void roll_listed(const syntax::Die& die, T* out, std::size_t n);
  // A lane has picked a face of the die if `out` is within picks_of(die, face).
  void pick_faces(const syntax::Die& die, T* out, std::size_t n);

 private:
  struct Passes {
    std::uint64_t sides = 0;
    Value count = 0;
    std::vector<Pass> passes;
  };
  // How a point on a die's weights becomes a face: by a few jumps, or else by a table, or else by
  // a search.
  struct FaceFinder {
    std::optional<std::vector<Jump<T>>> jumps;
    std::vector<T> table;
    std::vector<Value> weights;
  };

  const std::vector<Pass>& passes_of(std::uint64_t sides, Value count);
  void add_wide(std::uint64_t top, Value count, T* out, std::size_t n);
  const FaceFinder& finder_of(const syntax::Die& die);

  StreamSource source_;
  Meter meter_;
  const LaneKernels<T>& lanes_ = lane_kernels<T>();
  const DrawKernels& draws_ = draw_kernels();
  ColumnStore<std::int16_t> short_columns_;
  std::array<Passes, 64> recent_passes_{};
  std::unordered_map<const syntax::Die*, FaceFinder> finders_;
};

// The points on the die's weights or, if those are beyond a Value, the places of its faces.
syntax::Range picks_of(const syntax::Die& die);
syntax::Range picks_of(const syntax::Die& die, std::size_t face);

// Arithmetic in lanes wraps. Only final values need fit.
template <typename T>
T wrapping_add(T a, Value b) {
  return static_cast<T>(advance(a, static_cast<std::uint64_t>(b)));
}

}  // namespace kybos::sample
