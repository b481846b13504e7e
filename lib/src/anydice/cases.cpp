#include "anydice/cases.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "anydice/operators.hpp"
#include "exact/costs.hpp"

namespace kybos::anydice {
namespace {

bool makes_cases(const Object& argument, Type type) {
  return (type == Type::number || type == Type::sequence) && std::holds_alternative<Pool>(argument);
}

}  // namespace

bool convert(std::span<Object> arguments, std::span<const Type> types, Context& context) {
  bool has_cases = false;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Object& argument = arguments[i];
    switch (types[i]) {
      case Type::any: break;
      case Type::number:
      case Type::number_or_dice:
        // AnyDice takes the sum as a die of one face, and so the call gives a die.
        if (std::holds_alternative<SequencePtr>(argument)) argument = dice_of(argument, context);
        break;
      case Type::sequence:
      case Type::sequence_or_dice:
        if (std::holds_alternative<Value>(argument)) argument = range(argument, argument, context);
        break;
      case Type::die: argument = dice_of(argument, context); break;
    }
    has_cases = has_cases || makes_cases(argument, types[i]);
  }
  return has_cases;
}

Hands::Hands(Pool argument, Type type, std::size_t at, Context& context)
    : given(std::move(argument)),
      dice(type == Type::number ? Pool{sum_of(given, context)} : given),
      place(at),
      is_number_(type == Type::number),
      is_falling_(dice.count > 1 && context.is_highest_first),
      held_(context.budget, 24 * as_double(dice.count)) {}

const Outcome& Hands::face(std::size_t rank) const {
  const Polynomial& faces = dice.die->faces;
  return faces[is_falling_ ? faces.size() - 1 - rank : rank];
}

double Hands::count() const {
  if (dice.is_empty()) return 0;
  const auto [few, many] = std::minmax({dice.count, Value{std::ssize(dice.die->faces)} - 1});
  double hands = 1;
  for (Value i = 1; i <= few && hands < 1e100; ++i)
    hands *= (as_double(many) + as_double(i)) / as_double(i);
  return hands;
}

void Hands::restart() {
  ranks_.assign(to_size(dice.count), 0);
  ways = power(face(0).weight, dice.count);
}

// The last die that can show a later face does so, and those after it come back to that face. The
// multinomial changes by the two counts.
bool Hands::advance() {
  const std::size_t last = dice.die->faces.size() - 1;
  const auto moved =
      std::find_if(ranks_.rbegin(), ranks_.rend(), [&](std::size_t each) { return each != last; });
  if (moved == ranks_.rend()) return false;
  const std::size_t rank = *moved;
  const auto alike = to_size(
      std::find_if(moved, ranks_.rend(), [&](std::size_t each) { return each != rank; }) - moved);
  const auto returning = to_size(moved - ranks_.rbegin());
  std::fill(ranks_.rbegin(), moved + 1, rank + 1);
  const Integer& weight = face(rank + 1).weight;
  if (ranks_.size() == 1) {
    ways = weight;
    return true;
  }
  if (alike > 1) ways *= gmp_operand(alike);
  if (weight != face(rank).weight) {
    ways /= face(rank).weight;
    ways *= weight;
  }
  if (returning == 0) return true;
  divide_exactly(ways, static_cast<std::uint32_t>(returning + 1));
  if (weight != face(last).weight)
    ways = ways * power(weight, returning) / power(face(last).weight, returning);
  return true;
}

Object Hands::hand(Budget& budget) const {
  if (is_number_) return face(ranks_[0]).value;
  SequencePtr hand = new Sequence(as_double(ranks_.size()), budget);
  hand->members.resize(ranks_.size(), boost::container::default_init);
  std::ranges::transform(ranks_, hand->members.data(),
                         [&](std::size_t rank) { return face(rank).value; });
  return hand;
}

Cases::Cases(std::span<const Object> arguments, std::span<const Type> types, Context& context)
    : context_(context),
      changes_before_(std::exchange(context.changes, {})),
      held_(context.budget, 2 * sizeof(Cases)),
      numbers_(context.budget),
      dice_(context.budget) {
  context.budget.spend(500);
  double count = 1;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!makes_cases(arguments[i], types[i])) continue;
    count *= hands_.emplace_back(std::get<Pool>(arguments[i]), types[i], i, context).count();
    count = std::min(count, 1e100);
  }
  if (count == 0) return;
  pace_.emplace(count, context.budget);
  double steps_each = 50;
  for (const Hands& each : hands_) {
    const double dice = as_double(each.dice.count);
    const double words = exact::cost::words_of_dice(dice, each.dice.die->total);
    if (&each == hands_.data()) steps_each += 2 * dice + words;
    context.budget.expect(count * steps_each + algebra::product_steps(words, words));
    total_ *= power(each.dice.die->total, each.dice.count);
  }
}

bool Cases::next(std::span<Object> arguments) {
  if (!pace_) return false;
  // So many of the hands start again, as the wheels of a counter do.
  std::size_t restarted = std::exchange(has_started_, true) ? 0 : hands_.size();
  while (restarted < hands_.size() && !hands_[restarted].advance()) {
    if (++restarted == hands_.size()) return false;
  }
  for (std::size_t i = 0; i < std::min(restarted + 1, hands_.size()); ++i) {
    if (i < restarted) hands_[i].restart();
    arguments[hands_[i].place] = hands_[i].hand(context_.budget);
  }
  if (restarted > 0) {
    other_ways_ = 1;
    for (std::size_t i = 1; i < hands_.size(); ++i) other_ways_ *= hands_[i].ways;
  }
  context_.budget.spend(20 + as_double(words_in(total_)));
  pace_->start_turn(context_.budget);
  return true;
}

void Cases::take(const Object& result) {
  Changes changes = std::exchange(context_.changes, {});
  const auto* pool = std::get_if<Pool>(&result);
  if (pool == nullptr) numbers_.add(number_of(result, context_), hands_[0].ways, other_ways_);
  if (pool == nullptr && changes.none()) return;

  Changed own;
  const bool has_dice = pool != nullptr && !pool->is_empty();
  if (has_dice) {
    DiePtr die = sum_of(result, context_);
    if (die != latest_) mix_latest();
    latest_ = std::move(die);
    add_product(ways_of_latest_, hands_[0].ways, other_ways_);
    own = latest_->changed;
  }
  const bool is_dropped = pool != nullptr && !has_dice && !changes[too_deep];
  if (is_dropped) changes.set(no_result);
  if (changes.none() && own == Changed()) return;

  const Integer ways = hands_[0].ways * other_ways_;
  const double share = rough_ratio(ways, total_);
  if (is_dropped) dropped_ += share;
  for (std::size_t i = 0; i < change_count; ++i)
    changed_.chance[i] += share * (changes[i] ? 1 : own.chance[i]);
  changed_.explode_depth = std::min(changed_.explode_depth, own.explode_depth);
  if (own.is_rounded())
    changed_.log_error =
        log_of_sum(changed_.log_error, own.log_error + log2_of(ways) - log2_of(total_));
}

void Cases::mix_latest() {
  if (!latest_) return;
  context_.budget.spend(exact::cost::copying(latest_->faces));
  dice_.add(ways_of_latest_, {latest_->faces});
  ways_of_dice_ += ways_of_latest_;
  ways_of_latest_ = 0;
}

Pool Cases::finish(std::span<Object> arguments) {
  Changed given;
  for (const Hands& each : hands_) {
    arguments[each.place] = each.given;
    given = in_either(given, in_any(each.dice.die->changed, as_double(each.dice.count)));
  }
  mix_latest();
  Polynomial faces = numbers_.finish();
  const Integer kept = algebra::total(faces) + ways_of_dice_;
  if (ways_of_dice_ != 0) {
    if (!faces.empty()) dice_.add(kept - ways_of_dice_, {std::move(faces)});
    faces = dice_.finish().listed;
  }
  context_.changes = changes_before_;
  if (faces.empty()) {
    context_.changes.set(changed_.chance[too_deep] > 0 ? too_deep : no_result);
    return make_die({}, {}, context_);
  }
  // The changes may all lie in the cases that are scaled up.
  const double share_kept = kept == total_ ? 1 : rough_ratio(kept, total_);
  Changed changed = in_either(given, changed_);
  if (changed.is_rounded()) changed.log_error += log2_of(total_) - log2_of(kept);
  for (std::size_t i = 0; i < change_count; ++i) {
    const double met = given.chance[i] + changed_.chance[i];
    const double among = i == no_result  ? 1
                         : i == too_deep ? std::max(1 - dropped_, share_kept)
                                         : share_kept;
    changed.chance[i] = met > 0 ? std::min(met / among, 1.0) : 0;
  }
  return make_die(std::move(faces), changed, context_);
}

}  // namespace kybos::anydice
