// Reads a mixed strategy as people type it: 1,1,2 or A:0.5,C:0.5 or A or uniform.

#include <numeric>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

Rational strategy_weight(std::string_view text) {
  const auto weight = with_percent(text, try_number);
  if (!weight || *weight < 0)
    fail("{}: {} is not a number of 0 or more. Write it like 1/2,0,1/2 or A:0.5,C:0.5.",
         mention("strategy"), quote(text));
  return *weight;
}

std::vector<Rational> named_weights(const std::string& text,
                                    const std::vector<std::string>& choices) {
  std::vector<Rational> weights(choices.size());
  for (const std::string& entry : split(text, ",;")) {
    const auto mark = std::min(entry.find_last_of(":="), entry.size() - 1);
    const std::size_t place = place_among(choices, trim(entry.substr(0, mark)));
    if (place == choices.size())
      fail("{}: {} names none of {}.", mention("strategy"), quote(entry),
           printable(listing(choices, "or")));
    weights[place] += strategy_weight(trim(entry.substr(mark + 1)));
  }
  return weights;
}

std::vector<Rational> listed_weights(const std::string& text,
                                     const std::vector<std::string>& choices) {
  const auto entries = split(text, ",; ");
  if (entries.size() != choices.size())
    fail("{} has {}, but there are {}: {}.", mention("strategy"), counted(entries.size(), "number"),
         counted(choices.size(), "choice"), printable(listing(choices)));
  std::vector<Rational> weights;
  for (const std::string& entry : entries) weights.push_back(strategy_weight(entry));
  return weights;
}

std::vector<Rational> weights_in(const std::string& text, const std::vector<std::string>& choices) {
  std::vector<Rational> weights(choices.size());
  if (lower(text) == "uniform") {
    std::ranges::fill(weights, 1);
  } else if (const std::size_t place = place_among(choices, text); place < choices.size()) {
    weights[place] = 1;
  } else {
    const bool has_names = text.find_first_of(":=") != std::string::npos;
    weights = has_names ? named_weights(text, choices) : listed_weights(text, choices);
  }
  return weights;
}

}  // namespace

std::vector<Rational> read_strategy(const std::string& text,
                                    const std::vector<std::string>& choices) {
  std::vector<Rational> weights = weights_in(text, choices);
  const Rational sum = std::accumulate(weights.begin(), weights.end(), Rational());
  if (sum == 0) fail("{} needs a choice with a weight above 0.", mention("strategy"));
  for (Rational& weight : weights) weight /= sum;
  return weights;
}

}  // namespace kybos::readers
