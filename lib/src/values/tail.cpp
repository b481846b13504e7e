#include "values/tail.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "values/coding.hpp"

namespace kybos {

using syntax::Range;

namespace {

bool could_notice_shortfall(const Distribution& model, std::uint64_t trials) {
  return model.tail().weight * gmp_operand(trials) > model.total() && !is_list_exact(model);
}

[[noreturn]] void refuse_rough(const Distribution& model, std::uint64_t trials) {
  refuse("the model {}. Its chances may each be short by {:.2g}, which {} could notice. Use {}.",
         cause_of_tail(model), shortfall(model), counted(trials, "roll"), remedy_for_tail(model));
}

Distribution without_tail(const Distribution& model) {
  std::vector<Outcome> outcomes(model.begin(), model.end());
  if (is_list_exact(model)) outcomes.push_back({outcome_for_tail(model), model.tail().weight});
  return Distribution(std::move(outcomes));
}

// One that is not listed, and that does not stand for the tail.
Value unused_code(const Distribution& model) {
  Value code = lowest_value;
  while (model.weight(code) > 0 || code == outcome_for_tail(model)) ++code;
  return code;
}

}  // namespace

Overlap tail_within(const Distribution& distribution, Range outcomes) {
  const DistributionTail& tail = distribution.tail();
  if (tail.weight == 0) return Overlap::none;
  if (!are_numbers(distribution.kind())) {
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

Bounded chance_within(const Distribution& distribution, Range outcomes) {
  Integer listed;
  for (const Outcome* each =
           std::ranges::lower_bound(distribution, outcomes.low, {}, &Outcome::value);
       each != distribution.end() && each->value <= outcomes.high; ++each)
    listed += each->weight;
  const Overlap overlap = tail_within(distribution, outcomes);
  if (overlap == Overlap::all) listed += distribution.tail().weight;
  const Rational least = fraction(listed, distribution.total());
  if (overlap != Overlap::unknown) return {least};
  return Bounded::between(least, least + tail_chance(distribution));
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

bool has_visible_tail(const Distribution& distribution) {
  return distribution.tail().weight * 10'000 > distribution.total();
}

bool is_yes_or_no(const Distribution& distribution) {
  const syntax::Range listed = listed_range(distribution);
  return distribution.kind() == ResultKind::number && listed.low >= 0 && listed.high <= 1 &&
         tail_within(distribution, {2, highest_value}) == Overlap::none &&
         tail_within(distribution, {lowest_value, -1}) == Overlap::none;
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

std::string cause_of_tail(const Distribution& distribution) {
  if (!distribution.tail().is_rounded) return "has no longest length";
  return fmt::format("was computed in floating point, to within {:.2g}",
                     to_double(tail_chance(distribution)));
}

std::string remedy_for_tail(const Distribution& distribution) {
  constexpr double most_rounding = 1e-8;  // More than this was cut off, and not only rounded
  const bool is_only_rounded =
      distribution.tail().is_rounded && to_double(tail_chance(distribution)) <= most_rounding;
  return is_only_rounded ? mention("arithmetic", "exact") : "a smaller " + mention("tail");
}

std::string advice_on_rounding(const Distribution& distribution) {
  if (!distribution.tail().is_rounded) return {};
  return fmt::format(" {} gives fractions.", mention("arithmetic", "exact"));
}

void refuse_unknown(const Distribution& distribution, std::string_view number) {
  refuse("this roll {}, and its {} is not known.{}", cause_of_tail(distribution), number,
         advice_on_rounding(distribution));
}

std::string why_undecided() {
  return fmt::format(
      "a roll has no longest length or was computed in floating point, and the chances are closer "
      "than their bounds. If they differ, a smaller {} or {} settles it.",
      mention("tail"), mention("arithmetic", "exact"));
}

double shortfall(const Distribution& model) {
  return is_list_exact(model) ? 0 : ratio(model.tail().weight, model.total());
}

bool is_too_rough(const Distribution& model, std::uint64_t trials) {
  constexpr double most_shortfall = 0.01;
  return shortfall(model) > most_shortfall && could_notice_shortfall(model, trials);
}

Distribution pooled(const Distribution& model, std::uint64_t trials) {
  if (model.tail().weight == 0) return model;
  if (could_notice_shortfall(model, trials)) refuse_rough(model, trials);
  return without_tail(model);
}

Value pooled_outcome(const Distribution& model, bool is_list_exact, std::optional<Value> rolled) {
  if (!rolled) return unused_code(model);
  if (model.tail().weight == 0) return *rolled;
  const Outcome* next =
      std::ranges::lower_bound(model.begin(), model.end() - 1, *rolled, {}, &Outcome::value);
  if (next->value == rolled || !may_occur(model, *rolled)) return *rolled;
  return is_list_exact ? outcome_for_tail(model) : next->value;
}

Pooled pooled(const Tally& tally, const Distribution& model) {
  const program::ResultType& wanted = Coding::type(model);
  const program::ResultType& own = type_beside(tally, wanted);
  check_can_agree(wanted.kind(), own.kind());
  if (is_too_rough(model, tally.trials())) refuse_rough(model, tally.trials());
  const bool is_exact = is_list_exact(model);
  std::map<Value, std::uint64_t> counts;
  for (const auto& [code, count] : tally.counts())
    counts[pooled_outcome(model, is_exact, wanted.code_of(code, own))] += count;
  return {Tally(counts), model.tail().weight == 0 ? model : without_tail(model)};
}

}  // namespace kybos
