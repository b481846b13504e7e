#include "values/coding.hpp"

#include <map>
#include <utility>

#include "base/fail.hpp"
#include "program/program.hpp"

namespace kybos {
namespace {

using program::ResultType;

const char* plural_of(ResultKind kind) {
  if (kind == ResultKind::mixed) return "labels and numbers";
  return are_numbers(kind) ? "numbers" : kind == ResultKind::label ? "labels" : "tuples";
}

const ResultType& whole_numbers() {
  static const ResultType type;
  return type;
}

TypePtr shared_type(ResultType type) { return std::make_shared<const ResultType>(std::move(type)); }

TypePtr decimals(Value denominator) {
  return shared_type(ResultType::of({{.denominator = denominator}}, {}, {}));
}

Value rescaled(Value code, Value from, Value to) {
  const Wide scaled = Wide{code} * (to / from);
  if (!fits_value(scaled)) {
    fail("{} is too large to be set beside numbers with steps of {}. Ask for each roll by itself.",
         decimal_text(number_of(code, from)), decimal_text(number_of(1, to)));
  }
  return static_cast<Value>(scaled);
}

DistributionTail multiplied(DistributionTail tail, Value factor) {
  const Integer times = to_integer(factor);
  const auto scale = [](std::optional<Bounded>& number, const Integer& by) {
    if (number) number = {number->value * by, number->error * by};
  };
  for (TailPart& part : tail.parts) {
    for (Value* end : {&part.low, &part.high})
      *end = static_cast<Value>(std::clamp<Wide>(Wide{*end} * factor, lowest_value, highest_value));
    scale(part.mean, times);
    scale(part.variance, times * times);
  }
  for (auto& [mean, variance] : tail.moments) {
    mean *= times;
    variance *= times * times;
  }
  return tail;
}

}  // namespace

TypePtr type_of(const program::ProgramPtr& program) { return {program, &program->type}; }

Distribution Coding::typed(Distribution distribution, TypePtr type) {
  distribution.type_ = type->kind() == ResultKind::number ? nullptr : std::move(type);
  return distribution;
}

Tally Coding::typed(Tally tally, TypePtr type) {
  tally.type_ = std::move(type);
  return tally;
}

const ResultType& Coding::type(const Distribution& distribution) {
  return distribution.type_ ? *distribution.type_ : whole_numbers();
}

bool can_agree(ResultKind a, ResultKind b) {
  if (a == ResultKind::tuple || b == ResultKind::tuple) return a == b;
  return a == ResultKind::mixed || b == ResultKind::mixed || are_numbers(a) == are_numbers(b);
}

void check_can_agree(ResultKind model, ResultKind other) {
  if (can_agree(model, other)) return;
  fail("the model gives {}, and is compared with {}. Both must be of one kind.", plural_of(model),
       plural_of(other));
}

const ResultType& type_beside(const Tally& tally, const ResultType& other) {
  if (Coding::type(tally)) return *Coding::type(tally);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types live as long as their programs
  return can_agree(other.kind(), ResultKind::number) ? whole_numbers() : other;
}

Distribution over(Value denominator, const Distribution& numbers) {
  const Value own = numbers.denominator();
  if (own == denominator) return numbers;
  std::vector<Outcome> outcomes;
  for (const auto& [code, weight] : numbers)
    outcomes.push_back({rescaled(code, own, denominator), weight});
  return Coding::typed({std::move(outcomes), multiplied(numbers.tail(), denominator / own)},
                       decimals(denominator));
}

Tally over(Value denominator, const Tally& numbers) {
  const Value own = denominator_of(numbers);
  if (own == denominator) return numbers;
  std::map<Value, std::uint64_t> counts;
  for (const auto& [code, count] : numbers.counts())
    counts.emplace_hint(counts.end(), rescaled(code, own, denominator), count);
  return Coding::typed(Tally(counts, numbers.discarded()), decimals(denominator));
}

std::vector<Distribution> over_one_denominator(std::vector<Distribution> distributions) {
  Value common = 1;
  for (const Distribution& each : distributions)
    common = program::common_denominator(common, each.denominator());
  for (Distribution& each : distributions) {
    if (are_numbers(each.kind())) each = over(common, each);
  }
  return distributions;
}

Value denominator_of(const Tally& tally) {
  return Coding::type(tally) ? Coding::type(tally)->denominator() : 1;
}

Distribution marginal(const Distribution& joint, std::size_t part) {
  std::vector<Outcome> outcomes;
  for (const auto& [code, weight] : joint)
    outcomes.push_back({Coding::type(joint).decode(code)[part], weight});
  DistributionTail tail = joint.tail();
  if (!tail.parts.empty()) tail.parts = {joint.tail().parts[part]};
  if (!tail.moments.empty()) tail.moments = {joint.tail().moments[part]};
  return Coding::typed({std::move(outcomes), std::move(tail)},
                       shared_type(Coding::type(joint).part(part)));
}

Tally marginal(const Tally& joint, std::size_t part) {
  std::map<Value, std::uint64_t> counts;
  for (const auto& [code, count] : joint.counts())
    counts[Coding::type(joint)->decode(code)[part]] += count;
  return Coding::typed(Tally(counts), shared_type(Coding::type(joint)->part(part)));
}

}  // namespace kybos
