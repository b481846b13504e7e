#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "notation/tree.hpp"

namespace kybos::program {

using syntax::Place;
using syntax::Range;

// What a program gives, and how that is coded as one Value, so that distributions, tallies and
// tests need no other kind of outcome. A label is its place among the labels. A tuple is a number
// with one digit for each part, so codes sort as their tuples do.
class ResultType {
 public:
  ResultType() = default;
  static ResultType of_labels(std::vector<std::string> labels);
  // A part without a name has an empty one.
  static ResultType of_tuples(const std::vector<std::string>& names, std::span<const Range> ranges,
                              Place place);

  [[nodiscard]] ResultKind kind() const { return kind_; }
  // The labels, or the names of the parts.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  // The values that each part of a tuple may have.
  [[nodiscard]] const std::vector<Range>& digits() const { return digits_; }
  // Holds every code, given the range of the first part.
  [[nodiscard]] Range codes(Range first_part) const;

  // Fails if a part is too large for its digit.
  [[nodiscard]] Value encode(std::span<const Value> parts) const;
  // These give nothing if there is no such outcome.
  [[nodiscard]] std::optional<Value> code_of(const std::string& label) const;
  [[nodiscard]] std::optional<Value> code_of(const std::vector<Value>& parts) const;
  // The code here for the outcome that has this code in another type.
  [[nodiscard]] std::optional<Value> code_of(Value code, const ResultType& other) const;
  [[nodiscard]] std::vector<Value> decode(Value code) const;
  [[nodiscard]] std::string text(Value code) const;

 private:
  ResultKind kind_ = ResultKind::number;
  std::vector<std::string> names_;
  std::vector<Range> digits_;
  Place place_;
};

}  // namespace kybos::program
