#pragma once

#include <memory>
#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/tally.hpp"
#include "program/program.hpp"

// Each program codes its outcomes in its own way. So a distribution or a tally keeps the
// type that gives its codes their meaning, and two of them are brought to one type before they
// meet.
namespace kybos {

using TypePtr = std::shared_ptr<const program::ResultType>;

TypePtr type_of(const program::ProgramPtr& program);

struct Coding {
  static Distribution typed(Distribution distribution, TypePtr type);
  // The values may repeat, and the counts may be 0.
  static Tally tally(std::vector<Tally::Count> rising, std::uint64_t discarded);
  static Tally typed(Tally tally, TypePtr type);
  static const program::ResultType& type(const Distribution& distribution);
  // Null for a tally that was made from counts.
  static const TypePtr& type(const Tally& tally) { return tally.type_; }
};

// Whether results of these kinds can have an outcome in common.
bool can_agree(ResultKind a, ResultKind b);
void check_can_agree(ResultKind model, ResultKind other);
// What a tally's codes mean where it meets a type. One that was made from counts holds whole
// numbers, or else the codes of the labels or tuples that it meets.
const program::ResultType& type_beside(const Tally& tally, const program::ResultType& other);

// The number that a code of a whole or decimal result stands for.
inline Rational number_of(Value code, Value denominator) {
  return fraction(to_integer(code), to_integer(denominator));
}
// The same numbers over a multiple of their denominator, so that their codes can meet others.
Distribution over(Value denominator, const Distribution& numbers);
Tally over(Value denominator, const Tally& numbers);
// Numbers are brought to one denominator. Any other kind stays as it is.
std::vector<Distribution> over_one_denominator(std::vector<Distribution> distributions);
Value denominator_of(const Tally& tally);
inline bool holds_numbers(const Tally& tally) {
  return !Coding::type(tally) || are_numbers(Coding::type(tally)->kind());
}

// The distribution or the counts of one part of a tuple.
Distribution marginal(const Distribution& joint, std::size_t part);
Tally marginal(const Tally& joint, std::size_t part);

}  // namespace kybos
