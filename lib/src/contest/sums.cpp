#include "contest/sums.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "exact/answer.hpp"
#include "program/expression.hpp"
#include "program/ranges.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos {
namespace {

// Whether a sum that has an unlisted roll of `a` can be on either side of the rival's sum, or
// equal.
bool can_matter(const Unlisted& a, const Unlisted& rival, Value dice) {
  if (a.chance == 0) return false;
  const syntax::Range sum =
      program::plus(a.values, program::times({dice - 1, dice - 1}, a.all_values));
  return !program::is_empty(program::overlap(sum, program::times({dice, dice}, rival.all_values)));
}

Rational chance_in(const Unlisted& a, const Match& match) {
  return a.chance * gmp_operand(match.dice) * gmp_operand(match.rounds);
}

void check_followed(const Unlisted& a) {
  if (!a.is_early) return;
  refuse(
      "{} was listed only until {:.2g} was left, since its list grows too long, and the answer "
      "depends on the rest. Try {}, or estimate it with {}, on a program that compares the rolls.",
      quote(shortened(a.die.name(), 60)), to_double(a.chance), mention("arithmetic", "float"),
      mention_command("simulate"));
}

}  // namespace

bool Sums::are_whole() const {
  return std::ranges::all_of(unlisted, [](const Unlisted& each) { return each.chance == 0; });
}

Rational Sums::error(const Match& match) const {
  Rational error;
  for (const Unlisted& a : unlisted) {
    const auto matters = [&](const Unlisted& b) {
      return &a != &b && can_matter(a, b, match.dice);
    };
    if (a.chance == 0 || std::ranges::none_of(unlisted, matters)) continue;
    check_followed(a);
    error += chance_in(a, match);
  }
  return error;
}

Rational error_between(const Unlisted& a, const Unlisted& b, const Match& match) {
  Rational error;
  for (const auto& [one, other] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
    if (!can_matter(*one, *other, match.dice)) continue;
    if (&a != &b) check_followed(*one);  // A set's matrix has each die against itself, unasked.
    error += chance_in(*one, match);
  }
  return error;
}

Sums sums_of(const DiceSet& set, Value dice, Value denominator, Budget& budget) {
  Sums sums;
  HeldMemory held(budget);
  for (const Die& die : set) {
    const Distribution one =
        over(denominator,
             exact::distribution_of(program_of(die.roll()), budget, die.roll().options().tail));
    const HeldMemory twice(budget, 2 * algebra::bytes_of(one));
    algebra::Polynomial faces(one.begin(), one.end());
    Unlisted& rest = sums.unlisted.emplace_back(Unlisted{die, 0, {}, listed_range(one), false});
    if (const DistributionTail& tail = one.tail(); tail.weight != 0) {
      const syntax::Range values{tail.parts[0].low, tail.parts[0].high};
      rest = {die, tail_chance(one), values, hull(values, rest.all_values), tail.is_early};
      algebra::add_scaled(faces, {{outcome_for_tail(one), 1}}, tail.weight, budget);
    }
    held.add(algebra::bytes_of(sums.dice.emplace_back(algebra::power(faces, dice, budget))));
  }
  return sums;
}

}  // namespace kybos
