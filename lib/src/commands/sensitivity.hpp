#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "audit/audit.hpp"
#include "kybos/reports.hpp"
#include "stats/power.hpp"

namespace kybos::reports {

// The bias that a die's rolls would catch, and the rolls that would catch the bias asked about.
struct Sensitivity {
  double detectable;
  std::optional<std::uint64_t> needed;  // Empty if no number would do
};

// Power takes many random tallies to measure, and the dice of a log mostly ask the same questions.
class Sensitivities {
 public:
  Sensitivities(FairOptions options, Control control)
      : options_(std::move(options)), control_(std::move(control)) {}

  std::optional<Sensitivity> of(const audit::DieAudit& die) {
    if (die.model.size() < 2) return {};
    stats::PowerStudy study(die.model, options_.power, control_, options_.trials);
    auto known = std::ranges::find_if(
        known_, [&](const Known& each) { return std::ranges::equal(each.model, die.model); });
    if (known == known_.end())
      known = known_.insert(known, {die.model, study.rolls_for_bias(options_.bias)});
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

  FairOptions options_;
  Control control_;
  std::vector<Known> known_;
};

}  // namespace kybos::reports
