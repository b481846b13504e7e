#pragma once

#include "commands/shared/sweep.hpp"
#include "report/curves.hpp"

// The readable view and the charts of exact distributions.
namespace kybos::reports {

struct Distributions {
  // A result, or one part of a tuple.
  struct Series {
    std::string label;
    std::string brief_label;
    Distribution exact;
    bool is_test = false;
  };

  Sweep sweep;
  std::vector<std::optional<Distribution>> exact;  // AnyDice's empty die has none
  Limits limits;

  // One for each part of a tuple, and otherwise none.
  [[nodiscard]] std::vector<Distribution> marginals(std::size_t roll) const;
  // Those that are numbers. A sweep leaves out its tests, since its table says all about them.
  [[nodiscard]] std::vector<Series> numbers() const;
  // The others, which cannot be set out along an axis. A sweep has them only if it is small, and
  // if they are more than labels.
  [[nodiscard]] std::vector<Series> lists() const;
};

// The most numbers that one table or one fixed chart sets side by side, and the most lists.
inline constexpr std::size_t most_side_by_side = 10;
inline constexpr std::size_t most_lists = 12;

// Gives the report its view and its charts.
void present_distributions(Report& report, const std::shared_ptr<const Distributions>& data);

// These two are in dist_charts.cpp.
Charts dist_charts(const Distributions& data);
std::vector<Curves> dist_curves(const Distributions& data);

}  // namespace kybos::reports
