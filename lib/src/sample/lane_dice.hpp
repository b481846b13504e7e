#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "sample/column.hpp"
#include "sample/die_kernels.hpp"
#include "sample/face_table.hpp"
#include "sample/meter.hpp"
#include "sample/source.hpp"
#include "sample/throws.hpp"

namespace kybos::sample {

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
  // For a die whose faces are numbers. T must also hold the places of its faces.
  void roll_listed(const syntax::Die& die, T* out, std::size_t n);
  // The place of a face, for a die that has rolled ones.
  void pick_faces(const syntax::Die& die, T* out, std::size_t n);
  // How many of a lane's dice hit, where this share of the die's weight does. `counts` holds every
  // lane's number of dice.
  void count_hits(const Rational& share, Operand<T> dice, syntax::Range counts, T* out,
                  std::size_t n);

 private:
  struct Throws {
    std::uint16_t sides = 0;
    Value count = 0;
    std::vector<RepeatedThrow> throws;
  };
  // A slice becomes a face by a few jumps, or else by a table.
  struct FaceFinder {
    FaceTable table;
    std::vector<T> slices{};
    std::optional<std::vector<Jump<T>>> jumps{};
  };

  const std::vector<RepeatedThrow>& throws_of(std::uint16_t sides, Value count);
  void roll_short(std::uint16_t sides, std::uint16_t hits, Value count, T first, T* out,
                  std::size_t n);
  void add_wide(std::uint64_t top, Value count, T* out, std::size_t n);
  void add_hits(const Rational& share, std::int16_t fewest, std::int16_t* dice, T* out,
                std::size_t n);
  const FaceFinder& finder_of(const syntax::Die& die);

  StreamSource source_;
  Meter meter_;
  const LaneKernels<T>& lanes_ = lane_kernels<T>();
  const DieKernels<T>& rules_ = die_kernels<T>();
  const DrawKernels& draws_ = draw_kernels();
  ColumnStore<std::int16_t> short_columns_;
  std::array<Throws, 64> recent_throws_{};
  std::unordered_map<const syntax::Die*, FaceFinder> finders_;
};

// Arithmetic in lanes wraps. Only final values need fit.
template <typename T>
T wrapping_add(T a, Value b) {
  return static_cast<T>(advance(a, static_cast<std::uint64_t>(b)));
}

}  // namespace kybos::sample
