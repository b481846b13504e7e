// The exact chances of the shapes. Dice with whole faces are listed, and every set of different
// ones is looked at once. Free dice put their faces in every order equally often, which a table
// counts.

#include <array>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "design/dice_space.hpp"
#include "random_dice/shapes.hpp"

namespace kybos {
namespace drawing {
namespace {

using design::Faces;

bool is_affordable(const Cost& cost, const Limits& limits) {
  return cost.steps <= limits.work && cost.bytes <= limits.memory;
}

Distribution distribution_of_ways(const std::vector<Integer>& ways) {
  std::vector<Outcome> outcomes;
  for (const Integer& weight : ways) outcomes.push_back({std::ssize(outcomes), weight});
  return Distribution(std::move(outcomes));
}

std::optional<Distribution> count_free(const RandomDice& dice, const Control& control) {
  const design::Deals deals{dice.dice, dice.faces,   static_cast<Value>(dice.dice) * dice.faces,
                            true,      Rule::margin, duels_among(dice.dice)};
  if (!is_affordable(design::cost_of_counting(deals), control.limits)) return {};
  const std::vector<Value> shape_of = shapes_by_code(dice.dice);
  std::vector<Integer> ways(shape_names(dice.dice).size());
  for (const auto& [leads, count] : design::count_verdicts(deals, control))
    ways[shape_of[std::accumulate(leads.begin(), leads.end(), Code{0}, with_lead)]] += count;
  return distribution_of_ways(ways);
}

// The orders in which a sorted die's faces can be written.
std::uint64_t orderings_of(const Faces& die) {
  std::uint64_t orderings = 1;
  std::uint64_t run = 0;
  for (std::size_t i = 0; i < die.size(); ++i) {
    run = i > 0 && die[i] == die[i - 1] ? run + 1 : 1;
    orderings = orderings * (i + 1) / run;
  }
  return orderings;
}

// Goes through the sets of different listed dice, each in rising order.
class SetCounter {
 public:
  SetCounter(const RandomDice& dice, const DiceKind& kind, const std::vector<Faces>& listed,
             const Control& control)
      : dice_(dice.dice),
        shape_of_(shapes_by_code(dice.dice)),
        leads_(listed.size()),
        control_(control) {
    for (const Faces& die : listed)
      weights_.push_back(dice.model == DiceModel::sequence ? orderings_of(die) : 1);
    run_tasks(listed.size(), control, [&](unsigned /*worker*/, std::size_t first) {
      const std::vector<Value> score = design::scores_against(listed[first], kind);
      for (std::size_t second = first + 1; second < listed.size(); ++second) {
        Value margin = 0;
        for (const Value face : listed[second]) margin -= score[face];
        leads_[first].push_back(static_cast<std::uint8_t>(lead_of(margin)));
      }
    });
  }

  // The ways to draw each shape.
  [[nodiscard]] std::vector<Integer> count() const {
    const std::size_t shapes = shape_names(dice_).size();
    std::vector by_worker(worker_count(control_, weights_.size()), std::vector<Integer>(shapes));
    run_tasks(weights_.size(), control_, [&](unsigned worker, std::size_t first) {
      extend({1, 0, to_integer(weights_[first])}, leads_[first], by_worker[worker]);
    });
    // A set with no tie has different dice, which can be drawn in any order. The rest are tied.
    Integer orders = 1;
    for (std::size_t k = 2; k <= dice_; ++k) orders *= gmp_operand(k);
    std::vector<Integer> ways(shapes);
    ways.back() = power(
        to_integer(std::accumulate(weights_.begin(), weights_.end(), std::uint64_t{0})), dice_);
    for (std::size_t shape = 0; shape + 1 < shapes; ++shape) {
      for (const std::vector<Integer>& part : by_worker) ways[shape] += orders * part[shape];
      ways.back() -= ways[shape];
    }
    return ways;
  }

 private:
  // The leads of some dice against each die that comes after them all, as a code.
  using LaterCodes = std::vector<std::uint8_t>;

  struct PartialSet {
    std::size_t size;
    Code code;
    Integer weight;
  };

  void extend(const PartialSet& set, const LaterCodes& later, std::vector<Integer>& ways) const {
    const std::size_t first = weights_.size() - later.size();
    Code codes = 1;
    for (std::size_t i = 0; i < set.size; ++i) codes *= 3;
    if (set.size + 1 == dice_) {
      std::array<std::uint64_t, 27> weight_by_code{};
      for (std::size_t i = 0; i < later.size(); ++i)
        weight_by_code[later[i]] += weights_[first + i];
      for (Code code = 0; code < codes; ++code)
        ways[shape_of_[set.code * codes + code]] += set.weight * gmp_operand(weight_by_code[code]);
      return;
    }
    if (control_.stop.stop_requested()) Budget::stop();
    for (std::size_t i = 0; i < later.size(); ++i) {
      LaterCodes longer = leads_[first + i];
      for (std::size_t j = 0; j < longer.size(); ++j) longer[j] += 3 * later[i + 1 + j];
      extend({set.size + 1, set.code * codes + later[i],
              set.weight * gmp_operand(weights_[first + i])},
             longer, ways);
    }
  }

  std::size_t dice_;
  std::vector<Value> shape_of_;
  std::vector<std::uint64_t> weights_;
  std::vector<LaterCodes> leads_;  // Of each die by itself
  const Control& control_;
};

std::optional<Distribution> count_balanced(const RandomDice& dice, const Control& control) {
  constexpr Value most_listed_faces = 15;  // The ordered lists of one die still fit 64 bits.
  if (dice.faces > most_listed_faces) return {};
  const DiceKind kind{dice.faces, dice.faces, dice.faces * (dice.faces + 1) / 2};
  const Control unlimited;  // The number of such dice takes microseconds to find.
  Budget budget(unlimited);
  const design::DiceSpace space(kind, budget);
  const double pairs = ratio(binomial(space.size(), 2), 1);
  const double steps = pairs * as_double(dice.faces) + ratio(binomial(space.size(), dice.dice), 1) +
                       500 * ratio(binomial(space.size(), dice.dice - 1), 1);
  if (!is_affordable({steps, 2 * pairs}, control.limits)) return {};
  return distribution_of_ways(SetCounter(dice, kind, space.all(), control).count());
}

}  // namespace
}  // namespace drawing

std::optional<Distribution> count_shapes(const RandomDice& dice, const Control& control) {
  drawing::check_size(dice);
  switch (dice.model) {
    case DiceModel::multiset:
    case DiceModel::sequence: return drawing::count_balanced(dice, control);
    case DiceModel::free: return drawing::count_free(dice, control);
    case DiceModel::uniform:
    case DiceModel::gaussian: return {};
  }
  unreachable();
}

}  // namespace kybos
