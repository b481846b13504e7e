#include "anydice/output.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "exact/answer.hpp"
#include "exact/costs.hpp"
#include "notation/build.hpp"

namespace kybos::anydice {
namespace {

std::vector<program::Caveat> caveats_of(const Changed& changed, std::string_view carried) {
  std::vector<program::Caveat> caveats;
  const auto add = [&](Change change, std::string rule, std::string advice) {
    if (changed.chance[change] > 0)
      caveats.push_back({std::move(rule), std::move(advice), changed.chance[change]});
  };
  add(explosion_cut, fmt::format("an explosion was cut at depth {}", changed.explode_depth),
      R"(No chance is off by more than that. To follow it further, set "explode depth".)");
  add(too_deep, "a call past the maximum function depth gave no result",
      R"(It was dropped or counted as 0. To go deeper, set "maximum function depth".)");
  add(no_result, "a function gave no result or the empty die",
      "Such a case is dropped and the others are scaled up, except in a sum, where it counts as "
      "0.");
  add(zero_divisor, "a division by zero gave 0",
      "Test the divisor first to give it another value.");
  add(carried_variable, "a variable kept its value from an earlier case of the same call",
      fmt::format(
          "The answer may then depend on the order of the cases. If that is not meant, set {} "
          "at the start of its function.",
          carried));
  return caveats;
}

// Lowers each weight by as much as it may be too high. What they then lack is the tail.
std::optional<Distribution> bounded(const Die& die, double tail) {
  constexpr double least_bits = 80;  // Enough for every digit that is printed
  // The bound was itself worked out in doubles, so it gets a bit more.
  const double sure_bits = std::floor(-die.changed.log_error) - 1;
  if (sure_bits - std::log2(as_double(die.faces.size())) < std::max(-std::log2(tail), least_bits))
    return {};
  const Integer slack = (die.total >> static_cast<mp_bitcnt_t>(sure_bits)) + 1;
  Polynomial sure;
  for (const auto& [value, weight] : die.faces) {
    if (weight > slack) sure.push_back({value, weight - slack});
  }
  const Integer lost = die.total - algebra::total(sure);
  return exact::rounded_distribution(std::move(sure), lost,
                                     {die.faces.front().value, die.faces.back().value});
}

// Nothing more is asked of the sum, so the exact engine may leave out the far ends of a large one.
Distribution sum_by_engine(const Pool& pool, double tail, Budget& budget) {
  budget.spend(exact::cost::listing_faces(as_double(pool.die->faces.size()), 1));
  std::vector<syntax::Face> faces;
  for (const auto& [value, weight] : pool.die->faces)
    faces.push_back({{value, value}, nullptr, weight});
  const syntax::NodePtr sum = syntax::make_dice(pool.count, syntax::make_die(std::move(faces)));
  return exact::distribution_of(program::program_giving(sum), budget, tail);
}

std::optional<Distribution> distribution_of(const Pool& pool, double tail, Context& context) {
  if (pool.count > 1 && !pool.die->changed.is_rounded())
    return sum_by_engine(pool, tail, context.budget);
  const DiePtr die = sum_of(pool, context);
  context.budget.spend(exact::cost::copying(die->faces));
  return die->changed.is_rounded() ? bounded(*die, tail) : Distribution(die->faces);
}

}  // namespace

std::optional<program::Output> output_of(const Object& value, std::string label,
                                         std::string_view carried, double tail, Context& context) {
  const auto* sequence = std::get_if<SequencePtr>(&value);
  const Pool pool =
      sequence != nullptr ? die_of_members(**sequence, context) : dice_of(value, context);
  Changed changed = in_any(pool.die->changed, as_double(pool.count));
  if (changed.explode_depth == highest_value) changed.explode_depth = context.explode_depth;
  for (std::size_t i = 0; i < change_count; ++i) {
    if (context.changes[i]) changed.chance[i] = 1;
  }
  program::Output output{std::move(label), nullptr, caveats_of(changed, carried)};
  if (pool.is_empty()) return output;
  const std::optional<Distribution> distribution = distribution_of(pool, tail, context);
  if (!distribution) return {};
  output.distribution = std::make_shared<const Distribution>(*distribution);
  return output;
}

}  // namespace kybos::anydice
