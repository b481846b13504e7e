#include "exact/explosion.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "exact/costs.hpp"

namespace kybos::exact {
namespace {

[[noreturn]] void refuse_depth(const Exploding& how) {
  how.place.fail(fmt::format("this explosion would have to be followed too far. Limit the extra "
                             "rolls with {}, or estimate the answer with {}.",
                             mention("depth"), mention_command("simulate")),
                 Error::Kind::limit);
}

// The first k from `least` on for which more faces explode with less than the tolerance.
Value last_followed(Integer going, Integer stopping, Value count, Value least, double tolerance,
                    Budget& budget) {
  const Integer common = gcd(going, stopping);
  going /= common;
  stopping /= common;
  const Integer all = going + stopping;
  const double fewest =
      std::max(as_double(count), -std::log(tolerance) / 2) * ratio(going, stopping) / 2;
  budget.expect(cost::finding_depth(fewest, cost::words_of_dice(as_double(count) + fewest, all)));

  Integer ways = kybos::power(stopping, count);  // For this k
  Integer total = kybos::power(all, count);
  Integer left = total - ways;
  Value k = 0;
  for (; k < least || ratio(left, total) >= tolerance; ++k) {
    budget.spend(cost::one_more_roll(total));
    ways = ways * going * gmp_operand(count + k) / gmp_operand(k + 1);
    left = left * all - ways;
    total *= all;
  }
  return k;
}

}  // namespace

OpenExplosion explode(const Truncated& die, Value count, const Exploding& how, double tolerance,
                      Budget& budget, Value least) {
  OpenExplosion found{part_of(die.listed, how.band, true), part_of(die.listed, how.band, false)};
  if (found.stopping.empty() && die.is_whole()) syntax::refuse_endless_explosion(how.place);
  // What ranges leave out must stay far below what is left here.
  if (found.stopping.empty() || tolerance < how.negligible * 1e10) refuse_depth(how);
  const Integer going = total(found.going);
  const Integer stopping = total(found.stopping);
  const Value last =
      going == 0 ? 0 : last_followed(going, stopping, count, least, tolerance, budget);
  if (last > Wide{count} * how.plausible && last > least) refuse_depth(how);

  const Integer all = die.total();
  budget.spend(cost::ways_to_explode(as_double(last),
                                     cost::words_of_dice(as_double(count + last), 2 * all)));
  found.ways.reserve(to_size(last) + 1);
  Integer ways = kybos::power(all, last);
  for (Value k = 0; k <= last; ++k) {
    found.ways.push_back(ways);
    ways = ways * gmp_operand(count + k) / gmp_operand(k + 1) / all;
  }
  Integer sum;
  for (Value k = last; k >= 0; --k) sum = sum * going + found.ways[k];
  found.followed = fraction(sum * kybos::power(stopping, count), kybos::power(all, count + last));
  return found;
}

}  // namespace kybos::exact
