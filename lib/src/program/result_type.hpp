#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kybos/expression.hpp"
#include "notation/tree.hpp"

namespace kybos::program {

using syntax::Place;
using syntax::Range;

// What one part of a result can be, and how the engines hold it. A number is held as its numerator,
// and label i as first_label + i. Where a part can be either, the numerators below the end of the
// labels move down by the number of labels, to make room for them.
struct PartType {
  std::string name{};     // Empty if it has none
  Range codes{};          // Holds the part's codes
  Value denominator = 1;  // It divides a power of ten, and is not always the least
  bool has_numbers = true;
  std::optional<Value> first_label{};  // If it can be a label

  [[nodiscard]] ResultKind kind() const;
};

// What a program gives, and how that is coded as one Value, so that distributions, tallies and
// tests need no other kind of outcome. A single result has the code of its one part. A tuple is a
// number with one digit for each part, so codes sort as their tuples do.
class ResultType {
 public:
  ResultType() = default;
  // One part is a single result, and several are a tuple. The labels are all those of the program.
  static ResultType of(std::vector<PartType> parts, std::vector<std::string> labels, Place place);

  [[nodiscard]] ResultKind kind() const;
  // Each part of a tuple has a name of its own.
  [[nodiscard]] const std::vector<PartType>& parts() const { return parts_; }
  [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }
  // None unless it is a tuple.
  [[nodiscard]] std::vector<std::string> part_names() const;
  [[nodiscard]] bool has_whole_parts() const;
  // Whether some part is always a number.
  [[nodiscard]] bool has_means() const;
  // That of a decimal result, and otherwise 1.
  [[nodiscard]] Value denominator() const;
  // One part as a single result.
  [[nodiscard]] ResultType part(std::size_t i) const { return of({parts_[i]}, labels_, place_); }
  // Holds every code, given the range of the first part.
  [[nodiscard]] Range codes(Range first_part) const;

  // From the codes of the parts and back. It fails if a part is too large for its digit.
  [[nodiscard]] Value encode(std::span<const Value> parts) const;
  [[nodiscard]] std::vector<Value> decode(Value code) const;

  // What a code stands for, part by part.
  [[nodiscard]] std::vector<Scalar> read(Value code) const;
  [[nodiscard]] std::string text(Value code) const;
  // These give nothing if there is no such outcome.
  [[nodiscard]] std::optional<Value> code_of(std::span<const Scalar> outcome) const;
  // The code here for the outcome that has this code in another type.
  [[nodiscard]] std::optional<Value> code_of(Value code, const ResultType& other) const;

 private:
  // The codes that a part of a tuple has room for. Labels that lie below these are lifted, and take
  // the place of the lowest numbers.
  struct Digit {
    Range codes;
    Value lift = 0;
  };

  void share_bits();
  // Empty if the digit has no room for the code.
  [[nodiscard]] std::optional<Value> digit_for(std::size_t part, Value code) const;
  [[nodiscard]] Scalar read(const PartType& part, Value code) const;
  [[nodiscard]] std::optional<Value> code_in(const PartType& part, const Scalar& scalar) const;

  std::vector<PartType> parts_{PartType{}};
  std::vector<Digit> digits_;  // Of a tuple
  std::vector<std::string> labels_;
  Place place_;
};

// Their least common multiple. It fails if that is too large.
Value common_denominator(Value a, Value b);
// "a label", for a message.
const char* name_of(ResultKind kind);
// The label, or the number with all its decimal places.
std::string text_of(const Scalar& scalar);
// With spaces between the parts.
std::string text_of(std::span<const Scalar> outcome);

}  // namespace kybos::program
