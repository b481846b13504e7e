#pragma once

#include <map>
#include <string>
#include <vector>

#include "commands/shared/sweep.hpp"
#include "kybos/bounded.hpp"

// How the means of a sweep change with its names: lines for one name, and heat maps for two.
namespace kybos::reports {

// One result, or one part of a tuple, under one choice of values for the names.
struct SweptMean {
  std::string title;  // The same for every choice of values
  std::map<std::string, Value> values;
  Bounded mean;
  double sd;
  bool is_test;  // Its mean is a chance
};

// A table of the means, for each result, if two or more names have several values.
void add_sweep_tables(const std::vector<SweptMean>& means, View& view);
Charts sweep_charts(const std::vector<SweptMean>& means);

}  // namespace kybos::reports
