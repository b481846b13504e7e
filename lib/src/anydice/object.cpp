#include "anydice/object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "exact/costs.hpp"

namespace kybos::anydice {
namespace {

// Weights that are squared in each turn of a loop would soon fill any memory.
bool should_round(const Die& die, const Context& context) {
  constexpr std::size_t quick_words = 512;
  constexpr double quick_steps = 1e9;
  const Arithmetic arithmetic = context.budget.control().arithmetic;
  const std::size_t words = words_in(die.total);
  if (arithmetic == Arithmetic::exact || 64 * words <= 2 * context.rounded_bits) return false;
  return arithmetic == Arithmetic::floating || die.changed.is_rounded() || words > quick_words ||
         context.budget.spent() > quick_steps;
}

// Rounds each weight up, since a program can ask which faces a die has, however rare they are.
void round_weights(Die& die, std::size_t bits, Budget& budget) {
  budget.spend(exact::cost::copying(die.faces));
  const auto shift = mpz_sizeinbase(die.total.get_mpz_t(), 2) - 1 - bits;
  for (Outcome& face : die.faces) face.weight = Integer(((face.weight - 1) >> shift) + 1);
  die.changed.log_error =
      log_of_sum(die.changed.log_error, std::log2(as_double(die.faces.size())) - as_double(bits));
}

void cancel_common_factor(Die& die, Budget& budget) {
  Integer common = die.total;
  const double words = as_double(words_in(common));
  budget.spend(10 * algebra::product_steps(words, words));
  for (const Outcome& face : die.faces) {
    budget.spend(100 + 2 * algebra::product_steps(words, as_double(words_in(common))));
    common = gcd(common, face.weight);
    if (common == 1) return;
  }
  for (Outcome& face : die.faces) face.weight /= common;
}

}  // namespace

double log_of_sum(double a, double b) {
  const auto [low, high] = std::minmax(a, b);
  return low == -HUGE_VAL ? high : high + std::log2(1 + std::exp2(low - high));
}

Changed in_either(const Changed& a, const Changed& b) {
  Changed both{.explode_depth = std::min(a.explode_depth, b.explode_depth),
               .log_error = log_of_sum(a.log_error, b.log_error)};
  for (std::size_t i = 0; i < change_count; ++i)
    both.chance[i] = a.chance[i] + (1 - a.chance[i]) * b.chance[i];
  return both;
}

Changed in_any(Changed each, double rolls) {
  for (double& chance : each.chance) {
    if (chance > 0) chance = chance < 1 ? -std::expm1(rolls * std::log1p(-chance)) : 1;
  }
  if (each.is_rounded()) each.log_error += std::log2(rolls);
  return each;
}

Die::Die(Polynomial listed, const Changed& how_changed, Budget& budget)
    : faces(std::move(listed)),
      total(algebra::total(faces)),
      changed(how_changed),
      held(budget, sizeof(Die) + algebra::bytes_of(faces)) {
  budget.spend(held.bytes());
}

Sequence::Sequence(double room, Budget& budget) : held(budget, 128 + 8 * room) {
  budget.spend(40 + 2 * room);
  members.reserve(static_cast<std::size_t>(room));
}

bool is_short_of_memory(const Budget& budget) {
  const double limit = budget.control().limits.memory;
  return limit - budget.free_bytes() > std::min(limit / 4, 2e8);
}

Pool make_die(Polynomial faces, Changed changed, Context& context) {
  // Short weights stay the numbers of ways that people count, and long ones seldom cancel.
  constexpr std::size_t plain_words = 2;
  constexpr std::size_t long_words = 32;
  Budget& budget = context.budget;
  const boost::intrusive_ptr<Die> die = new Die(std::move(faces), changed, budget);
  if (words_in(die->total) <= plain_words) return {die, die->faces.empty() ? 0 : 1};
  if (should_round(*die, context))
    round_weights(*die, context.rounded_bits, budget);
  else if (words_in(die->total) <= long_words && !changed.is_rounded())
    cancel_common_factor(*die, budget);
  die->total = algebra::total(die->faces);
  die->held.set(sizeof(Die) + algebra::bytes_of(die->faces));
  return {die};
}

Pool numbered_die(Value sides, Context& context) {
  return known_die({.step = Instruction::Kind::roll, .number = sides}, context, [&] {
    const Value low = std::min<Value>(sides, 1);
    const std::uint64_t count = std::max<std::uint64_t>(sides < 0 ? gap(sides, 0) : sides, 1);
    context.budget.spend(exact::cost::listing_faces(as_double(count), 1));
    Polynomial faces;
    faces.reserve(to_size(count));
    for (std::uint64_t i = 0; i < count; ++i) faces.push_back({advance(low, i), 1});
    const boost::intrusive_ptr<Die> die = new Die(std::move(faces), {}, context.budget);
    die->sides = sides;
    return Pool{die};
  });
}

Pool die_of_members(const Sequence& sequence, Context& context) {
  const Integer one = 1;
  algebra::Collector faces(context.budget);
  for (const Value member : sequence.members) faces.add(member, one, one);
  return make_die(faces.finish(), {}, context);
}

Value fitted(const Wide& number) {
  if (!fits_value(number))
    fail("a value here overflows a 64-bit integer. Divide sooner, or use smaller numbers.");
  return static_cast<Value>(number);
}

Value number_of(const Object& object, Context& context) {
  if (const auto* number = std::get_if<Value>(&object)) return *number;
  if (std::holds_alternative<Pool>(object)) {
    fail(
        "a number is needed here, and this is a die. Pass the die to a function whose parameter "
        "has :n, which is run for each number that the die shows.");
  }
  const auto& members = std::get<SequencePtr>(object)->members;
  context.budget.spend(as_double(members.size()));
  Wide sum = 0;
  for (const Value member : members) sum += member;
  return fitted(sum);
}

Pool dice_of(const Object& object, Context& context) {
  if (const auto* pool = std::get_if<Pool>(&object)) return *pool;
  const Value number = number_of(object, context);
  return known_die({.step = Instruction::Kind::number, .number = number}, context, [&] {
    return make_die({{number, 1}}, {}, context);
  });
}

DiePtr sum_of(const Object& object, Context& context) {
  const Pool pool = dice_of(object, context);
  if (pool.count <= 1) return pool.die;
  const auto add_up = [&] {
    return Pool{new Die(algebra::power(pool.die->faces, pool.count, context.budget),
                        in_any(pool.die->changed, as_double(pool.count)), context.budget)};
  };
  return known_die({.step = Instruction::Kind::roll, .number = pool.count, .left = pool.die},
                   context, add_up)
      .die;
}

void take_changes(const Die& die, Context& context) {
  for (std::size_t i = 0; i < change_count; ++i) {
    if (die.changed.chance[i] > 0) context.changes.set(i);
  }
}

std::string text_of(const Object& object) {
  if (const auto* number = std::get_if<Value>(&object)) return std::to_string(*number);
  if (const auto* sequence = std::get_if<SequencePtr>(&object))
    return (*sequence)->members.empty() ? "{}" : "{?}";
  const Pool& pool = std::get<Pool>(object);
  if (pool.is_empty()) return "d{}";
  return fmt::format("{}d{}", pool.count == 1 ? "" : std::to_string(pool.count),
                     pool.die->sides ? std::to_string(*pool.die->sides) : "{?}");
}

}  // namespace kybos::anydice
