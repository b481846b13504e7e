#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "audit/audit.hpp"
#include "stats/power.hpp"

namespace kybos::audit {

// The bias that a die's rolls would catch, and the rolls that would catch the bias asked about.
struct Sensitivity {
  double detectable;
  std::optional<std::uint64_t> needed;  // Empty if no number would do
};

// Power takes many random tallies to measure, and the dice of a log mostly ask the same questions.
class Sensitivities {
 public:
  // `trials` is the number of random tallies behind the test's simulated p-values.
  Sensitivities(const PowerOptions& options, double bias, std::uint64_t trials, Control control)
      : options_(options), bias_(bias), trials_(trials), control_(std::move(control)) {}

  std::optional<Sensitivity> of(const DieAudit& die) {
    if (die.model.size() < 2) return {};
    stats::PowerStudy study(die.model, options_, control_, trials_);
    auto known = std::ranges::find_if(
        known_, [&](const Known& each) { return std::ranges::equal(each.model, die.model); });
    if (known == known_.end())
      known = known_.insert(known, {die.model, study.rolls_for_bias(bias_)});
    if (!known->detectable.contains(die.rolls))
      known->detectable.emplace(die.rolls, study.detectable_bias(die.rolls));
    return Sensitivity{known->detectable.at(die.rolls), known->needed};
  }

 private:
  struct Known {
    Distribution model;
    std::optional<std::uint64_t> needed;
    std::map<std::uint64_t, double> detectable{};  // By the number of rolls
  };

  PowerOptions options_;
  double bias_;
  std::uint64_t trials_;
  Control control_;
  std::vector<Known> known_;
};

}  // namespace kybos::audit
