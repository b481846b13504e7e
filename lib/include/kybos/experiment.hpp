#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"

// Predictions that are put to the test by rolling. reports::experiment() writes them up.
namespace kybos {

/// The share of the trials that give `outcome`, less the share that give `minus`. For what play()
/// counts, 1 alone is the chance of winning, and 1 minus -1 is the edge.
struct Quantity {
  std::string name{};
  Value outcome = 1;
  std::optional<Value> minus{};
};

/// A quantity as it stood after some trials.
struct Estimate {
  std::uint64_t trials = 0;
  double value = 0;
  Interval interval{};
};

/// What rolling says of an exact prediction.
struct Measurement {
  std::string name{};
  Rational exact{};
  Estimate estimate{};              ///< From all the trials
  std::vector<Estimate> earlier{};  ///< From fewer, in rising order
  Tally tally{};
  Fit fit{};         ///< Of all the counts, against the model
  Rational error{};  ///< The most by which `exact` may be off
};

/// Rolls some trials and counts their results, as simulate() and play() do.
using Trials = std::function<Tally(const Sampling&)>;

/// Measures a quantity, and tests the counts against the model. The intervals miss the true value
/// at most `alpha` of the time. The earlier estimates are shorter runs with the same seed.
Measurement measure(const Quantity& quantity, const Distribution& model, const Trials& trials,
                    const Sampling& sampling, double alpha = 1e-4);

/// A question, the answer that exact arithmetic predicts, and the measurements that test it.
struct Experiment {
  std::string question{};
  std::vector<std::string> prediction{};  ///< In sentences
  std::vector<Measurement> measurements{};
  std::vector<std::string> findings{};  ///< Further sentences on what was rolled
  std::uint64_t seed = 0;               ///< The one from which the whole experiment can be repeated
  double alpha = 1e-4;                  ///< That of the measurements, and of their tests together
};

}  // namespace kybos
