#pragma once

#include <cstddef>
#include <vector>

#include "design/verdict_table.hpp"
#include "kybos/random_dice.hpp"

// The shape of a set of dice, from the leads of its duels.
namespace kybos::drawing {

using design::Lead;

inline constexpr std::size_t most_dice = 4;
// A face is rolled in 15 bits.
inline constexpr Value most_faces = 30'000;

// Fails unless the numbers of dice and of faces are within those.
void check_size(const RandomDice& dice);

// About how many faces so many trials roll, with those of the dice that are rejected.
double rolls_for(const RandomDice& dice, std::uint64_t trials);
// Refuses more of them than the limit.
void check_rolls(double rolls, const Limits& limits);

// The duels of so many dice: (0, 1), then (0, 2) and (1, 2), and so on.
std::vector<std::pair<std::size_t, std::size_t>> duels_among(std::size_t dice);

// The leads of those duels as the digits of one number in base 3, the first duel's highest.
using Code = std::size_t;
constexpr Code with_lead(Code code, Lead next) { return 3 * code + static_cast<Code>(next); }

// For each code, the place of its shape in shape_names().
std::vector<Value> shapes_by_code(std::size_t dice);

// The chance of a shape if a fair coin decided each duel.
double chance_by_coin_flips(std::size_t dice, Value shape);

constexpr Lead lead_of(Value margin) {
  return static_cast<Lead>(int{margin > 0} + int{margin >= 0});
}

}  // namespace kybos::drawing
