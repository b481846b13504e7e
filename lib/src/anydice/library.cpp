#include "anydice/library.hpp"

#include <algorithm>
#include <cmath>

#include "anydice/operators.hpp"
#include "exact/costs.hpp"
#include "exact/truncated.hpp"

namespace kybos::anydice {
namespace {

using Arguments = std::span<const Object>;

Object absolute(Arguments arguments, Context& context) {
  return unary(Operation::absolute, arguments[0], context);
}

template <Operation Extreme>
Object extreme(Arguments arguments, Context& context) {
  return binary(Extreme, arguments[0], arguments[1], context);
}

// Each die of a pool counts by itself, so its hands need not be listed.
Object count_in(Arguments arguments, Context& context) {
  const auto& wanted = std::get<SequencePtr>(arguments[0])->members;
  const auto matches = [&](Value value) {
    context.budget.spend(2 + as_double(wanted.size()) / 2);
    return Value{std::count(wanted.begin(), wanted.end(), value)};
  };
  if (const auto* pool = std::get_if<Pool>(&arguments[1])) {
    Pool counts = make_die(exact::transform(pool->die->faces, matches, context.budget),
                           pool->die->changed, context);
    counts.count *= pool->count;
    return Pool{sum_of(counts, context), std::min<Value>(counts.count, 1)};
  }
  Value count = 0;
  for (const Value member : std::get<SequencePtr>(arguments[1])->members) count += matches(member);
  return count;
}

Object contains(Arguments arguments, Context& context) {
  const std::array<Object, 2> turned{range(arguments[1], arguments[1], context), arguments[0]};
  return binary(Operation::greater, count_in(turned, context), Value{0}, context);
}

// After k highest faces comes any other, or at the full depth any face at all.
Object explode(Arguments arguments, Context& context) {
  const DiePtr die = sum_of(arguments[0], context);
  if (die->faces.empty()) return Pool{die, 0};
  const Outcome& top = die->faces.back();
  const Value depth = context.explode_depth;
  const double rolls = as_double(depth) + 1;
  const double words = exact::cost::words_of_dice(rolls, die->total);
  const double terms = rolls * as_double(die->faces.size());
  context.budget.expect({terms * (400 + words), algebra::bytes_of(terms, words)});

  algebra::Collector faces(context.budget);
  Integer ways = power(die->total, depth);
  for (Value k = 0; k <= depth; ++k) {
    for (const Outcome& face : die->faces) {
      if (k == depth || &face != &top)
        faces.add(fitted(Wide{top.value} * k + face.value), face.weight, ways);
    }
    ways = ways * top.weight / die->total;
  }
  Changed cut{.explode_depth = depth};
  cut.chance[explosion_cut] = std::pow(ratio(top.weight, die->total), rolls);
  return make_die(faces.finish(), in_either(cut, in_any(die->changed, rolls)), context);
}

enum class Part { highest, middle, lowest };

// The first argument is the number of dice to keep from all the others.
template <Part Kept>
Object keep_part(Arguments arguments, Context& context) {
  std::vector<Pool> pools;
  Value dice = 0;
  for (const Object& argument : arguments.subspan(1)) {
    if (std::get<Pool>(argument).is_empty()) continue;
    dice = fitted(Wide{dice} + pools.emplace_back(std::get<Pool>(argument)).count);
  }
  const Value wanted = std::get<Value>(arguments[0]);
  if (pools.empty() && (wanted > 0 || Kept == Part::middle)) return make_die({}, {}, context);
  if (wanted <= 0) return dice_of(Value{0}, context);
  const Value dropped = dice - std::min(wanted, dice);
  const Value above = Kept == Part::highest ? 0 : Kept == Part::middle ? dropped / 2 : dropped;
  return keep(pools, {above, dice - dropped}, context);
}

Object maximum(Arguments arguments, Context& context) {
  const Pool& pool = std::get<Pool>(arguments[0]);
  take_changes(*pool.die, context);
  return pool.is_empty() ? 0 : fitted(Wide{pool.die->faces.back().value} * pool.count);
}

// Of dice it gives the sum, which is what the cases would come to in any order.
template <typename Arrange>
Object rearranged(const Object& argument, Context& context, Arrange arrange) {
  if (const auto* pool = std::get_if<Pool>(&argument))
    return Pool{sum_of(argument, context), pool->is_empty() ? 0 : 1};
  SequencePtr copy = new Sequence(0, context.budget);
  append(*copy, {&argument, 1}, context);
  arrange(copy->members);
  return copy;
}

Object reverse(Arguments arguments, Context& context) {
  const auto* sequence = std::get_if<SequencePtr>(arguments.data());
  if (sequence != nullptr && (*sequence)->members.empty()) return Value{0};
  return rearranged(arguments[0], context,
                    [](auto& members) { std::reverse(members.begin(), members.end()); });
}

Object sort(Arguments arguments, Context& context) {
  return rearranged(arguments[0], context, [&](auto& members) {
    const double size = as_double(members.size());
    context.budget.spend(4 * size * std::log2(size + 1));
    std::sort(members.data(), members.data() + members.size());
    if (context.is_highest_first) std::reverse(members.begin(), members.end());
  });
}

}  // namespace

const std::vector<BuiltIn>& library() {
  using enum Type;
  static const std::vector<BuiltIn> all{
      {"[absolute ?]", {number_or_dice}, absolute},
      {"[? contains ?]", {sequence_or_dice, number}, contains},
      {"[count ? in ?]", {sequence, sequence_or_dice}, count_in},
      {"[explode ?]", {die}, explode},
      {"[highest ? of ?]", {number, die}, keep_part<Part::highest>},
      {"[highest ? of ? and ?]", {number, die, die}, keep_part<Part::highest>},
      {"[highest ? of ? and ? and ?]", {number, die, die, die}, keep_part<Part::highest>},
      {"[lowest ? of ?]", {number, die}, keep_part<Part::lowest>},
      {"[lowest ? of ? and ?]", {number, die, die}, keep_part<Part::lowest>},
      {"[lowest ? of ? and ? and ?]", {number, die, die, die}, keep_part<Part::lowest>},
      {"[middle ? of ?]", {number, die}, keep_part<Part::middle>},
      {"[highest of ? and ?]", {number_or_dice, number_or_dice}, extreme<Operation::maximum>},
      {"[lowest of ? and ?]", {number_or_dice, number_or_dice}, extreme<Operation::minimum>},
      {"[maximum of ?]", {die}, maximum},
      {"[reverse ?]", {sequence_or_dice}, reverse},
      {"[sort ?]", {sequence_or_dice}, sort},
  };
  return all;
}

const BuiltIn* built_in(std::string_view signature) {
  const auto found = std::ranges::find(library(), signature, &BuiltIn::signature);
  return found != library().end() ? &*found : nullptr;
}

}  // namespace kybos::anydice
