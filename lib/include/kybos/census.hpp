#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "kybos/duel.hpp"

namespace kybos {

/// All the different dice with faces from 1 to max_value, whatever the order of their faces.
struct DiceKind {
  Value faces = 6;
  Value max_value = 6;
  std::optional<Value> sum{};  ///< Of the faces
  Rule rule = Rule::margin;
  bool distinct = false;  ///< No value is used twice in a pair or a triple. It excludes `sum`.
};

/// Counts among the dice of a kind.
struct Census {
  Integer dice{};
  std::uint64_t tied_pairs = 0;  ///< Neither die beats the other
  std::uint64_t cycles = 0;      ///< Of three dice, each counted once
};

/// Counts all pairs and triples. It refuses counts past 64 bits, which the command `census` gives.
Census census(const DiceKind& kind, const Control& control = {});

/// Counts among `trials` random triples of different dice. Each has one pair looked at for a tie.
Census sample_census(const DiceKind& kind, std::uint64_t trials, std::uint64_t seed,
                     const Control& control = {});

/// The faces of three dice, each beating the next.
using Triple = std::array<std::vector<Value>, 3>;

/// The cycles that census() counts.
std::vector<Triple> census_cycles(const DiceKind& kind, const Control& control = {});

}  // namespace kybos
