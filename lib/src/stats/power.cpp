// How many rolls catch a bias, and what bias a number of rolls catches.
//
// The non-central chi-square law gives a first answer. It stands if the real test has the wanted
// power there, and otherwise it is where a search with the real test starts.

#include "stats/power.hpp"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "stats/laws.hpp"
#include "stats/planned_test.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::stats {
namespace {

// A number of rolls that is enough where one fewer is not, looked for from `start`. With a
// `precision`, that much of it may be spare.
template <typename Enough>
std::optional<std::uint64_t> edge_of(Enough is_enough, std::uint64_t start, double precision = 0) {
  constexpr std::uint64_t most = std::uint64_t{1} << 62U;
  std::uint64_t too_few = 0;
  std::uint64_t enough = start;
  while (!is_enough(enough)) {
    if (enough >= most) return {};
    too_few = std::exchange(enough, 2 * enough);
  }
  while (as_double(enough - too_few) > 1 + precision * as_double(enough)) {
    const std::uint64_t middle = too_few + (enough - too_few) / 2;
    (is_enough(middle) ? enough : too_few) = middle;
  }
  return enough;
}

std::uint64_t required(std::optional<std::uint64_t> rolls) {
  if (!rolls) fail("the bias is too small to catch with any number of rolls up to 10^18.");
  return *rolls;
}

double power_by_law(const Chances& model, const Chances& actual, std::uint64_t rolls,
                    double alpha) {
  const std::vector<Bin> bins = plan_for(model, rolls).bins;
  const Binned die = binned(actual, model, bins);
  if (die.shares.empty()) return 1;
  double non_centrality = 0;
  for (std::size_t i = 0; i < bins.size(); ++i)
    non_centrality +=
        deviation(Statistic::pearson, as_double(rolls) * die.shares[i], bins[i].expected);
  return die.whole_power(rejection_chance(non_centrality, bins.size() - 1, alpha), rolls);
}

// The die whose first faces are too common, and the others too rare, by this Cohen's w. The first
// faces have as nearly half of the chance as so large a bias allows.
std::optional<Chances> first_faces_heavy(Chances die, double bias) {
  const double most = (1 + 1e-9) / (1 + bias * bias);
  std::size_t heavy = 0;
  double share = 0;
  for (; heavy + 1 < die.size(); ++heavy) {
    const double next = share + die[heavy].share;
    if (next > most || (heavy > 0 && next - 0.5 >= 0.5 - share)) break;
    share = next;
  }
  double rest = 0;
  for (std::size_t i = heavy; i < die.size(); ++i) rest += die[i].share;
  if (share == 0 || rest == 0) return {};
  const double odds = std::sqrt(rest / share);
  for (std::size_t i = 0; i < die.size(); ++i)
    die[i].share *= i < heavy ? 1 + bias * odds : std::max(0.0, 1 - bias / odds);
  return die;
}

// The dice that a bias stands for: heavy on the low faces, and heavy on the high ones.
std::vector<Chances> biased_dice(const Chances& model, double bias) {
  std::vector<Chances> dice;
  if (auto low = first_faces_heavy(model, bias)) dice.push_back(std::move(*low));
  const Chances mirrored(model.rbegin(), model.rend());
  if (std::ranges::equal(model, mirrored, {}, &Chance::share, &Chance::share)) return dice;
  if (const auto high = first_faces_heavy(mirrored, bias))
    dice.emplace_back(high->rbegin(), high->rend());
  return dice;
}

// The power against whichever of the dice is hardest to catch.
double least_power(PlannedTest& test, const std::vector<Chances>& dice) {
  double least = dice.empty() ? 0 : 1;
  for (const Chances& die : dice) least = std::min(least, test.power_against(die));
  return least;
}

double bias_by_law(std::size_t df, std::uint64_t rolls, double alpha, double wanted) {
  double low = 0;
  double high = 1e4 + as_double(df);
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (rejection_chance(middle, df, alpha) < wanted ? low : high) = middle;
  }
  return std::sqrt(high / as_double(rolls));
}

// A chance that a billion rolls could not notice moves no power.
constexpr std::uint64_t most_plausible_rolls = 1'000'000'000;

// The die as a test against the model counts it.
Distribution as_counted(const Distribution& die, const Distribution& model) {
  check_can_agree(model.kind(), die.kind());
  if (die.tail().weight * gmp_operand(most_plausible_rolls) > die.total())
    refuse("the real die {}. The {:.2g} that is not listed is too rough for a power.{}",
           cause_of_tail(die), to_double(tail_chance(die)), advice_on_rounding(die));
  const bool is_exact = is_list_exact(model);
  std::vector<Outcome> outcomes;
  for (const auto& [own, weight] : die) {
    const std::optional<Value> code = Coding::type(model).code_of(own, Coding::type(die));
    outcomes.push_back({pooled_outcome(model, is_exact, code), weight});
  }
  return Distribution(std::move(outcomes));
}

}  // namespace

PowerStudy::PowerStudy(const Distribution& model, const PowerOptions& options, Control control,
                       std::uint64_t trials)
    : exact_(model),
      model_(chances_of(pooled(model, most_plausible_rolls))),
      test_{.alpha = options.alpha, .trials = trials},
      wanted_(options.power),
      control_(std::move(control)),
      budget_(control_) {
  check_level(options.alpha);
  check_level(options.power, "power");
  if (options.power <= options.alpha)
    fail("{} must be above {}.", mention("power"), mention("alpha"));
  budget_.reserve(150 * as_double(model.size()));
}

// With so many rolls in every bin, counts are as good as normal. Past 10^14 rolls, doubles could
// not draw a random tally anyway.
bool PowerStudy::is_law_exact(std::uint64_t rolls) const {
  return as_double(rolls) > 1e14 ||
         std::ranges::min(expected_in(plan_for(model_, rolls).bins)) > 1e4;
}

// Within four standard errors of a measured power.
bool PowerStudy::is_wanted(double power) const {
  return std::abs(power - wanted_) <=
         4 * std::sqrt(wanted_ * (1 - wanted_) / PlannedTest::tallies_tried);
}

std::optional<std::uint64_t> PowerStudy::fewest_rolls(const std::vector<Chances>& dice,
                                                      std::optional<std::uint64_t> estimate) {
  if (!estimate || dice.empty() || is_law_exact(*estimate)) return estimate;
  const auto power_with = [&](std::uint64_t rolls) {
    if (is_law_exact(rolls)) {
      double least = 1;
      for (const Chances& die : dice)
        least = std::min(least, power_by_law(model_, die, rolls, test_.alpha));
      return least;
    }
    PlannedTest test(model_, rolls, test_, budget_);
    return least_power(test, dice);
  };
  const auto is_enough = [&](std::uint64_t rolls) { return power_with(rolls) >= wanted_; };
  if (model_.size() > 2)
    return is_wanted(power_with(*estimate)) ? estimate : edge_of(is_enough, *estimate, 0.002);

  // With two outcomes the power is exact, and is a saw: it drops each time that a rejection comes
  // to need one more hit. Earlier teeth may reach the wanted power too.
  const auto edge = edge_of(is_enough, *estimate);
  if (!edge) return {};
  std::uint64_t fewest = *edge;
  const std::uint64_t step = 1 + fewest / 2000;
  for (std::uint64_t rolls = fewest; rolls > step && fewest - rolls < 300 * step;) {
    const double power = power_with(rolls -= step);
    if (power >= wanted_) fewest = rolls;
    if (power < wanted_ - 0.3) break;
  }
  return first_where(fewest - std::min(step, fewest) + 1, fewest, is_enough);
}

std::uint64_t PowerStudy::rolls_needed(const Distribution& actual) {
  const Chances die = chances_of(as_counted(actual, exact_));
  if (const Bounded apart = bounded_distance(exact_, actual); apart.low() == 0)
    fail("the two distributions are the same{}, so no number of rolls tells them apart.",
         apart.is_exact() ? "" : " as far as they were followed");
  const auto is_enough = [&](std::uint64_t rolls) {
    budget_.spend(30 * as_double(model_.size() + die.size()));
    return power_by_law(model_, die, rolls, test_.alpha) >= wanted_;
  };
  return required(fewest_rolls({die}, edge_of(is_enough, 1)));
}

std::uint64_t PowerStudy::rolls_needed(double bias) { return required(rolls_for_bias(bias)); }

std::optional<std::uint64_t> PowerStudy::rolls_for_bias(double bias) {
  if (!(bias > 0 && bias <= 1))
    fail("{} must be above 0 and at most 1, such as 0.1 or 10%.", mention("bias"));
  if (model_.size() < 2) fail("a die with one outcome cannot be biased.");
  const auto is_enough = [&](std::uint64_t rolls) {
    budget_.spend(20 * as_double(model_.size()));
    const std::size_t df = plan_for(model_, rolls).bins.size() - 1;
    return rejection_chance(as_double(rolls) * bias * bias, df, test_.alpha) >= wanted_;
  };
  return fewest_rolls(biased_dice(model_, bias), edge_of(is_enough, 1));
}

double PowerStudy::detectable_bias(std::uint64_t rolls) {
  const std::size_t df = rolls == 0 ? 0 : plan_for(model_, rolls).bins.size() - 1;
  if (df == 0) return HUGE_VAL;
  const double estimate = bias_by_law(df, rolls, test_.alpha, wanted_);
  if (is_law_exact(rolls)) return estimate;
  PlannedTest test(model_, rolls, test_, budget_);
  const auto power_at = [&](double bias) { return least_power(test, biased_dice(model_, bias)); };
  if (is_wanted(power_at(estimate))) return estimate;

  // The largest bias puts every roll on the rarer of the two end faces.
  const double largest = std::sqrt(1 / std::min(model_.front().share, model_.back().share) - 1);
  double missed = 0;
  double caught = std::min(estimate, largest);
  while (power_at(caught) < wanted_) {
    if (caught == largest || caught > 1e9) return HUGE_VAL;
    missed = std::exchange(caught, std::min(1.5 * caught, largest));
  }
  while (caught - missed > 0.002 * caught && caught > 1e-3 * estimate) {
    const double middle = (missed + caught) / 2;
    (power_at(middle) < wanted_ ? missed : caught) = middle;
  }
  return caught;
}

}  // namespace kybos::stats

namespace kybos {

std::uint64_t rolls_needed(const Distribution& model, const Distribution& actual,
                           const PowerOptions& options) {
  return stats::PowerStudy(model, options).rolls_needed(actual);
}

std::uint64_t rolls_needed(const Distribution& model, double bias, const PowerOptions& options) {
  return stats::PowerStudy(model, options).rolls_needed(bias);
}

double detectable_bias(const Distribution& model, std::uint64_t rolls,
                       const PowerOptions& options) {
  return stats::PowerStudy(model, options).detectable_bias(rolls);
}

}  // namespace kybos
