#pragma once

#include <optional>
#include <string>

#include "kybos/distribution.hpp"
#include "kybos/tally.hpp"
#include "notation/range.hpp"

// Where the tail of a distribution lies, and how a test of counts allows for it.
namespace kybos {

// How much of the tail belongs to some outcomes. A label or a tuple is asked about alone.
enum class Overlap { none, all, unknown };
Overlap tail_within(const Distribution& distribution, syntax::Range outcomes);
// The chance of some codes.
Bounded chance_within(const Distribution& distribution, syntax::Range outcomes);

// From the lowest to the highest outcome that is listed.
inline syntax::Range listed_range(const Distribution& distribution) {
  return {distribution.begin()->value, (distribution.end() - 1)->value};
}
// The chance that is not listed.
Rational tail_chance(const Distribution& distribution);
// Whether the tail belongs to none of the listed outcomes, so that all their weights are exact.
bool is_list_exact(const Distribution& distribution);
// Whether so much is not listed that a chart or a table of percentages would show it.
bool has_visible_tail(const Distribution& distribution);
// Whether every trial gives 0 or 1, so that the mean is a chance.
bool is_yes_or_no(const Distribution& distribution);
// Whether a trial can have this outcome, as far as the distribution knows.
bool may_occur(const Distribution& distribution, Value outcome);

// An outcome that the trials of the tail may have, as near to the highest listed one as it can be.
Value outcome_for_tail(const Distribution& distribution);

// For messages. Why a roll has a tail, to follow its name: "has no longest length".
std::string cause_of_tail(const Distribution& distribution);
// What makes that tail smaller: "a smaller tail", or exact arithmetic.
std::string remedy_for_tail(const Distribution& distribution);
// A sentence to end a message with, or nothing if the tail is not from rounding.
std::string advice_on_rounding(const Distribution& distribution);
// The error for a mean or a variance that the tail leaves unknown.
[[noreturn]] void refuse_unknown(const Distribution& distribution, std::string_view number);
// Why bounds leave a comparison open and what settles it, where the rolls are no longer at hand.
std::string why_undecided();

// The chance that the listed outcomes may lack between them. It is 0 if the list is exact.
double shortfall(const Distribution& model);
// Whether that is so large that a test of so many trials would say next to nothing.
bool is_too_rough(const Distribution& model, std::uint64_t trials);

// A model with no tail, and the counts to test against it, in its codes.
struct Pooled {
  Tally tally;
  Distribution model;
};
// If the list is exact, all that is not listed counts as one more outcome. Otherwise an outcome of
// the tail counts as the next that is listed, and the test must allow for the shortfall. A model
// that is too rough is refused.
Pooled pooled(const Tally& tally, const Distribution& model);
// The model alone, for a test that does not allow for it. It is refused if so many trials could
// notice the shortfall.
Distribution pooled(const Distribution& model, std::uint64_t trials);
// The outcome of that model for which one that was rolled is counted. If the model has no code for
// what was rolled, this is one that it rules out.
Value pooled_outcome(const Distribution& model, bool is_list_exact, std::optional<Value> rolled);

}  // namespace kybos
