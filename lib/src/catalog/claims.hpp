#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kybos/dice_set.hpp"

namespace kybos {

struct Claim {
  std::string text;
  std::string published;
  std::string computed;
  bool holds;
};

// Evaluates "text | query | published" for a set. docs/files.md lists the queries.
Claim evaluate_claim(const DiceSet& set, std::string_view line, const Control& control);

// All the claims in a catalogue set's file.
std::vector<Claim> claims_of(const DiceSet& set, const Control& control);

}  // namespace kybos
