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
  std::string erratum{};  // The key of the error that it comes from, if it fails
};

// An error in a source, which may spoil several claims.
struct Erratum {
  std::string heading;
  std::string correction;  // The right statement
  std::vector<Claim> failures{};
};

// Evaluates "text | query | published" for a set. The key of an erratum may follow as a fourth
// part.
Claim evaluate_claim(const DiceSet& set, std::string_view line, const Control& control);

// All the claims in a catalogue set's file.
std::vector<Claim> claims_of(const DiceSet& set, const Control& control);
// Those of them that fail, grouped by the errata in that file. One that names none stands alone.
std::vector<Erratum> errata_of(const DiceSet& set, const std::vector<Claim>& claims,
                               const Control& control);

// "7 of 7 published claims hold."
std::string claims_summary(const std::vector<Claim>& claims);

}  // namespace kybos
