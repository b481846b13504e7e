#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "kybos/control.hpp"

namespace kybos {
class Distribution;
}

// An AnyDice program computes on distributions, and so cannot be translated into a Program. An
// Expression holds it through this interface.
namespace kybos::program {

// A rule of AnyDice's that changed an answer.
struct Caveat {
  std::string rule;    // What happened, as a clause
  std::string advice;  // A sentence
  double chance = 0;   // The most that its share of the rolls can be
};

struct Output {
  std::string label;
  std::shared_ptr<const Distribution> distribution;  // Null for the empty die
  std::vector<Caveat> caveats;
};

class Calculation {
 public:
  virtual ~Calculation() = default;
  // There is at least one.
  [[nodiscard]] virtual std::vector<Output> outputs(const Control& control) const = 0;
};

// A sentence for each rule that changed some of these outputs, with the chance for each.
std::vector<std::string> caveats_of(std::span<const Output> outputs);

}  // namespace kybos::program
