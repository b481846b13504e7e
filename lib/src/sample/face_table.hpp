#pragma once

#include <optional>
#include <vector>

#include "notation/tree.hpp"
#include "sample/source.hpp"

// Turns a short draw into a face of a die with any weights.
//
// Lay the weights end to end, and cut the line into equal slices. A draw picks a slice. Nearly
// every slice lies within one face, and one that does not takes further random bits.
namespace kybos::sample {

class FaceTable {
 public:
  // What a slice shows if it needs further bits.
  static constexpr Value undecided = lowest_value;

  explicit FaceTable(const syntax::Die& die);

  // What each slice shows: a value of the die, or else the place of a face.
  [[nodiscard]] const std::vector<Value>& slices() const { return slices_; }
  // If not, some faces are rolls, or there are too many values to list.
  [[nodiscard]] bool has_values() const { return has_values_; }
  [[nodiscard]] bool is_decided() const { return die_.last_point < most_slices; }
  // What an undecided slice shows this time.
  Value decide(std::uint64_t slice, StreamSource& source) const;

 private:
  static constexpr unsigned slice_bits = 14;
  static constexpr std::uint64_t most_slices = 1U << slice_bits;

  [[nodiscard]] Value shown_by(std::size_t face) const {
    return has_values_ ? die_.faces[face].values.low : static_cast<Value>(face);
  }
  [[nodiscard]] std::uint64_t point_in(std::uint64_t slice, std::uint64_t offset) const;

  bool has_values_;
  syntax::Die die_;  // With a face for each value, if it has values
  std::vector<Value> slices_;
};

}  // namespace kybos::sample
