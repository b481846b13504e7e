// The constructions with the fewest faces. Each set is a row of bands of values, and each band has
// one face of every die. Faces in different bands favour nobody, so a die beats another if it is
// above it in most bands.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "design/targets.hpp"
#include "kybos/construct.hpp"

namespace kybos {
namespace design {
namespace {

using Bands = std::vector<std::size_t>;  // One after another, each from its lowest face

// Angel and Davis: the dice meet in a round robin, with a band for each of an odd number of rounds.
// In round r, dice r + d and r - d meet, and stand side by side with the winner above. The pairs
// stand in order of d. So two dice that do not meet swap places between round r and its reflection,
// and only their own meeting counts.
//
// Die r would sit out round r, and meets one further die instead. That pair stands in the middle,
// which is fair to the further die if the other pairs are even in number.
Bands round_robin(const Pairings& pairings, std::size_t rounds) {
  const std::size_t size = pairings.names().size();
  Bands bands;
  const auto meet = [&](std::size_t low, std::size_t high) {
    if (std::ranges::binary_search(pairings.pairs(), Pairings::Pair{low, high}))
      std::swap(low, high);
    if (low < size) bands.push_back(low);
    if (high < size) bands.push_back(high);
  };
  for (std::size_t round = 0; round < rounds; ++round) {
    for (std::size_t distance = 0; distance <= rounds / 2; ++distance) {
      if (distance > 0) meet((round + distance) % rounds, (round + rounds - distance) % rounds);
      if (distance == rounds / 4) meet(round, rounds);
    }
  }
  return bands;
}

std::size_t rounds_for(std::size_t dice) { return dice % 4 == 2 ? dice - 1 : dice | 1U; }

// Bednay and Bozóki: a band for each square q, in which die x stands by the remainder of q x that
// is nearest to 0. If 2 is a square, those remainders add up to 0 for every x, and which of two
// dice is higher more often depends only on whether their difference is a square.
Bands multiples_of_squares(std::size_t p) {
  Bands bands(p * (p / 2));
  for (std::size_t root = 1; root <= p / 2; ++root) {
    for (std::size_t die = 0; die < p; ++die)
      bands[(root - 1) * p + (p + p / 2 - root * root % p * die % p) % p] = die;
  }
  return bands;
}

void plan_bands(std::size_t dice, std::size_t faces, const Control& control) {
  const Budget budget(control);
  budget.reserve(as_double(dice) * as_double(faces) * bytes_per_face);
  budget.expect(3 * as_double(dice) * as_double(dice) * as_double(faces));
}

DiceSet fewest_for(const std::string& name, const Pairings& pairings, const Control& control) {
  const std::size_t size = pairings.names().size();
  if (const auto ranking = ranking_of(pairings))
    return certified_set(name, pairings, {ranking->rbegin(), ranking->rend()}, control);
  std::vector<bool> wins(size);
  for (const auto& pair : pairings.pairs()) wins[pair.first] = true;
  const std::size_t rounds = rounds_for(size);
  // The plain construction takes two faces for each die that must win at all.
  if (std::cmp_less(2 * std::ranges::count(wins, true), rounds))
    return construct_tournament(pairings, control);
  plan_bands(size, rounds, control);
  return certified_set(name, pairings, round_robin(pairings, rounds), control);
}

}  // namespace
}  // namespace design

DiceSet construct_fewest(const Pairings& pairings, const Control& control) {
  return design::fewest_for("tournament", pairings, control);
}

DiceSet construct_fewest_paley(std::size_t p, const Control& control) {
  const std::string name = fmt::format("paley-{}", p);
  const Pairings pairings = design::paley_pairings(p, control);
  if (p % 8 != 7) return design::fewest_for(name, pairings, control);
  design::plan_bands(p, p / 2, control);
  return design::certified_set(name, pairings, design::multiples_of_squares(p), control);
}

}  // namespace kybos
