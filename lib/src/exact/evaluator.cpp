// The exact engine's walk over a tree.
//
// The distribution of each node is a polynomial, made from those of its parts: a sum is a product
// of polynomials, and any other operator pairs up their terms. Parts that share a named roll are
// not independent, so they are computed once for each value of the name, and the results are mixed.
// Within such a loop, the parts that read no name are computed only once. So is a named
// roll for each set of values of the names that it reads, which merges equal states.

#include "exact/evaluator.hpp"

#include <array>
#include <utility>

#include "base/fail.hpp"
#include "exact/program_answer.hpp"
#include "kybos/error.hpp"
#include "notation/build.hpp"

namespace kybos::exact {

using syntax::Kind;
using syntax::Node;
using syntax::Operation;

namespace {

// The same roll as 0 or 1.
Truncated truth_of(const Truncated& roll, Budget& budget) {
  const auto truth = [](Value value) { return Value{value != 0}; };
  const Range beyond{roll.beyond.contains(0) ? 0 : 1, 1};
  return truncated(transform(roll.listed, truth, budget), roll.followed(), beyond, {}, budget);
}

Truncated applied(const Node& node, const Truncated& roll, Budget& budget) {
  Polynomial listed = transform(
      roll.listed, [&](Value value) { return apply(node, value); }, budget);
  if (roll.is_whole()) return {std::move(listed)};
  std::optional<RawMoments> whole;
  if (roll.whole && node.is(Operation::negate)) whole = {-roll.whole->first, roll.whole->second};
  return truncated(std::move(listed), roll.followed(),
                   range_of(node.op->operation, std::array{roll.beyond}), std::move(whole), budget);
}

Truncated applied(const Node& node, const Truncated& left, const Truncated& right, Budget& budget) {
  return with_cuts(combine(node, left.listed, right.listed, budget), node.op->operation, left,
                   right, budget);
}

double bytes_in(const Truncated& roll) { return algebra::bytes_of(roll.listed); }

double steps_to_copy(const Truncated& roll) {
  return as_double(roll.listed.size()) * (30 + words(roll.listed));
}

}  // namespace

Evaluator::Evaluator(Budget& budget, double tolerance, HandStore* hands)
    : budget_(budget), tolerance_(tolerance), hands_(hands) {}

Evaluator::~Evaluator() = default;

template <typename Function>
Truncated Evaluator::for_each_value(const Truncated& roll, Function part, Order order) {
  const Polynomial& choice = roll.listed;
  if (roll.is_whole() && choice.size() == 1 && choice[0].weight == 1) return part(choice[0].value);
  const HeldMemory held(budget_, bytes_of(choice));
  Mixture mixture(budget_);
  double since = 0;
  double done = 0;
  for (std::size_t i = 0; i < choice.size(); ++i) {
    const Outcome& outcome = choice[order == Order::rising ? i : choice.size() - 1 - i];
    mixture.add(outcome.weight, part(outcome.value));
    if (done == 0) since = budget_.spent();  // The first turn pays for what is remembered.
    budget_.forecast(since, done++, as_double(choice.size() - 1));
  }
  Truncated mixed = mixture.finish();
  if (roll.is_whole()) return mixed;
  const Rational followed = mixed.followed() * roll.followed();
  return truncated(std::move(mixed.listed), followed, {}, {}, budget_);
}

Truncated Evaluator::evaluate(const Node& node) {
  budget_.spend(100);
  if (!node.random) return {{{value_of(node), 1}}};
  const bool remember = loops_ > 0 && node.names.empty();
  if (const auto found = remembered_.find(&node); found != remembered_.end()) {
    budget_.spend(steps_to_copy(found->second));
    budget_.reserve(bytes_in(found->second));
    return found->second;
  }
  const int loops = remember ? std::exchange(loops_, 0) : loops_;
  Truncated result;
  try {
    result = compute(node);
  } catch (const Overflow& overflow) {
    node.place.fail(overflow.what());
  }
  if (!result.is_whole()) {
    Ranges named;
    for (const std::size_t name : node.names) named[name] = {slots_[name], slots_[name]};
    const Range beyond = overlap(result.beyond, range_of(node, named));
    const Rational followed = result.followed();
    result =
        truncated(std::move(result.listed), followed, beyond, std::move(result.whole), budget_);
  }
  loops_ = loops;
  if (remember) {
    remembered_bytes_.add(bytes_in(result));
    budget_.reserve(bytes_in(result));
    remembered_[&node] = result;
  }
  return result;
}

Truncated Evaluator::evaluate_at(const Node& node, const std::vector<Value>& values) {
  if (!node.names.empty()) slots_.resize(std::max(slots_.size(), node.names.back() + 1));
  for (const std::size_t name : node.names) slots_[name] = values[name];
  loops_ = static_cast<int>(node.names.size());
  return evaluate(node);
}

Value& Evaluator::slot(const Node& node) {
  if (slots_.size() <= node.slot) slots_.resize(node.slot + 1);
  return slots_[node.slot];
}

// A part without dice needs no polynomials.
Value Evaluator::value_of(const Node& node) {
  budget_.spend(10);
  switch (node.kind) {
    case Kind::constant: return node.range.low;
    case Kind::name: return slot(node);
    case Kind::operation:
      return evaluate_operation(node, [this](const Node& operand) { return value_of(operand); });
    case Kind::conditional:
      return value_of(*node.operands[value_of(*node.operands[0]) != 0 ? 1 : 2]);
    case Kind::binding: {
      const Value named = value_of(*node.operands[0]);
      slot(node) = named;
      return value_of(*node.operands[1]);
    }
    case Kind::pool:
    case Kind::construct:
    case Kind::program: break;  // These may have dice.
  }
  unreachable();
}

Truncated Evaluator::compute(const Node& node) {
  switch (node.kind) {
    case Kind::constant:
    case Kind::name: return {{{value_of(node), 1}}};
    case Kind::operation: return operation(node);
    case Kind::conditional: return conditional(node);
    case Kind::binding: return binding(node);
    case Kind::pool: return pool(node);
    case Kind::program: return program(node);
    case Kind::construct: break;
  }
  unreachable();
}

Truncated Evaluator::program(const Node& node) {
  if (hands_ == nullptr) hands_ = (own_hands_ = std::make_unique<HandStore>(budget_)).get();
  std::unique_ptr<Solver>& solver = solvers_[&node];
  if (!solver) solver = std::make_unique<Solver>(node, *hands_, budget_);
  return roll_of_face(node, *solver, slots_, tolerance_, budget_);
}

// What is kept here only saves time, so it is let go when it takes much of the memory.
Truncated Evaluator::binding(const Node& node) {
  if (!node.operands[0]->random || std::ssize(node.names) >= loops_)
    return for_each_named_value(node);
  std::pair<const Node*, std::vector<Value>> key{&node, {}};
  for (const std::size_t name : node.names) key.second.push_back(slots_[name]);
  budget_.spend(200);
  if (const auto found = merged_.find(key); found != merged_.end()) {
    budget_.spend(steps_to_copy(found->second));
    return found->second;
  }
  Truncated result = for_each_named_value(node);
  const double bytes = 150 + bytes_in(result);
  if (merged_bytes_.bytes() + bytes > budget_.control().limits.memory / 8) {
    merged_.clear();
    merged_bytes_.set(0);
    return result;
  }
  merged_bytes_.add(bytes);
  return merged_[std::move(key)] = std::move(result);
}

Truncated Evaluator::for_each_named_value(const Node& node) {
  const Truncated roll = evaluate(*node.operands[0]);
  ++loops_;
  Truncated result = for_each_value(roll, [&](Value value) {
    slot(node) = value;
    return evaluate(*node.operands[1]);
  });
  --loops_;
  return result;
}

Truncated Evaluator::operation(const Node& node) {
  if (node.is(Operation::sum)) return sum(node.operands, node.cannot_fail);
  if (node.op->decided_by) return logic(node);
  Truncated result = evaluate(*node.operands[0]);
  HeldMemory held(budget_, bytes_in(result));
  if (node.operands.size() == 1) return applied(node, result, budget_);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    held.set(bytes_in(result));
    const Truncated right = evaluate(*node.operands[i]);
    held.add(bytes_in(right));
    result = applied(node, result, right, budget_);
  }
  return result;
}

// Halving keeps the factors alike in size, so that a long sum costs little more than one product.
Truncated Evaluator::sum(std::span<const syntax::NodePtr> terms, bool in_any_order) {
  const auto plus = [&](const Truncated& left, std::span<const syntax::NodePtr> more) {
    HeldMemory held(budget_, bytes_in(left));
    const Truncated right = sum(more, in_any_order);
    held.add(bytes_in(right));
    return sum_of(left, right, budget_);
  };
  const std::size_t half = terms.size() / 2;
  if (in_any_order && half > 0) return plus(sum(terms.first(half), true), terms.subspan(half));
  Truncated result = evaluate(*terms[0]);
  for (std::size_t i = 1; i < terms.size(); ++i) result = plus(result, terms.subspan(i, 1));
  return result;
}

Truncated Evaluator::logic(const Node& node) {
  Truncated left = truth_of(evaluate(*node.operands[0]), budget_);
  if (left.is_whole() && left.listed.size() == 1 && left.listed[0].value == node.op->decided_by)
    return left;
  return applied(node, left, truth_of(evaluate(*node.operands[1]), budget_), budget_);
}

Truncated Evaluator::conditional(const Node& node) {
  return for_each_value(truth_of(evaluate(*node.operands[0]), budget_),
                        [&](Value holds) { return evaluate(*node.operands[holds != 0 ? 1 : 2]); });
}

BareDie Evaluator::bare_die(const syntax::Die& die) {
  double numbers = 0;
  for (const syntax::Face& face : die.faces)
    numbers += face.roll ? 1 : as_double(gap(face.values.low, face.values.high)) + 1;
  budget_.reserve(bytes_of(3 * numbers, log2_of(die.total()) / 64 + 1));
  budget_.spend(250 * numbers);

  Polynomial listed;
  Mixture mixture(budget_);
  for (const syntax::Face& face : die.faces) {
    if (face.roll) {
      mixture.add(face.weight, evaluate(*face.roll));
      continue;
    }
    for (std::uint64_t i = 0; i <= gap(face.values.low, face.values.high); ++i) {
      listed.push_back({advance(face.values.low, i), face.weight});
    }
  }
  if (die.is_run()) return {{std::move(listed)}, die.range.high};
  if (std::ranges::none_of(die.faces, [](const syntax::Face& face) { return bool(face.roll); })) {
    const Distribution merged(std::move(listed));
    return {{{merged.begin(), merged.end()}}, die.range.high};
  }
  const HeldMemory held(budget_, bytes_of(listed));
  for (const Outcome& number : listed) mixture.add(number.weight, {{{number.value, 1}}});
  return {mixture.finish(), die.range.high};
}

Truncated Evaluator::pool(const Node& node) {
  const syntax::Pool& pool = *node.pool;
  const Truncated counts = evaluate(*pool.count);
  checked_count(counts.listed.front().value, node.place);
  const auto roll = [&](const std::vector<syntax::Die>& dice) {
    std::vector<BareDie> bare;
    HeldMemory held(budget_);
    // No face of a die that is never rolled can go wrong.
    for (const syntax::Die& die : dice)
      held.add(
          bytes_in(bare.emplace_back(counts.range().high > 0 ? bare_die(die) : BareDie{}).faces));
    const auto roll_so_many = [&](Value count) {
      return roll_pool(bare, count, pool.stages, tolerance_, budget_);
    };
    Truncated sum = for_each_value(counts, roll_so_many, Order::falling);
    if (counts.is_whole() || !pool.stages.selections.empty()) return sum;
    const Truncated one = roll_so_many(1);
    if (one.is_whole()) sum.beyond = times(counts.beyond, one.range());
    if (const auto each = one.moments(); each && counts.whole)
      sum.whole = moments_of_many(*counts.whole, *each);
    return sum;
  };
  if (!pool.sides) return roll(pool.dice);
  return for_each_value(
      evaluate(*pool.sides),
      [&](Value sides) { return roll({syntax::numbered_die(checked_sides(sides, node.place))}); },
      Order::falling);
}

}  // namespace kybos::exact
