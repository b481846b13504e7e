#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "kybos/control.hpp"
#include "kybos/stats.hpp"

namespace kybos {

/// Pearson's chi-square, or the likelihood ratio of the G-test.
enum class Statistic { pearson, g };

/// How real rolls are tested. `alpha` is the level.
struct TestOptions {
  double alpha = 0.05;
  Statistic statistic = Statistic::pearson;
  std::uint64_t trials = 99'999;  ///< Random tallies behind a simulated p-value
  std::uint64_t seed = 0;
};

/// Tests real rolls against a model. With few rolls the p-value is exact or simulated.
Fit test_counts(const Tally& tally, const Distribution& model, const TestOptions& options = {},
                const Control& control = {});

/// How often each roll (second) came right after another (first).
using Transitions = std::map<std::pair<Value, Value>, std::uint64_t>;

/// Tests whether a roll depends on the one before. `tally` counts the same run of rolls.
Fit test_order(const Tally& tally, const Transitions& transitions, const TestOptions& options = {},
               const Control& control = {});

/// What is asked of a test: its level `alpha`, and its power.
struct PowerOptions {
  double alpha = 0.05;
  double power = 0.8;  ///< The wanted chance of a rejection
};

/// The fewest rolls with which test_counts has that power against `model`, when the die really
/// follows `actual`. Counts are whole, so a few more rolls can have slightly less. With more than
/// two outcomes, the power is found from random tallies, and so the count is an estimate.
std::uint64_t rolls_needed(const Distribution& model, const Distribution& actual,
                           const PowerOptions& options = {});

/// The smallest bias that this many rolls would catch, or infinity if there is none. A bias of 0.1
/// is half the faces 10% too common and the others 10% too rare, or the nearest to that by Cohen's
/// w.
double detectable_bias(const Distribution& model, std::uint64_t rolls,
                       const PowerOptions& options = {});

/// The rolls needed to catch such a bias.
std::uint64_t rolls_needed(const Distribution& model, double bias,
                           const PowerOptions& options = {});

}  // namespace kybos
