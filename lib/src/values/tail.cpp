#include "values/tail.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "values/coding.hpp"

namespace kybos {

using syntax::Range;

Overlap tail_within(const Distribution& distribution, Range outcomes) {
  const DistributionTail& tail = distribution.tail();
  if (tail.weight == 0) return Overlap::none;
  if (distribution.kind() != ResultKind::number) {
    const program::ResultType& type = Coding::type(distribution);
    if (!type.codes({}).contains(outcomes.low)) return Overlap::none;
    const std::vector<Value> parts = type.decode(outcomes.low);
    for (std::size_t i = 0; i < std::min(parts.size(), tail.parts.size()); ++i) {
      if (parts[i] < tail.parts[i].low || parts[i] > tail.parts[i].high) return Overlap::none;
    }
    return Overlap::unknown;
  }
  const TailPart& part = tail.parts[0];
  if (part.high < outcomes.low || part.low > outcomes.high) return Overlap::none;
  return outcomes.contains(part.low) && outcomes.contains(part.high) ? Overlap::all
                                                                     : Overlap::unknown;
}

Rational tail_chance(const Distribution& distribution) {
  return fraction(distribution.tail().weight, distribution.total());
}

bool is_list_exact(const Distribution& distribution) {
  return distribution.tail().weight == 0 ||
         std::ranges::all_of(distribution, [&](const Outcome& each) {
           return tail_within(distribution, {each.value, each.value}) == Overlap::none;
         });
}

bool may_occur(const Distribution& distribution, Value outcome) {
  return tail_within(distribution, {outcome, outcome}) != Overlap::none ||
         distribution.weight(outcome) > 0;
}

Value outcome_for_tail(const Distribution& distribution) {
  const std::vector<TailPart>& tail = distribution.tail().parts;
  const program::ResultType& type = Coding::type(distribution);
  std::vector<Value> parts = type.decode(listed_range(distribution).high);
  for (std::size_t i = 0; i < std::min(parts.size(), tail.size()); ++i)
    parts[i] = std::clamp(parts[i], tail[i].low, tail[i].high);
  return type.encode(parts);
}

bool is_too_rough(const Distribution& model, std::uint64_t trials) {
  return model.tail().weight * gmp_operand(trials) > model.total() && !is_list_exact(model);
}

Distribution pooled(const Distribution& model, std::uint64_t trials) {
  if (model.tail().weight == 0) return model;
  if (is_too_rough(model, trials)) {
    refuse(
        "the chances of the model may each be short by {:.2g}, which {} could notice. Follow it "
        "further, with a smaller {}.",
        to_double(tail_chance(model)), counted(trials, "roll"), mention("tail"));
  }
  std::vector<Outcome> outcomes(model.begin(), model.end());
  if (is_list_exact(model)) outcomes.push_back({outcome_for_tail(model), model.tail().weight});
  return Distribution(std::move(outcomes));
}

Value pooled_outcome(const Distribution& model, bool is_list_exact, Value rolled) {
  const Outcome* next =
      std::ranges::lower_bound(model.begin(), model.end() - 1, rolled, {}, &Outcome::value);
  if (next->value == rolled || !may_occur(model, rolled)) return rolled;
  return is_list_exact ? outcome_for_tail(model) : next->value;
}

Pooled pooled(const Tally& tally, const Distribution& model) {
  if (model.tail().weight == 0) return {tally, model};
  const bool is_exact = is_list_exact(model);
  std::map<Value, std::uint64_t> counts;
  for (const auto& [value, count] : tally.counts()) {
    counts[pooled_outcome(model, is_exact, value)] += count;
  }
  return {Tally(std::move(counts)), pooled(model, tally.trials())};
}

}  // namespace kybos
