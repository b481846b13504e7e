#include "exact/two_rolls.hpp"

#include <algorithm>

#include "algebra/polynomial.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "exact/answer.hpp"
#include "exact/costs.hpp"
#include "program/expression.hpp"
#include "values/faces.hpp"

namespace kybos::exact {
namespace {

Distribution held_distribution(const Expression& roll, HeldMemory& held, const Control& control) {
  Distribution found = distribution_of(roll, control);
  held.add(algebra::bytes_of(found));
  return found;
}

Distribution whole_die(const Expression& roll, HeldMemory& held, const Control& control) {
  check_gives_whole_number(roll);
  check_not_anydice(roll);
  Distribution die = held_distribution(roll, held, in_fractions(control));
  if (die.tail().weight != 0)
    fail("{} has no longest length, so it has no list of faces.{}", quote(roll.title()),
         ExpressionAccess::roll(roll)->is_open_ended
             ? " " + mention("depth") + " limits its explosions."
             : "");
  return die;
}

// The outcomes of `second` that make the sum with this value: all of them, if there is no sum.
std::span<const Outcome> partners(Value value, const Distribution& second,
                                  std::optional<Value> sum) {
  if (!sum) return second;
  const Wide wanted = Wide{*sum} - value;
  const Outcome* found = std::partition_point(
      second.begin(), second.end(), [&](const Outcome& face) { return face.value < wanted; });
  return {found, found != second.end() && found->value == wanted ? 1U : 0U};
}

std::vector<Value> grid_faces(const Expression& roll, HeldMemory& held, const Control& control) {
  constexpr std::size_t most_faces = 10'000;
  auto faces = faces_of(whole_die(roll, held, control), most_faces);
  if (!faces)
    refuse(
        "{} can fall in more than {} equally likely ways, which is the most for a side of a grid. "
        "No option raises this, but {} gives the chances of winning.",
        quote(roll.title()), grouped(most_faces), mention_command("matrix"));
  return std::move(*faces);
}

}  // namespace

Difference difference_between(const Expression& first, const Expression& second,
                              const Control& control) {
  const OneJob job;
  Budget budget(control);
  HeldMemory held(budget);
  const Distribution a = held_distribution(first, held, control);
  const Distribution b = held_distribution(second, held, control);
  budget.spend(cost::distance(a.size(), cost::words_of(std::max(a.total(), b.total()))));
  if (are_alike(first, second)) return {true, {}};
  const Bounded apart = bounded_distance(a, b);
  if (apart.is_exact() || apart.low() > 0) return {apart.value == 0, apart};
  // Tails can hide a difference of their own size. The moments may still tell.
  const auto differ = [](const std::optional<Bounded>& x, const std::optional<Bounded>& y) {
    return x && y && abs(x->value - y->value) > x->error + y->error;
  };
  if (differ(a.bounded_mean(), b.bounded_mean()) ||
      differ(a.bounded_variance(), b.bounded_variance()))
    return {false, apart};
  return {std::nullopt, apart};
}

Throws throws_of(const Expression& first, const Expression& second, std::optional<Value> sum,
                 const Control& control) {
  const OneJob job;
  Budget budget(control);
  HeldMemory held(budget);
  Throws throws{whole_die(first, held, control), whole_die(second, held, control)};
  if (!sum)
    check_rows(Integer(throws.first.total() * throws.second.total()).get_d(), control.limits);
  const double pairs = as_double(throws.first.size()) * (sum ? 1 : as_double(throws.second.size()));
  budget.spend(cost::listing_throws(pairs, throws.first.size() + throws.second.size()));

  Integer rows;
  for (const Outcome& a : throws.first) {
    for (const Outcome& b : partners(a.value, throws.second, sum)) {
      throws.by_sum[syntax::Place{}.fit(Wide{a.value} + b.value)].emplace_back(&a, &b);
      add_product(rows, a.weight, b.weight);
    }
  }
  check_rows(rows.get_d(), control.limits);
  return throws;
}

std::pair<std::vector<Value>, std::vector<Value>> faces_of_both(const Expression& first,
                                                                const Expression& second,
                                                                bool are_added,
                                                                const Control& control) {
  const OneJob job;
  Budget budget(control);
  HeldMemory held(budget);
  std::vector<Value> rows = grid_faces(first, held, control);
  std::vector<Value> columns = grid_faces(second, held, control);
  if (const std::uint64_t pairs = rows.size() * columns.size();
      as_double(pairs) > control.limits.rows)
    refuse("the grid would have {} cells, which count as rows. Raise the limit with {}.",
           grouped(pairs), mention("max_rows"));
  if (are_added && !(fits_value(Wide{rows.front()} + columns.front()) &&
                     fits_value(Wide{rows.back()} + columns.back())))
    fail("a sum of two faces overflows a 64-bit integer.");
  return {std::move(rows), std::move(columns)};
}

}  // namespace kybos::exact
