#pragma once

#include "kybos/experiment.hpp"

namespace kybos {

Estimate estimate_of(const Quantity& quantity, const Tally& tally, double alpha);

// As measure(), where the whole run has already given this tally.
Measurement measurement_of(const Quantity& quantity, const Distribution& model, Tally tally,
                           const Trials& trials, const Sampling& sampling, double alpha);

}  // namespace kybos
