#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/shared/sweep.hpp"
#include "kybos/distribution.hpp"

// What a sweep comes to: a few numbers for each combination of the values of its names.
namespace kybos::reports {

enum class Quantity {
  mean,
  chance,    // That a test is true
  label,     // The chance of one label
  distance,  // Between two distributions
};

// "chance" for a label too.
const char* name_of(Quantity quantity);

// One of those numbers, as the values change.
struct Measure {
  struct Entry {
    Bounded value;
    std::optional<double> sd{};
  };
  std::string title;  // Of a result, or of a part of a tuple
  Quantity quantity;
  std::string label{};
  std::map<NameValues, Entry> entries{};

  [[nodiscard]] bool is_share() const { return quantity != Quantity::mean; }
  // Null if there is none. Names that its result does not have are passed over, and those that
  // are not given have their first value.
  [[nodiscard]] const Entry* at(const NameValues& values) const;
};

struct SweepSummary {
  // It keeps those that have an entry. The labels of a result stand together.
  explicit SweepSummary(std::vector<Measure> found);

  std::vector<Measure> measures;
  std::vector<SweptName> names;  // Those with several values, from the one with the most
  bool is_rolled = false;
  std::optional<double> target;
};

// found(roll) is null for a roll with no outcomes.
SweepSummary summary_of_distributions(const Sweep& sweep,
                                      const std::function<const Distribution*(std::size_t)>& found);
// For rolls of which only the means are known.
SweepSummary summary_of_means(const Sweep& sweep,
                              const std::function<std::optional<Bounded>(std::size_t)>& mean);

}  // namespace kybos::reports
