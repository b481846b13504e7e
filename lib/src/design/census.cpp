// Counts the tied pairs and the cycles of three among all dice of a kind. Few dice are listed and
// compared. Otherwise a table over their faces counts them, unless their sum is fixed.

#include "kybos/census.hpp"

#include "base/fail.hpp"
#include "design/census_counts.hpp"
#include "design/relation.hpp"

namespace kybos {
namespace design {
namespace {

// Each of the dice meets the next, and the last of three meets the first.
Deals ring_of(std::size_t dice, const DiceKind& kind) {
  Deals deals{dice, kind.faces, kind.max_value, kind.distinct, kind.rule, {{0, 1}}};
  if (dice == 3) deals.duels.insert(deals.duels.end(), {{1, 2}, {2, 0}});
  return deals;
}

// The deals in which every duel of the ring is won.
Integer winning_deals(std::size_t dice, const DiceKind& kind, const Control& control) {
  Integer deals;
  for (const Verdicts& each : count_verdicts(ring_of(dice, kind), control)) {
    if (std::ranges::count(each.leads, Lead::ahead) == std::ssize(each.leads)) deals += each.deals;
  }
  return deals;
}

void charge(Budget& budget, const Cost& cost) {
  budget.reserve(cost.bytes);
  budget.spend(cost.steps);
}

// Lists the cycles of dice that share no value. It hands out the values from the lowest up, and
// turns back when a die has lost half of its rolls against the next.
class DistinctCycles {
 public:
  DistinctCycles(const DiceKind& kind, Budget& budget) : kind_(kind), budget_(budget) {
    give(1, 3 * kind.faces);
    std::ranges::sort(found_);
  }
  std::vector<Triple> take() { return std::move(found_); }

 private:
  void give(Value lowest, Value faces_left) {
    budget_.spend(20);
    if (faces_left == 0) return found_.push_back(dice_);
    // A cycle is listed once, from the die that has its lowest face.
    const std::size_t takers = dice_[0].empty() ? 1 : 3;
    for (Value value = lowest; value + faces_left - 1 <= kind_.max_value; ++value) {
      for (std::size_t die = 0; die < takers; ++die) {
        const Value lost = kind_.faces - std::ssize(dice_[(die + 1) % 3]);
        if (std::ssize(dice_[die]) == kind_.faces ||
            2 * (losses_[die] + lost) >= kind_.faces * kind_.faces)
          continue;
        dice_[die].push_back(value);
        losses_[die] += lost;
        give(value + 1, faces_left - 1);
        losses_[die] -= lost;
        dice_[die].pop_back();
      }
    }
  }

  const DiceKind& kind_;
  Budget& budget_;
  Triple dice_;
  std::array<Value, 3> losses_{};
  std::vector<Triple> found_;
};

}  // namespace

DiceKind census_kind(Value faces, std::optional<Value> max_value, std::optional<Value> sum,
                     Rule rule, bool distinct) {
  if (!max_value && !distinct)
    fail("census needs {}, or {} for three dice that share the values from 1 up.",
         mention("max_value"), mention("distinct"));
  const Value shared_values = 3 * std::clamp<Value>(faces, 0, highest_value / 3);
  return {faces, max_value.value_or(shared_values), sum, rule, distinct};
}

Population population_of(const DiceKind& kind, const Integer& dice) {
  if (!kind.distinct) return {dice, binomial(dice, 2), binomial(dice, 3)};
  const Integer pairs = dice * binomial(kind.max_value - kind.faces, kind.faces) / 2;
  return {dice, pairs, pairs * binomial(kind.max_value - 2 * kind.faces, kind.faces) / 3};
}

CensusCounts count_census(const DiceKind& kind, const Control& control) {
  Budget budget(control, ", or sample with " + mention("trials"));
  const DiceSpace space(kind, budget);
  const Cost listing = Relation::cost(kind, space.size());
  const Cost table = kind.sum ? Cost{HUGE_VAL, HUGE_VAL} : cost_of_counting(ring_of(3, kind));
  if (!kind.distinct && listing.steps <= table.steps) {
    charge(budget, listing);
    const Relation relation(kind, space, control);
    const Population all = population_of(kind, space.size());
    return {all, all.pairs - to_integer(relation.decided_pairs()),
            to_integer(relation.count_cycles(control)), true};
  }
  if (std::isinf(table.steps))
    refuse("dice with {} faces are too many to count. No option raises this, but {} samples them.",
           kind.faces, mention("trials"));
  const bool can_list =
      kind.distinct || (budget.affords(listing.steps) && listing.bytes <= control.limits.memory);
  charge(budget, table);
  const Population all = population_of(kind, space.size());
  // A cycle is dealt three times, once from each of its dice.
  return {all, all.pairs - winning_deals(2, kind, control), winning_deals(3, kind, control) / 3,
          can_list};
}

std::vector<Faces> census_dice(const DiceKind& kind, const Control& control) {
  Budget budget(control);
  const DiceSpace space(kind, budget);
  const double count = ratio(space.size(), 1);
  check_rows(count, control.limits);
  charge(budget, {count * as_double(kind.faces) * 20, count * (40 + 8 * as_double(kind.faces))});
  return space.all();
}

}  // namespace design

Census census(const DiceKind& kind, const Control& control) {
  const design::CensusCounts counts = design::count_census(kind, control);
  if (!fits_count(counts.tied_pairs) || !fits_count(counts.cycles))
    refuse("these counts do not fit 64 bits. The report of {} has them whole.",
           mention_command("census"));
  return {counts.all.dice, to_count(counts.tied_pairs), to_count(counts.cycles)};
}

std::vector<Triple> census_cycles(const DiceKind& kind, const Control& control) {
  const double count = ratio(design::count_census(kind, control).cycles, 1);
  if (count == 0) return {};
  check_rows(count, control.limits);
  Budget budget(control);
  budget.reserve(count * (120 + 24 * as_double(kind.faces)));
  if (kind.distinct) return design::DistinctCycles(kind, budget).take();
  const design::DiceSpace space(kind, budget);
  design::charge(budget, design::Relation::cost(kind, space.size()));
  return design::Relation(kind, space, control).cycles();
}

}  // namespace kybos
