// Holds a simulation to the limit on dice. The dice of a trial are estimated from the program
// before it starts, and are counted while it runs, since rerolls and explosions can defeat the
// estimate.

#include "sample/meter.hpp"

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::sample {
namespace {

using syntax::Modifier;
using syntax::Node;

double dice_per_trial(const Node& node);

double size_of(syntax::Range range) {
  return range.low > range.high ? 0 : as_double(gap(range.low, range.high)) + 1;
}

// Rolls of a die for each result, as if its values were equally likely.
double tries(const Modifier& modifier, syntax::Range die) {
  const syntax::Range on = modifier.on(die.high);
  const double matching =
      size_of({std::max(on.low, die.low), std::min(on.high, die.high)}) / size_of(die);
  if (modifier.kind == Modifier::Kind::reroll_once) return 1 + matching;
  if (modifier.is_open_ended() && matching == 1) return 1;  // Its own faces decide.
  if (modifier.explodes()) return std::min(1 / (1 - matching), as_double(modifier.amount) + 1);
  return modifier.kind == Modifier::Kind::reroll
             ? std::min(1 / (1 - matching), as_double(most_rerolls))
             : 1;
}

// The dice that every trial rolls, with one turn for a loop whose turns are not known.
double dice_per_trial(const program::Block& block) {
  double dice = 0;
  for (const program::Statement& statement : block) {
    if (statement.value) dice += dice_per_trial(*statement.value);
    if (statement.die) dice += as_double(std::max<Value>(statement.value->range.low, 0));
    if (statement.kind == program::Statement::Kind::loop)
      dice += std::max(statement.fixed_turns(), 1.0) * dice_per_trial(statement.body);
  }
  return dice;
}

double dice_per_trial(const program::Program& program) {
  double dice = dice_per_trial(program.statements);
  for (const syntax::NodePtr& result : program.results) dice += dice_per_trial(*result);
  return dice;
}

double dice_per_trial(const Node& node) {
  if (node.program) return dice_per_trial(*node.program);
  double dice = 0;
  for (const auto& operand : node.operands) dice += dice_per_trial(*operand);
  if (!node.pool) return dice;
  const syntax::Pool& pool = *node.pool;
  for (const syntax::Die& die : pool.dice) {
    double each = 1;
    for (const syntax::Face& face : die.faces) {
      if (face.roll) each = std::max(each, dice_per_trial(*face.roll));
    }
    for (const Modifier& modifier : pool.modifiers) each *= tries(modifier, die.range);
    dice += each;
  }
  const syntax::Range count = pool.count->range;
  // A name that a loop changes has no known range, and its dice are only counted as they are
  // rolled.
  const bool is_unknown = !pool.count->names.empty() && !node.cannot_fail;
  return dice * (is_unknown
                     ? 1
                     : (as_double(std::max<Value>(count.low, 0)) + as_double(count.high)) / 2) +
         dice_per_trial(*pool.count) + (pool.sides ? dice_per_trial(*pool.sides) : 0);
}

void check_dice(double dice, const Limits& limits) {
  if (dice <= limits.rolls) return;
  refuse(
      "this would roll about {:.2g} dice, and the limit is {:g}. Lower {}, or raise the limit with "
      "{}.",
      dice, limits.rolls, mention("trials"), mention("max_rolls"));
}

}  // namespace

void Meter::report() {
  if (control_->stop.stop_requested()) Budget::stop();
  // Vector lanes roll dice that no trial uses, so only a gross excess over the estimate counts.
  constexpr double allowance = 16;
  check_dice(as_double(*shared_ += unreported_) / allowance, control_->limits);
  unreported_ = 0;
}

void check_rolls(const program::Program& program, double trials, const Limits& limits) {
  check_dice(trials * std::max(dice_per_trial(program), 1.0), limits);
}

void give_up_rerolling(const Modifier& reroll) {
  reroll.place.fail(fmt::format("this reroll did not end in {} tries.", grouped(most_rerolls)));
}

void give_up_exploding(const syntax::Place& place, Value extra_rolls) {
  place.fail(fmt::format(
      "this explosion did not end in {}. Explode on fewer faces, or limit the extra rolls with {}.",
      counted(extra_rolls, "roll"), mention("depth")));
}

void give_up_on_given(const program::Program& program) {
  program.given->fail(
      fmt::format("no trial met every given in {} tries. Loosen the condition, or remove it.",
                  grouped(most_attempts)));
}

}  // namespace kybos::sample
