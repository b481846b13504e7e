#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "kybos/expression.hpp"
#include "kybos/number.hpp"

namespace kybos {

/// How often each value was rolled. Anything but a whole number is held as its code, which
/// Expression::outcome() reads, and a tally that was simulated knows what its codes mean. One that
/// is made from counts holds whole numbers, or the codes of the labels or tuples that it is tested
/// or added with.
class Tally {
 public:
  /// A value, and how often it was rolled.
  using Count = std::pair<Value, std::uint64_t>;

  /// No rolls.
  Tally() = default;
  /// Omits values with a count of 0.
  explicit Tally(const std::map<Value, std::uint64_t>& counts);
  Tally(const std::map<Value, std::uint64_t>& counts, std::uint64_t discarded);

  /// The count of each value that was rolled, in rising order of value.
  [[nodiscard]] const std::vector<Count>& counts() const { return counts_; }
  /// The count of one value, which is 0 if it was never rolled.
  [[nodiscard]] std::uint64_t count(Value value) const;
  /// The sum of the counts.
  [[nodiscard]] std::uint64_t trials() const { return trials_; }
  /// The further trials that a program's `given` discarded.
  [[nodiscard]] std::uint64_t discarded() const { return discarded_; }
  /// Both together, which is how many trials were asked for.
  [[nodiscard]] std::uint64_t attempts() const { return trials_ + discarded_; }

  bool operator==(const Tally& other) const;

 private:
  friend struct Coding;

  std::vector<Count> counts_;
  std::uint64_t trials_ = 0;
  std::uint64_t discarded_ = 0;
  std::shared_ptr<const program::ResultType> type_;
};

/// The two tallies counted together.
Tally operator+(const Tally& a, const Tally& b);

}  // namespace kybos
