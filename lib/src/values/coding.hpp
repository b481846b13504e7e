#pragma once

#include <memory>

#include "kybos/distribution.hpp"
#include "kybos/tally.hpp"
#include "program/program.hpp"

// Each program codes its labels or tuples in its own way. So a distribution or a tally keeps the
// type that gives its codes their meaning, and two of them are brought to one type before they
// meet.
namespace kybos {

using TypePtr = std::shared_ptr<const program::ResultType>;

TypePtr type_of(const program::ProgramPtr& program);

struct Coding {
  static Distribution typed(Distribution distribution, TypePtr type);
  static Tally typed(Tally tally, TypePtr type);
  static const program::ResultType& type(const Distribution& distribution);
  // Null for a tally that was made from counts.
  static const TypePtr& type(const Tally& tally) { return tally.type_; }
};

// The same in the codes of a model, which must have outcomes of the same kind. An outcome that the
// model has no code for gets -1 less its own, which no label or tuple has.
Tally in_codes_of(const Distribution& model, const Tally& tally);
Distribution in_codes_of(const Distribution& model, const Distribution& other);
// The tally's own code for one that in_codes_of gave it.
Value code_in(const Tally& tally, const Distribution& model, Value code);

// The distribution or the counts of one part of a tuple.
Distribution marginal(const Distribution& joint, std::size_t part);
Tally marginal(const Tally& joint, std::size_t part);

}  // namespace kybos
