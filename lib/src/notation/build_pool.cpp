// Makes the node of a pool. Its modifiers are sorted into the stages that the engines apply, and an
// order that they cannot follow is refused with one that would do. The range of the result follows
// from the ranges of the dice, stage by stage.

#include <fmt/format.h>

#include <span>
#include <utility>

#include "notation/bounds.hpp"
#include "notation/build.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

using Mod = Modifier::Kind;

[[noreturn]] void unsupported(const Modifier& later, const Modifier& earlier, const char* advice) {
  later.place.fail(
      fmt::format("'{}' after '{}' is not supported. {}", print(later), print(earlier), advice));
}

void add_explosion(Stages& stages, const Modifier& modifier, const Modifier* previous, bool mixed) {
  if (stages.selections.empty()) {
    if (modifier.kind == Mod::compound)
      stages.each.push_back(modifier);
    else
      stages.explosion = modifier;
    return;
  }
  if (previous->kind == Mod::clamp)
    unsupported(modifier, *previous, "Clamp before keeping, or after exploding.");
  if (mixed)
    unsupported(modifier, *previous,
                "In a pool in braces, explode each member, as in {d6!,d8!}kh1.");
  stages.late_explosion = modifier;
}

void add_selection(Stages& stages, const Modifier& modifier, bool mixed) {
  if (modifier.keeps() && modifier.amount == 0)
    modifier.place.fail("keeping 0 dice drops every die.");
  if (stages.late_explosion)
    unsupported(modifier, *stages.late_explosion,
                "Keep either before or after exploding, not both.");
  if (stages.explosion && mixed)
    unsupported(modifier, *stages.explosion, "In a pool in braces, compound with !! instead.");
  if (stages.explosion && !stages.selections.empty()) {
    unsupported(modifier, stages.selections.back(),
                "Dice that explode with ! take one keep or drop; with !! they take any number.");
  }
  stages.selections.push_back(modifier);
}

Stages sort_into_stages(const Pool& pool) {
  Stages stages;
  const Modifier* previous = nullptr;
  const Modifier* explosion = nullptr;
  const bool mixed = pool.dice.size() > 1;
  for (const Modifier& modifier : pool.modifiers) {
    const bool early = !stages.explosion && stages.selections.empty();
    if (stages.success) unsupported(modifier, *previous, "Count last.");
    if (modifier.explodes()) {
      if (explosion != nullptr)
        unsupported(modifier, *explosion,
                    "Dice explode once; a condition such as !>=5 covers several faces.");
      add_explosion(stages, modifier, previous, mixed);
      explosion = &modifier;
    } else if (modifier.keeps() || modifier.drops()) {
      add_selection(stages, modifier, mixed);
    } else if (modifier.kind == Mod::count) {
      stages.success = modifier.range;
    } else if (early) {
      stages.each.push_back(modifier);
    } else if (modifier.kind == Mod::clamp) {
      // A clamp keeps the order of the dice, so it can wait until after the keep.
      stages.clamp = {modifier.range->clamp(stages.clamp.low),
                      modifier.range->clamp(stages.clamp.high)};
    } else {
      unsupported(modifier, *previous, "Put the reroll first, as in 4d6r1kh3 or 4d6r1!.");
    }
    previous = &modifier;
  }
  return stages;
}

bool is_translated(const Die& die) {
  return std::ranges::all_of(die.faces, [](const Face& face) {
    return !face.computed_weight && (!face.roll || face.roll->is_plain);
  });
}

void check_top_face(const Pool& pool) {
  for (const Modifier& modifier : pool.modifiers) {
    if (!modifier.explodes() || modifier.range) continue;
    for (const Die& die : pool.dice) {
      if (std::ranges::none_of(die.faces, [&](const Face& face) {
            return face.values.high == die.range.high && (!face.roll || face.roll->reaches_ends);
          })) {
        modifier.place.fail(
            "this die has no plain top face. Say which values explode, as in !>=10.");
      }
    }
  }
}

Range after_reroll(Range range, const Modifier& reroll) {
  const Range matching = *reroll.range;
  if (matching.contains(range.low) && matching.contains(range.high)) {
    reroll.place.fail("this reroll can never end, because every face matches.");
  }
  if (matching.contains(range.low)) range.low = matching.high + 1;
  if (matching.contains(range.high)) range.high = matching.low - 1;
  return range;
}

// The chance that the die explodes, or more. `before` has the modifiers that come first.
double most_chance_to_explode(const Pool& pool, const Die& die, std::span<const Modifier> before,
                              const Modifier& explosion) {
  const bool is_clamped = std::ranges::count(before, Mod::clamp, &Modifier::kind) > 0;
  if (is_clamped || (pool.sides && (explosion.range || !before.empty()))) return 1;
  if (pool.sides) return 1 / as_double(std::max<Value>(pool.sides->range.low, 2));
  Integer ways = ways_within(die, explosion.on(die.range.high));
  for (const Modifier& reroll : before) ways += ways_within(die, *reroll.range);
  return std::min(ratio(ways, die.total()), 1.0);
}

// Gives an explosion that has no depth the number of extra rolls that ranges allow for.
void bound_open_explosion(Pool& pool) {
  constexpr Value most_extra_rolls = 1'000'000;
  const auto explosion = std::ranges::find_if(pool.modifiers, &Modifier::explodes);
  if (explosion == pool.modifiers.end() || !explosion->is_open_ended()) return;
  std::vector<Modifier> before(pool.modifiers.begin(), explosion);
  std::erase_if(before, [](const Modifier& each) { return each.keeps() || each.drops(); });
  double chance = 0;
  for (const Die& die : pool.dice) {
    bool fits = true;
    const Range shown = modified_range(die, before, fits);
    const Range band = explosion->on(die.range.high);
    if (band.contains(shown.low) && band.contains(shown.high))
      refuse_endless_explosion(explosion->place);
    chance = std::max(chance, most_chance_to_explode(pool, die, before, *explosion));
  }
  // Products are rounded alike on every machine, and logarithms are not.
  explosion->amount = chance < 1 ? 1 : most_extra_rolls;
  for (double all = chance; all >= explosion->negligible && explosion->amount < most_extra_rolls;
       all *= chance)
    ++explosion->amount;
}

// How many dice count towards the result when `rolled` are rolled at first.
Range counted_dice(const Stages& stages, Range rolled, bool& cannot_fail) {
  const auto most_of = [&](Range dice, const Modifier& explosion) {
    return Bounds{dice.low, Wide{dice.high} * (explosion.amount + 1)}.narrow(cannot_fail);
  };
  Range dice = stages.explosion ? most_of(rolled, *stages.explosion) : rolled;
  for (const Modifier& selection : stages.selections) {
    if (selection.keeps()) {
      dice = {std::min(dice.low, selection.amount), std::min(dice.high, selection.amount)};
    } else if (selection.amount > 0) {
      cannot_fail = cannot_fail && dice.low > selection.amount;
      dice = {std::max<Value>(dice.low - selection.amount, 0),
              std::max<Value>(dice.high - selection.amount, 0)};
    }
  }
  return stages.late_explosion && stages.late_explosion->kind == Mod::explode
             ? most_of(dice, *stages.late_explosion)
             : dice;
}

Range pool_range(const Pool& pool, bool& cannot_fail) {
  const Stages& stages = pool.stages;
  const auto scores_of = [&](const Die& die) {
    Range range = modified_range(die, stages.each, cannot_fail);
    if (stages.late_explosion && stages.late_explosion->kind == Mod::compound)
      range = compounded_range(range, stages.late_explosion->amount, cannot_fail);
    return stages.success ? Range{0, 1} : Range{stages.score(range.low), stages.score(range.high)};
  };
  const Range count{std::max<Value>(pool.count->range.low, 0), pool.count->range.high};
  if (!stages.selections.empty()) {
    Range scores = scores_of(pool.dice.front());
    for (const Die& die : pool.dice) scores = hull(scores, scores_of(die));
    const auto members = static_cast<Value>(pool.dice.size());
    const Range rolled = pool.braced ? Range{members, members} : count;
    static_cast<void>(stages.window(rolled.high));
    return Bounds::product(counted_dice(stages, rolled, cannot_fail), scores).narrow(cannot_fail);
  }
  Range sum{0, 0};
  for (const Die& die : pool.dice) {
    const Range part = Bounds::product(counted_dice(stages, count, cannot_fail), scores_of(die))
                           .narrow(cannot_fail);
    sum = Bounds{Wide{sum.low} + part.low, Wide{sum.high} + part.high}.narrow(cannot_fail);
  }
  return sum;
}

void find_range(Pool& pool, Node& node) {
  check_top_face(pool);
  bound_open_explosion(pool);
  pool.stages = sort_into_stages(pool);
  node.is_open_ended = std::ranges::any_of(pool.modifiers, &Modifier::is_open_ended);
  node.range = pool_range(pool, node.cannot_fail);
  node.reaches_ends =
      node.cannot_fail && std::ranges::all_of(pool.modifiers, [&](const Modifier& modifier) {
        return modifier.kind == Mod::clamp ||
               (!pool.braced && (modifier.keeps() || modifier.drops()));
      });
}

}  // namespace

Integer ways_within(const Die& die, Range band) {
  Integer ways;
  for (const Face& face : die.faces) {
    const Range both{std::max(face.values.low, band.low), std::min(face.values.high, band.high)};
    if (both.low > both.high) continue;
    ways += face.roll ? face.weight : face.weight * (to_integer(gap(both.low, both.high)) + 1);
  }
  return ways;
}

Range compounded_range(Range die, Value depth, bool& cannot_fail) {
  return Bounds::product({1, depth + 1}, die).narrow(cannot_fail);
}

Range modified_range(const Die& die, std::span<const Modifier> each, bool& cannot_fail) {
  Range range = die.range;
  for (const Modifier& modifier : each) {
    if (modifier.kind == Mod::reroll) range = after_reroll(range, modifier);
    if (modifier.kind == Mod::clamp)
      range = {modifier.range->clamp(range.low), modifier.range->clamp(range.high)};
    if (modifier.kind == Mod::compound)
      range = compounded_range(range, modifier.amount, cannot_fail);
  }
  return range;
}

NodePtr make_pool(Pool pool, Place place) {
  Node node{.kind = Kind::pool, .place = std::move(place), .random = true};
  checked_count(pool.count->range.high, node.place);
  node.cannot_fail = pool.count->range.low >= 0;
  if (pool.sides) {
    pool.dice = {numbered_die(checked_sides(pool.sides->range.high, node.place))};
    // With few sides, every face may be one that is rolled again.
    const bool may_not_end =
        !pool.sides->is_fixed() && std::ranges::any_of(pool.modifiers, &Modifier::repeats);
    node.cannot_fail = node.cannot_fail && pool.sides->range.low >= 1 && !may_not_end;
    if (pool.sides->kind == Kind::constant) pool.sides = nullptr;
  }
  pool.stages = sort_into_stages(pool);  // A wrong order is reported before anything else.
  const bool is_written = has_decimals(pool) || !std::ranges::all_of(pool.dice, is_translated);
  if (!is_written) find_range(pool, node);
  if (is_written ||
      std::ranges::any_of(pool.modifiers, &Modifier::penetrates)) {  // Only a program can roll it.
    node.range = {};
    node.cannot_fail = node.reaches_ends = node.is_plain = false;
  }
  node.height += pool.stages.each.size();  // The samplers recurse through them.
  node.pool = std::make_shared<const Pool>(std::move(pool));
  return finish_node(std::move(node));
}

}  // namespace kybos::syntax
