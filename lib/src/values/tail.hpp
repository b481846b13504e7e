#pragma once

#include "kybos/distribution.hpp"
#include "kybos/tally.hpp"
#include "notation/range.hpp"

// Where the tail of a distribution lies, and how a test of counts allows for it.
namespace kybos {

// How much of the tail belongs to some outcomes. A label or a tuple is asked about alone.
enum class Overlap { none, all, unknown };
Overlap tail_within(const Distribution& distribution, syntax::Range outcomes);

// From the lowest to the highest outcome that is listed.
inline syntax::Range listed_range(const Distribution& distribution) {
  return {distribution.begin()->value, (distribution.end() - 1)->value};
}
// The chance that is not listed.
Rational tail_chance(const Distribution& distribution);
// Whether the tail belongs to none of the listed outcomes, so that all their weights are exact.
bool is_list_exact(const Distribution& distribution);
// Whether a trial can have this outcome, as far as the distribution knows.
bool may_occur(const Distribution& distribution, Value outcome);

// An outcome that the trials of the tail may have, as near to the highest listed one as it can be.
Value outcome_for_tail(const Distribution& distribution);

// Whether so many trials could notice that the listed weights may be short.
bool is_too_rough(const Distribution& model, std::uint64_t trials);

// A model with no tail, and the counts to test against it.
struct Pooled {
  Tally tally;
  Distribution model;
};
// If the list is exact, all that is not listed counts as one more outcome. Otherwise an outcome of
// the tail counts as the next that is listed, and a model that is too rough is refused.
Pooled pooled(const Tally& tally, const Distribution& model);
// The model alone, for a test of so many trials.
Distribution pooled(const Distribution& model, std::uint64_t trials);
// The outcome of that model for which one that was rolled is counted.
Value pooled_outcome(const Distribution& model, bool is_list_exact, Value rolled);

}  // namespace kybos
