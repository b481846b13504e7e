// The distribution of a pool of dice, stage by stage.
//
// Rerolls, clamps and compounding turn one die into another, so they are applied to a single die's
// polynomial. If every die counts, the pool is a power of that. If only some are kept, the
// keep*.cpp files take over.

#include "exact/pool.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/fail.hpp"
#include "exact/costs.hpp"
#include "exact/explosion.hpp"
#include "exact/keep.hpp"

namespace kybos::exact {
namespace {

using syntax::Modifier;
using syntax::Stages;

bool scores_as_shown(const Stages& stages) { return !stages.success && stages.clamp == Range{}; }

Polynomial scored(const Polynomial& die, const Stages& stages, Budget& budget) {
  if (scores_as_shown(stages)) return die;
  return transform(
      die, [&](Value value) { return stages.score(value); }, budget);
}

Range scored(Range values, const Stages& stages) {
  const Range clamped{stages.clamp.clamp(values.low), stages.clamp.clamp(values.high)};
  if (!stages.success) return clamped;
  const Range matching = overlap(clamped, *stages.success);
  return {matching == clamped ? 1 : 0, is_empty(matching) ? 0 : 1};
}

Truncated scored(Truncated die, const Stages& stages, Budget& budget) {
  if (scores_as_shown(stages)) return die;
  return truncated(scored(die.listed, stages, budget), die.followed(), scored(die.beyond, stages),
                   {}, budget);
}

// The scores of a die and of up to `depth` extra rolls, added up.
Truncated chain(const Truncated& die, Range exploding, Value depth, const Stages& scoring,
                Budget& budget) {
  const Polynomial going = scored(part_of(die.listed, exploding, true), scoring, budget);
  const Polynomial stopping = scored(part_of(die.listed, exploding, false), scoring, budget);
  Polynomial sum = scored(die.listed, scoring, budget);
  const HeldMemory parts(budget, bytes_of(going) + bytes_of(stopping));
  const Integer ways = die.total();
  Integer unrolled = ways;
  const double since = budget.spent();
  double terms_so_far = 0;
  for (Value extra = 0; extra < depth && !going.empty(); ++extra, unrolled *= ways) {
    const HeldMemory held(budget, bytes_of(sum));
    const double before = as_double(sum.size());
    sum = multiply(going, sum, budget);
    add_scaled(sum, stopping, unrolled, budget);
    // The work goes by the terms, and each extra roll adds as many as this one did.
    const double left = as_double(depth - extra - 1);
    const double to_come = left * (before + (as_double(sum.size()) - before) * left / 2);
    terms_so_far += before;
    if (extra >= 16) budget.forecast(since, terms_so_far, terms_so_far + to_come);
  }
  Integer cut = unrolled - total(sum);
  return {std::move(sum), std::move(cut), times({1, depth + 1}, scored(die.range(), scoring))};
}

class PoolRoller {
 public:
  PoolRoller(const Stages& stages, double tolerance, Budget& budget)
      : stages_(stages), tolerance_(tolerance), budget_(budget) {}

  Truncated roll(const std::vector<BareDie>& dice, Value count) {
    const Value all = count * std::ssize(dice);
    const syntax::Window window = stages_.window(all);
    if (count == 0) return {{{0, 1}}};
    tolerance_ /= as_double(all);
    const bool selects = !stages_.selections.empty();
    const auto& explosion = stages_.explosion;
    std::vector<Alike> kinds;
    HeldMemory held(budget_);
    for (const BareDie& bare : dice) {
      Alike kind{bare.faces, count};
      // Dice that only add up are the same whether they compound or not.
      const bool only_adds = !selects && !explosion && scores_as_shown(stages_);
      for (const Modifier& modifier : stages_.each) {
        const bool is_pooled =
            only_adds && modifier.is_open_ended() && &modifier == &stages_.each.back();
        kind = is_pooled ? exploded(kind, bare.top, modifier, {})
                         : Alike{modified(kind.die, bare.top, modifier), count};
      }
      if (!selects) {
        kind = explosion ? exploded(kind, bare.top, *explosion, stages_)
                         : Alike{scored(std::move(kind.die), stages_, budget_), kind.count};
      }
      budget_.spend(cost::finding_like_dice(kinds.size()));
      const auto same = std::ranges::find_if(kinds, [&](const Alike& other) {
        return kind.die.is_whole() && other.die.is_whole() && other.die.listed == kind.die.listed;
      });
      if (same != kinds.end())
        same->count += kind.count;
      else
        held.add(bytes_of(kinds.emplace_back(std::move(kind)).die.listed));
    }
    if (selects && explosion) return select_exploded(kinds[0], dice[0].top);
    if (selects) return select(std::move(kinds), dice[0].top, window);
    Truncated sum = sum_of_many(kinds[0].die, kinds[0].count, budget_);
    for (const Alike& kind : std::span(kinds).subspan(1)) {
      HeldMemory operands(budget_, bytes_of(sum.listed));
      const Truncated more = sum_of_many(kind.die, kind.count, budget_);
      operands.add(bytes_of(more.listed));
      sum = sum_of(sum, more, budget_);
    }
    return sum;
  }

 private:
  struct Alike {
    Truncated die;
    Value count;
  };

  OpenExplosion follow(const Alike& dice, Value top, const Modifier& explosion, Value least = 0) {
    return explode(dice.die, dice.count,
                   {explosion.on(top), explosion.amount, explosion.negligible, explosion.place},
                   tolerance_ * as_double(dice.count), budget_, least);
  }

  // Dice that add up to the scores of these and of their extra rolls.
  Alike exploded(const Alike& dice, Value top, const Modifier& explosion, const Stages& scoring) {
    const auto& [die, count] = dice;
    if (!explosion.is_open_ended())
      return {chain(die, explosion.on(top), explosion.amount, scoring, budget_), count};
    const OpenExplosion open = follow(dice, top, explosion);
    const Polynomial going = scored(open.going, scoring, budget_);
    const Polynomial stopping = scored(open.stopping, scoring, budget_);
    if (die.is_whole() && (going.empty() || range_of(going) == Range{0, 0}))
      return {{stopping}, count};

    Polynomial extra;
    const double since = budget_.spent();
    const double steps = as_double(open.first_cut());
    budget_.expect(
        cost::sums_of_extra_rolls(steps, going.size(), as_double(words_in(open.ways[0]))));
    for (Value k = open.first_cut() - 1; k >= 0; --k) {
      const HeldMemory held(budget_, bytes_of(extra));
      if (!extra.empty()) extra = multiply(going, extra, budget_);
      add_scaled(extra, {{0, 1}}, open.ways[k], budget_);
      if (const double done = steps - as_double(k); done > 16)
        budget_.forecast(since, done * done, steps * steps);
    }
    const HeldMemory held(budget_, bytes_of(extra));
    Polynomial sum = multiply(power(stopping, count, budget_), extra, budget_);
    if (!die.is_whole()) {
      const Range beyond = times({count, highest_value}, scored(die.range(), scoring));
      return {truncated(std::move(sum), open.followed, beyond, {}, budget_), 1};
    }
    const Rational rolls = fraction(total(going), total(stopping));  // Extra, for one die
    const RawMoments each = moments_of_sum(
        moments_of(stopping, total(stopping)),
        moments_of_many({rolls, rolls + 2 * rolls * rolls}, moments_of(going, total(going))));
    const Range beyond = plus(times({count, count}, range_of(stopping)),
                              times({open.first_cut(), highest_value}, range_of(going)));
    return {truncated(std::move(sum), open.followed, beyond,
                      moments_of_many(moments_of(count), each), budget_),
            1};
  }

  Truncated modified(const Truncated& die, Value top, const Modifier& modifier) {
    const Range range = modifier.on(top);
    budget_.spend(cost::modifying(die.listed));
    if (modifier.kind == Modifier::Kind::compound) return exploded({die, 1}, top, modifier, {}).die;
    if (modifier.kind == Modifier::Kind::clamp) return scored(die, {.clamp = range}, budget_);
    // A trial that was cut may be one that is rolled again, and so may end anywhere.
    const Range beyond = is_empty(overlap(range, die.beyond)) ? die.beyond : die.range();
    Polynomial standing = part_of(die.listed, range, false);
    if (modifier.kind == Modifier::Kind::reroll) {
      if (!standing.empty()) return {std::move(standing), die.cut, beyond};
      if (die.is_whole())
        modifier.place.fail("this reroll can never end, because every face can match.");
      modifier.place.fail(fmt::format("this rerolls every face that was followed. Follow the die "
                                      "further, with a smaller {}.",
                                      mention("tail")),
                          Error::Kind::limit);
    }
    budget_.expect(cost::rerolling(die.listed));
    const Integer matching = total(die.listed) - total(standing);
    Polynomial result;
    add_scaled(result, standing, die.total(), budget_);
    add_scaled(result, die.listed, matching, budget_);
    return {std::move(result), die.cut * (die.total() + matching), beyond};
  }

  [[nodiscard]] Score plain_score() const {
    return [this](Value value) { return Polynomial{{stages_.score(value), 1}}; };
  }

  // What a kept die adds when it may explode afterwards, and earn these extra rolls.
  [[nodiscard]] Score late_score(const Truncated& extra, Range exploding) const {
    return [this, &extra, exploding, ways = extra.total()](Value value) -> Polynomial {
      if (!exploding.contains(value)) return {{stages_.score(value), ways}};
      if (stages_.late_explosion->kind == Modifier::Kind::compound)
        return scored(multiply(extra.listed, {{value, 1}}, budget_), stages_, budget_);
      return multiply(extra.listed, {{stages_.score(value), 1}}, budget_);
    };
  }

  // With dice like these, a roll that is known to be high makes a total that is.
  [[nodiscard]] bool only_rises(Range values) const {
    return values.low >= 0 && scores_as_shown(stages_);
  }

  Truncated select(std::vector<Alike> kinds, Value top, syntax::Window window) {
    Range values = kinds[0].die.range();
    Value least_cut = highest_value;  // Of the highest kept die, in a trial that is not followed
    for (const auto& [die, count] : kinds) {
      values = hull(values, die.range());
      if (!die.is_whole()) least_cut = std::min(least_cut, window.above == 0 ? die.beyond.low : 0);
    }
    std::optional<Truncated> extra;
    if (auto late = stages_.late_explosion; late && late->amount > 0) {
      late->amount -= late->is_open_ended() ? 0 : 1;
      const bool compounds = late->kind == Modifier::Kind::compound;
      extra = exploded({kinds[0].die, 1}, top, *late, compounds ? Stages{} : stages_).die;
      if (!extra->is_whole()) least_cut = std::min(least_cut, extra->beyond.low);
    }
    std::vector<Group> groups;
    for (Alike& kind : kinds) groups.push_back({kind.die.listed, kind.count});
    Polynomial sum =
        keep(groups, window,
             extra ? late_score(*extra, stages_.late_explosion->on(top)) : plain_score(), budget_);
    if (least_cut == highest_value) return {std::move(sum)};

    Integer all = extra ? kybos::power(extra->total(), window.kept) : 1;
    for (const auto& [die, count] : kinds) all *= kybos::power(die.total(), count);
    const Rational followed = fraction(total(sum), all);
    const Range others = times({window.kept - 1, window.kept - 1}, values);
    const Range beyond = only_rises(values) ? plus({least_cut, highest_value}, others) : Range{};
    return truncated(std::move(sum), followed, beyond, {}, budget_);
  }

  // For dice that explode into separate dice before one keep or drop.
  Truncated select_exploded(const Alike& dice, Value top) {
    const auto& [die, count] = dice;
    const Modifier& explosion = *stages_.explosion;
    const Modifier& selection = stages_.selections[0];
    const bool keeps_highest = selection.kind == Modifier::Kind::keep_highest;
    const Range band = explosion.on(top);
    PoolSizes sizes;
    Value rolls = 0;  // Whose weights the sizes and the faces make up
    Range beyond;
    if (explosion.is_open_ended()) {
      const Value plausible =
          to_value(std::min(to_integer(selection.amount),
                            Integer(to_integer(count) * gmp_operand(explosion.amount))));
      OpenExplosion open = follow(dice, top, explosion, keeps_highest ? plausible : 0);
      const Value sure = keeps_highest ? std::min(selection.amount, open.first_cut())
                         : selection.drops()
                             ? std::max<Value>(open.first_cut() - selection.amount, 0)
                             : 0;  // Kept dice as high as one that explodes
      if (die.is_whole() && !open.going.empty() && only_rises(die.range())) {
        const Value most = selection.keeps() ? selection.amount : highest_value;
        beyond = times({sure, most}, {open.going.front().value, die.range().high});
      }
      rolls = count + open.first_cut() - 1;
      sizes.resize(to_size(count));  // Every die ends on a calm face.
      sizes.push_back(std::move(open.ways));
    } else {
      sizes = pool_sizes(count, die.total(), explosion.amount, budget_);
      rolls = count * (explosion.amount + 1);
    }
    Polynomial sum = keep_exploded(die.listed, sizes, band, selection, plain_score(), budget_);
    const Rational followed = fraction(total(sum), kybos::power(die.total(), rolls));
    return truncated(std::move(sum), followed, beyond, {}, budget_);
  }

  const Stages& stages_;
  double tolerance_;  // For one die
  Budget& budget_;
};

}  // namespace

Truncated roll_pool(const std::vector<BareDie>& dice, Value count, const Stages& stages,
                    double tolerance, Budget& budget) {
  return PoolRoller(stages, tolerance, budget).roll(dice, count);
}

}  // namespace kybos::exact
