#include "kybos/distribution.hpp"

#include <algorithm>
#include <utility>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"

namespace kybos {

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
  total_ += tail.weight;
  if (tail.weight > 0) tail_ = std::move(tail);
}

Integer Distribution::weight(Value value) const {
  const Outcome* found = std::ranges::lower_bound(begin(), end(), value, {}, &Outcome::value);
  return found != end() && found->value == value ? found->weight : 0;
}

Rational Distribution::probability(Value value) const { return fraction(weight(value), total_); }

Rational Distribution::at_least(Value value) const {
  return 1 - at_most(value) + probability(value);
}

Rational Distribution::at_most(Value value) const {
  Integer sum;
  for (const Outcome& outcome : *this) {
    if (outcome.value > value) break;
    sum += outcome.weight;
  }
  return fraction(sum, total_);
}

Rational Distribution::mean() const {
  if (tail_.moments.size() == 1) return tail_.moments[0].mean;
  Integer sum;
  for (const Outcome& outcome : *this) add_product(sum, outcome.weight, outcome.value);
  return fraction(sum, total_ - tail_.weight);
}

Rational Distribution::variance() const {
  if (tail_.moments.size() == 1) return tail_.moments[0].variance;
  Integer squares;
  Integer factor;
  for (const Outcome& outcome : *this) {
    factor = gmp_operand(outcome.value);
    add_product(squares, outcome.weight, factor *= factor);
  }
  const Rational centre = mean();
  return fraction(squares, total_ - tail_.weight) - centre * centre;
}

Value Distribution::quantile(const Rational& share) const {
  if (share < 0 || share > 1) fail("a quantile lies between 0 and 1, not at {}.", share.get_str());
  const Integer needed = (total_ * share.get_num() + share.get_den() - 1) / share.get_den();
  Integer sum;
  for (const Outcome& outcome : *this) {
    sum += outcome.weight;
    if (sum >= needed) return outcome.value;
  }
  return max();
}

Rational distance(const Distribution& a, const Distribution& b) {
  const Integer common = lcm(a.total(), b.total());
  const Integer scale_a = common / a.total();
  const Integer scale_b = common / b.total();
  Integer excess;
  for (const Outcome& outcome : a) {
    const Integer difference = outcome.weight * scale_a - b.weight(outcome.value) * scale_b;
    if (difference > 0) excess += difference;
  }
  return fraction(excess, common);
}

}  // namespace kybos
