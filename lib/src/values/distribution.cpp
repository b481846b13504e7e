#include "kybos/distribution.hpp"

#include <algorithm>
#include <utility>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos {
namespace {

void check_order(const Distribution& distribution, std::string_view wanted) {
  if (are_numbers(distribution.kind())) return;
  fail("{} has no {}. End the program with a number.", program::name_of(distribution.kind()),
       wanted);
}

// A numerator must not pass for the number.
void check_not_decimal(const Distribution& distribution, std::string_view function) {
  if (distribution.kind() != ResultKind::decimal) return;
  fail("this roll gives decimals, which are no Values. Call {} on its numerators().", function);
}

// Of the codes from `low` to `high`, which need not fit 64 bits.
Bounded chance_between(const Distribution& distribution, const Integer& low, const Integer& high) {
  if (low > high) return {};
  return chance_within(distribution, {to_value(std::max(low, to_integer(lowest_value))),
                                      to_value(std::min(high, to_integer(highest_value)))});
}

std::optional<Bounded> divided(std::optional<Bounded> number, const Integer& divisor) {
  if (number && divisor != 1) number = {number->value / divisor, number->error / divisor};
  return number;
}

std::optional<Bounded> mean_of_codes(const Distribution& distribution) {
  const DistributionTail& tail = distribution.tail();
  if (tail.moments.size() == 1) return Bounded{tail.moments[0].mean};
  if (tail.weight > 0) return tail.parts[0].mean;
  Integer sum;
  for (const Outcome& outcome : distribution) add_product(sum, outcome.weight, outcome.value);
  return Bounded{fraction(sum, distribution.total())};
}

std::optional<Bounded> variance_of_codes(const Distribution& distribution) {
  const DistributionTail& tail = distribution.tail();
  if (tail.moments.size() == 1) return Bounded{tail.moments[0].variance};
  if (tail.weight > 0) return tail.parts[0].variance;
  Integer squares;
  Integer factor;
  for (const Outcome& outcome : distribution) {
    factor = gmp_operand(outcome.value);
    add_product(squares, outcome.weight, factor *= factor);
  }
  const Rational centre = mean_of_codes(distribution)->value;
  return Bounded{fraction(squares, distribution.total()) - centre * centre};
}

// `of` is the distribution whose tail may leave the number open.
Rational exactly(const Distribution& of, const std::optional<Bounded>& number,
                 std::string_view function) {
  if (!number) refuse_unknown(of, function);
  if (number->is_exact()) return number->value;
  refuse(
      "a roll {}. That leaves this number open by {:.2g}, so it has no exact value. "
      "bounded_{} gives it with that bound.{}",
      cause_of_tail(of), 2 * to_double(number->error), function, advice_on_rounding(of));
}

}  // namespace

Distribution::Distribution(std::vector<Outcome> outcomes) {
  if (!std::ranges::is_sorted(outcomes, {}, &Outcome::value)) {
    std::ranges::sort(outcomes, {}, &Outcome::value);
  }
  std::size_t kept = 0;
  for (Outcome& outcome : outcomes) {
    if (outcome.weight < 0) fail("the weight of {} is negative.", outcome.value);
    if (outcome.weight == 0) continue;
    total_ += outcome.weight;
    if (kept > 0 && outcomes[kept - 1].value == outcome.value) {
      outcomes[kept - 1].weight += outcome.weight;
    } else {
      std::swap(outcomes[kept++], outcome);
    }
  }
  if (kept == 0) fail("a distribution needs an outcome with a weight above 0.");
  outcomes.resize(kept);
  outcomes_ = std::make_shared<const std::vector<Outcome>>(std::move(outcomes));
}

Distribution::Distribution(std::vector<Outcome> outcomes, DistributionTail tail)
    : Distribution(std::move(outcomes)) {
  if (tail.weight < 0) fail("the weight of the tail is negative.");
  if (tail.weight == 0) return;
  if (tail.parts.empty()) tail.parts.resize(std::max<std::size_t>(tail.moments.size(), 1));
  if (std::ranges::any_of(tail.parts, [](const TailPart& part) { return part.low > part.high; }))
    fail("the range of the tail is empty.");
  total_ += tail.weight;
  tail_ = std::move(tail);
}

ResultKind Distribution::kind() const { return Coding::type(*this).kind(); }

Value Distribution::denominator() const { return Coding::type(*this).denominator(); }

Distribution Distribution::numerators() const {
  check_order(*this, "numerators");
  Distribution whole = *this;
  whole.type_ = nullptr;
  return whole;
}

Integer Distribution::weight(Value value) const {
  const Outcome* found = std::ranges::lower_bound(begin(), end(), value, {}, &Outcome::value);
  return found != end() && found->value == value ? found->weight : 0;
}

Bounded Distribution::bounded_probability(Value value) const {
  check_not_decimal(*this, "probability with a Rational, or");
  return chance_within(*this, {value, value});
}

Bounded Distribution::bounded_at_least(Value value) const {
  check_not_decimal(*this, "at_least with a Rational, or");
  return bounded_at_least(Rational(to_integer(value)));
}

Bounded Distribution::bounded_at_most(Value value) const {
  check_not_decimal(*this, "at_most with a Rational, or");
  return bounded_at_most(Rational(to_integer(value)));
}

Bounded Distribution::bounded_probability(const Rational& number) const {
  const std::optional<Value> code = Coding::type(*this).code_of(std::vector<Scalar>{number});
  return code ? chance_within(*this, {*code, *code}) : Bounded{};
}

Bounded Distribution::bounded_at_least(const Rational& number) const {
  check_order(*this, "chance of at least");
  return chance_between(*this, ceiling_of(number * to_integer(denominator())),
                        to_integer(highest_value));
}

Bounded Distribution::bounded_at_most(const Rational& number) const {
  check_order(*this, "chance of at most");
  return chance_between(*this, to_integer(lowest_value),
                        floor_of(number * to_integer(denominator())));
}

std::optional<Bounded> Distribution::bounded_mean() const {
  check_order(*this, "mean");
  return divided(mean_of_codes(*this), to_integer(denominator()));
}

std::optional<Bounded> Distribution::bounded_variance() const {
  check_order(*this, "variance");
  return divided(variance_of_codes(*this), power(to_integer(denominator()), 2));
}

// It is known if it is the same with the tail at either end of its range.
std::optional<Value> Distribution::known_quantile(const Rational& share) const {
  check_order(*this, "quantile");
  check_not_decimal(*this, "quantile");
  if (share < 0 || share > 1) fail("a quantile lies between 0 and 1, not at {}.", share.get_str());
  const Integer needed =
      std::max<Integer>((total_ * share.get_num() + share.get_den() - 1) / share.get_den(), 1);
  const auto listed_quantile = [&](const Integer& wanted) {
    Integer sum;
    for (const Outcome& outcome : *this) {
      if ((sum += outcome.weight) >= wanted) return wanted > 0 ? outcome.value : lowest_value;
    }
    return highest_value;
  };
  const Value without = listed_quantile(needed);
  if (tail_.weight == 0) return without;
  const Value with = listed_quantile(needed - tail_.weight);
  const Value least = std::clamp(tail_.parts[0].low, with, without);
  const Value most = std::clamp(tail_.parts[0].high, with, without);
  return least == most ? std::optional(least) : std::nullopt;
}

Rational Distribution::probability(Value value) const {
  return exactly(*this, bounded_probability(value), "probability");
}

Rational Distribution::at_least(Value value) const {
  return exactly(*this, bounded_at_least(value), "at_least");
}

Rational Distribution::at_most(Value value) const {
  return exactly(*this, bounded_at_most(value), "at_most");
}

Rational Distribution::probability(const Rational& number) const {
  return exactly(*this, bounded_probability(number), "probability");
}

Rational Distribution::at_least(const Rational& number) const {
  return exactly(*this, bounded_at_least(number), "at_least");
}

Rational Distribution::at_most(const Rational& number) const {
  return exactly(*this, bounded_at_most(number), "at_most");
}

Rational Distribution::mean() const { return exactly(*this, bounded_mean(), "mean"); }

Rational Distribution::variance() const { return exactly(*this, bounded_variance(), "variance"); }

Value Distribution::min() const {
  check_not_decimal(*this, "min");
  const Value lowest = listed_range(*this).low;
  if (tail_.weight > 0 && (type_ || tail_.parts[0].low < lowest))
    refuse("this roll {}, and its minimum may lie in what is not listed.{}", cause_of_tail(*this),
           advice_on_rounding(*this));
  return lowest;
}

Value Distribution::max() const {
  check_not_decimal(*this, "max");
  const Value highest = listed_range(*this).high;
  if (tail_.weight > 0 && (type_ || tail_.parts[0].high > highest))
    refuse("this roll {}, and its maximum may lie in what is not listed.{}", cause_of_tail(*this),
           advice_on_rounding(*this));
  return highest;
}

Value Distribution::quantile(const Rational& share) const {
  if (const std::optional<Value> known = known_quantile(share)) return *known;
  refuse("this roll {}, and its quantile at {} depends on what is not listed.{}",
         cause_of_tail(*this), share.get_str(), advice_on_rounding(*this));
}

// The distance is what `a` has in excess of `b`. At most, all of a's tail adds to that. At least,
// all of b's tail takes from it.
Bounded bounded_distance(const Distribution& a, const Distribution& b) {
  if (!can_agree(a.kind(), b.kind())) return {1};
  const Integer common = lcm(a.total(), b.total());
  const Integer scale_a = common / a.total();
  const Integer scale_b = common / b.total();
  Integer excess;
  Integer open_excess;  // Where b's tail may lie
  for (const auto& [value, weight] : a) {
    const std::optional<Value> code = Coding::type(b).code_of(value, Coding::type(a));
    const Integer difference = weight * scale_a - (code ? b.weight(*code) : 0) * scale_b;
    if (difference <= 0) continue;
    excess += difference;
    if (code && tail_within(b, {*code, *code}) != Overlap::none) open_excess += difference;
  }
  const Rational listed = fraction(excess, common);
  return Bounded::between(listed - std::min(fraction(open_excess, common), tail_chance(b)),
                          listed + tail_chance(a));
}

Rational distance(const Distribution& a, const Distribution& b) {
  return exactly(b.tail().is_rounded || a.tail().weight == 0 ? b : a, bounded_distance(a, b),
                 "distance");
}

}  // namespace kybos
