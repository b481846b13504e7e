#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kybos/distribution.hpp"

// How likely some numbers are as rolls, as counts, or as the rolls of one die and not another.
// Likelihoods are natural logarithms.
namespace kybos::readers {

// The odds that looks must reach to decide anything.
inline const double overwhelming = std::log(1000.0);

// A die, or a sum of dice, that a log might be of.
struct Model {
  Model(std::string notation, double log_prior, const Distribution& exact);

  std::string text;
  double prior;  // How commonly it is rolled
  std::map<double, double> chances;

  [[nodiscard]] double low() const { return chances.begin()->first; }
  [[nodiscard]] double high() const { return chances.rbegin()->first; }
  [[nodiscard]] bool is_flat() const;
};
const std::vector<Model>& usual_models();

// How often each number came up.
using Counts = std::map<double, double>;

struct Likelihood {
  double fair = 0;
  double any = 0;    // Whether it is fair or loaded
  double slips = 0;  // The rolls that it cannot show, which would have to be mistyped
};
// Of the rolls in their order, times the model's prior.
Likelihood likelihood(const Model& model, const Counts& rolls);

using Range = std::optional<std::pair<Value, Value>>;

// The numbers of one die, with its lowest and highest outcome if those are given or named.
struct Sample {
  std::vector<double> numbers{};
  Range range{};
  std::vector<double> faces{};  // If the numbers are counts, and their faces are numbers too
};

double as_rolls(const std::vector<Sample>& dice);
double as_counts(const std::vector<Sample>& dice);
// For a column or a header that is no data: it numbers the others, or is like any rolls.
double as_aside(const std::vector<double>& numbers);
// Whether they are likelier the rolls of a usual die than any numbers of their range.
bool fit_a_usual_die(const std::vector<double>& numbers);
// The odds that these lists are of faces, which people mostly sort, and not of weights.
double odds_of_faces(const std::vector<std::vector<double>>& lists);

}  // namespace kybos::readers
