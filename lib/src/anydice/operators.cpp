#include "anydice/operators.hpp"

#include <algorithm>
#include <cmath>

#include "anydice/cases.hpp"
#include "exact/costs.hpp"
#include "exact/evaluator.hpp"
#include "exact/keep.hpp"

namespace kybos::anydice {
namespace {

bool is_dice(const Object& object) { return std::holds_alternative<Pool>(object); }

// The members of a sequence, or a number as the only one.
std::span<const Value> members_of(const Object& object) {
  if (const auto* number = std::get_if<Value>(&object)) return {number, 1};
  const auto& members = std::get<SequencePtr>(object)->members;
  return {members.data(), members.size()};
}

// Two sequences are compared as words are in a dictionary. A number is compared with each member,
// and the matches are counted.
Value compare(Operation comparison, const Object& left, const Object& right, Budget& budget) {
  const std::span<const Value> a = members_of(left);
  const std::span<const Value> b = members_of(right);
  budget.spend(2 * as_double(a.size() + b.size()));
  const auto holds_for = [&](Value order) {
    return static_cast<Value>(value_of(comparison, order, 0));
  };
  if (left.index() == right.index()) {
    if (std::ranges::equal(a, b)) return holds_for(0);
    return holds_for(std::ranges::lexicographical_compare(a, b) ? -1 : 1);
  }
  const bool is_left_number = std::holds_alternative<Value>(left);
  const Value number = is_left_number ? a[0] : b[0];
  const std::span<const Value> members = is_left_number ? b : a;
  Value below = 0;
  Value above = 0;
  for (const Value member : members) {
    below += member < number ? 1 : 0;
    above += member > number ? 1 : 0;
  }
  if (is_left_number) std::swap(below, above);
  return below * holds_for(-1) + above * holds_for(1) +
         (std::ssize(members) - below - above) * holds_for(0);
}

// In a sum and in `|`, the empty die counts as 0 unless both sides are empty.
bool counts_as_zero(Operation operation, const Object& side, const Object& other) {
  const auto is_empty = [](const Object& each) { return is_dice(each) && length(each) == 0; };
  return (operation == Operation::sum || operation == Operation::logical_or) && is_empty(side) &&
         !is_empty(other);
}

// Nothing stands for a division by zero.
using Quotient = std::optional<Value>;

Quotient quotient(Value a, Value b) {
  if (b == 0) return {};
  return b == -1 ? fitted(-Wide{a}) : a / b;
}

Quotient raised(Value base, Value exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (base == -1) return exponent % 2 == 0 ? 1 : -1;
  if (base == 0) return exponent > 0 ? Quotient(0) : std::nullopt;
  if (exponent < 0) return 0;
  Value result = 1;
  for (; exponent > 0; --exponent) result = fitted(Wide{result} * base);
  return result;
}

Pool for_each_pair(Quotient (*function)(Value, Value), const DiePtr& a, const DiePtr& b,
                   Context& context) {
  context.budget.expect(as_double(a->faces.size()) * as_double(b->faces.size()) * 30);
  algebra::Collector results(context.budget);
  Integer by_zero;
  for (const Outcome& x : a->faces) {
    for (const Outcome& y : b->faces) {
      const Quotient result = function(x.value, y.value);
      if (!result) add_product(by_zero, x.weight, y.weight);
      results.add(result.value_or(0), x.weight, y.weight);
    }
  }
  Changed own;
  if (by_zero != 0) own.chance[zero_divisor] = ratio(by_zero, a->total * b->total);
  return make_die(results.finish(), in_either(own, in_either(a->changed, b->changed)), context);
}

Object divide_or_raise(Instruction::Kind step, const Object& left, const Object& right,
                       Context& context) {
  const auto function = step == Instruction::Kind::divide ? quotient : raised;
  if (!is_dice(left) && !is_dice(right)) {
    const Quotient result = function(number_of(left, context), number_of(right, context));
    if (!result) context.changes.set(zero_divisor);
    return result.value_or(0);
  }
  const DiePtr a = sum_of(left, context);
  const DiePtr b = sum_of(right, context);
  return known_die({.step = step, .left = a, .right = b}, context,
                   [&] { return for_each_pair(function, a, b, context); });
}

// The digits of a number with its sign, in the order of their positions.
std::vector<Value> digits_of(Value number, bool is_highest_first) {
  std::vector<Value> digits;
  do {
    digits.push_back(number % 10);
    number /= 10;
  } while (number != 0);
  if (is_highest_first) std::ranges::reverse(digits);
  return digits;
}

Value sum_at(std::span<const Value> positions, std::span<const Value> members) {
  Wide sum = 0;
  for (const Value position : positions) {
    if (position >= 1 && position <= std::ssize(members)) sum += members[to_size(position - 1)];
  }
  return fitted(sum);
}

Polynomial as_shown(Value face) { return {{face, 1}}; }

Pool select_dice(std::span<const Value> positions, const Pool& pool, Context& context) {
  if (pool.is_empty()) return {pool.die, 0};
  std::map<Value, Value> times;  // By the number of dice above
  context.budget.spend(50 * as_double(positions.size()));
  for (const Value position : positions) {
    if (position >= 1 && position <= pool.count)
      ++times[context.is_highest_first ? position - 1 : pool.count - position];
  }
  if (times.empty()) return dice_of(Value{0}, context);
  const Value above = times.begin()->first;
  const Value below = pool.count - 1 - times.rbegin()->first;
  const Value kept = pool.count - above - below;
  if (std::ssize(times) == kept &&
      std::ranges::all_of(times, [](const auto& each) { return each.second == 1; }))
    return keep({&pool, 1}, {above, kept}, context);

  context.budget.spend({as_double(kept), 8 * as_double(kept)});
  exact::Ranks ranks{above <= below, std::min(above, below), kept,
                     std::vector<Value>(to_size(kept))};
  for (const auto& [rank, count] : times) ranks.times[to_size(rank - above)] = count;
  if (!ranks.from_top) std::ranges::reverse(ranks.times);
  return make_die(
      exact::keep_ranks({{pool.die->faces, pool.count}}, ranks, as_shown, context.budget),
      in_any(pool.die->changed, as_double(pool.count)), context);
}

// Refuses at once if the sums for all these numbers of dice are too many to mix.
void expect_sums(const Die& counts, const Die& each, const Budget& budget) {
  if (counts.faces.empty() || each.faces.empty()) return;
  const double most =
      std::max(-as_double(counts.faces.front().value), as_double(counts.faces.back().value));
  const double words = exact::cost::words_of_dice(most, each.total);
  double terms = 0;
  for (const Outcome& count : counts.faces)
    terms += std::abs(as_double(count.value)) * as_double(each.faces.size() - 1);
  budget.expect(terms * (100 + 2 * words + algebra::product_steps(words / 2, words / 2)));
}

Pool die_with(const Object& faces, Context& context) {
  if (const auto* sides = std::get_if<Value>(&faces)) return numbered_die(*sides, context);
  if (const auto* members = std::get_if<SequencePtr>(&faces))
    return die_of_members(**members, context);
  return {sum_of(faces, context)};
}

}  // namespace

Object unary(Operation operation, const Object& operand, Context& context) {
  const auto apply = [&](Value value) { return fitted(value_of(operation, value, 0)); };
  if (!is_dice(operand)) return apply(number_of(operand, context));
  // Only a sign leaves the dice of a pool apart.
  const Pool before =
      operation == Operation::negate ? std::get<Pool>(operand) : Pool{sum_of(operand, context)};
  Pool after = known_die(
      {.step = Instruction::Kind::unary, .operation = operation, .left = before.die}, context, [&] {
        return make_die(exact::transform(before.die->faces, apply, context.budget),
                        before.die->changed, context);
      });
  after.count *= before.count;
  return after;
}

Object binary(Operation operation, const Object& left, const Object& right, Context& context) {
  if (!is_dice(left) && !is_dice(right)) {
    if (syntax::operator_for(operation).is_comparison())
      return compare(operation, left, right, context.budget);
    return fitted(value_of(operation, number_of(left, context), number_of(right, context)));
  }
  if (counts_as_zero(operation, left, right)) return binary(operation, Value{0}, right, context);
  if (counts_as_zero(operation, right, left)) return binary(operation, left, Value{0}, context);
  const DiePtr a = sum_of(left, context);
  const DiePtr b = sum_of(right, context);
  if (a->faces.empty() || b->faces.empty()) return make_die({}, {}, context);
  return known_die(
      {.step = Instruction::Kind::binary, .operation = operation, .left = a, .right = b}, context,
      [&] {
        return make_die(exact::combine(operation, a->faces, b->faces, context.budget),
                        in_either(a->changed, b->changed), context);
      });
}

Object divide(const Object& left, const Object& right, Context& context) {
  return divide_or_raise(Instruction::Kind::divide, left, right, context);
}

Object raise(const Object& left, const Object& right, Context& context) {
  return divide_or_raise(Instruction::Kind::raise, left, right, context);
}

Object roll(const Object& count, const Object& faces, Context& context) {
  if (is_dice(count)) {
    const Pool die = die_with(faces, context);
    expect_sums(*sum_of(count, context), *die.die, context.budget);
    std::array arguments{count};
    Cases cases(arguments, std::array{Type::number}, context);
    while (cases.next(arguments)) cases.take(roll(arguments[0], die, context));
    return Pool{cases.finish(arguments).die, 1};
  }
  const Value number = number_of(count, context);
  if (number == 1 && is_dice(faces)) return faces;
  const Pool die = die_with(faces, context);
  if (die.is_empty()) return Pool{die.die, 0};
  if (number == 0) return numbered_die(0, context);
  if (number > 0) return Pool{die.die, number};
  return unary(Operation::negate, Pool{die.die, fitted(-Wide{number})}, context);
}

Value length(const Object& object) {
  if (const auto* number = std::get_if<Value>(&object))
    return std::ssize(digits_of(*number, false));
  return is_dice(object) ? std::get<Pool>(object).count : std::ssize(members_of(object));
}

Object select(const Object& positions, const Object& from, Context& context) {
  if (is_dice(positions)) {
    fail(
        "the position before @ is a die. Pass it to a function whose parameter has :n, which is "
        "run for each number that the die shows.");
  }
  const std::span<const Value> places = members_of(positions);
  context.budget.spend(2 * as_double(places.size()));
  if (const auto* pool = std::get_if<Pool>(&from)) return select_dice(places, *pool, context);
  if (const auto* number = std::get_if<Value>(&from))
    return sum_at(places, digits_of(*number, context.is_highest_first));
  return sum_at(places, members_of(from));
}

Pool keep(std::span<const Pool> pools, syntax::Window window, Context& context) {
  if (pools.size() == 1 && window.kept == pools[0].count) return {sum_of(pools[0], context)};
  std::vector<exact::Group> groups;
  Changed changed;
  for (const auto& [die, count] : pools) {
    groups.push_back({die->faces, count});
    changed = in_either(changed, in_any(die->changed, as_double(count)));
  }
  return make_die(exact::keep(groups, window, as_shown, context.budget), changed, context);
}

SequencePtr range(const Object& first, const Object& last, Context& context) {
  const Value low = number_of(first, context);
  const Value high = number_of(last, context);
  const double size = low > high ? 0 : as_double(gap(low, high)) + 1;
  SequencePtr sequence = new Sequence(size, context.budget);
  for (std::uint64_t i = 0; as_double(i) < size; ++i) sequence->members.push_back(advance(low, i));
  return sequence;
}

SequencePtr repeat(const Object& part, const Object& times, Context& context) {
  Sequence once(0, context.budget);
  append(once, {&part, 1}, context);
  const Value count = std::max<Value>(number_of(times, context), 0);
  SequencePtr sequence =
      new Sequence(as_double(once.members.size()) * as_double(count), context.budget);
  for (Value i = 0; i < count && !once.members.empty(); ++i)
    sequence->members.insert(sequence->members.end(), once.members.begin(), once.members.end());
  return sequence;
}

void append(Sequence& sequence, std::span<const Object> parts, Context& context) {
  const auto make_room = [&](std::size_t more) {
    context.budget.spend(5 + 2 * as_double(more));
    sequence.held.add(16 * as_double(more));  // It doubles as it grows.
  };
  for (const Object& part : parts) {
    if (is_dice(part)) {
      const DiePtr sums = sum_of(part, context);
      take_changes(*sums, context);
      make_room(sums->faces.size());
      for (const Outcome& face : sums->faces) sequence.members.push_back(face.value);
    } else {
      const std::span<const Value> members = members_of(part);
      make_room(members.size());
      sequence.members.insert(sequence.members.end(), members.begin(), members.end());
    }
  }
}

}  // namespace kybos::anydice
