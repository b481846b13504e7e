// Chooses the lanes for a tree, and compiles its operators.
//
// A tree is compiled into nested steps, each of which fills a column with one lane for each trial.
// The lanes are the narrowest of 16, 32 and 64 bits that hold every value in the tree, since a
// vector takes twice as many lanes of half the width.

#include <optional>
#include <utility>

#include "base/fail.hpp"
#include "notation/bounds.hpp"
#include "sample/machine.hpp"
#include "sample/sampler.hpp"

namespace kybos::sample {

using syntax::Kind;
using syntax::Node;
using syntax::Operation;
using syntax::Range;

template <typename T>
typename Machine<T>::Step Machine<T>::compile_operation(const Node& node) {
  const Operation operation = node.op->operation;
  if (node.operands.size() == 1) {
    return [this, operation, operand = compile(*node.operands[0])](T* out, std::size_t n) {
      operand(out, n);
      lanes_.compute(operation, out, nullptr, n);
    };
  }
  // Subtracting a term takes one pass over the lanes, where negating and adding it would take two.
  std::vector<std::pair<bool, Step>> rest;
  for (const auto& operand : std::span(node.operands).subspan(1)) {
    const bool subtracts = operation == Operation::sum && operand->is(Operation::negate);
    rest.emplace_back(subtracts, compile(subtracts ? *operand->operands[0] : *operand));
  }
  return [this, operation, first = compile(*node.operands[0]), rest = std::move(rest)](
             T* out, std::size_t n) {
    first(out, n);
    const Column right = columns_.borrow();
    for (const auto& [subtracts, step] : rest) {
      step(right.get(), n);
      if (subtracts)
        lanes_.subtract(out, right.get(), n);
      else
        lanes_.compute(operation, out, right.get(), n);
    }
  };
}

template <typename T>
typename Machine<T>::Step Machine<T>::compile(const Node& node) {
  const auto operand = [&](std::size_t i) { return compile(*node.operands[i]); };
  switch (node.is_fixed() ? Kind::constant : node.kind) {
    case Kind::constant:
      return [this, value = static_cast<T>(node.range.low)](T* out, std::size_t n) {
        lanes_.fill(out, value, n);
      };
    case Kind::pool: return compile_pool(node);
    case Kind::operation: return compile_operation(node);
    case Kind::name:
      return [&slot = slots_[node.slot]](T* out, std::size_t n) { std::copy_n(slot, n, out); };
    case Kind::binding:
      return [this, &slot = slots_[node.slot], roll = operand(0), rest = operand(1)](
                 T* out, std::size_t n) {
        const Column named = columns_.borrow();
        roll(named.get(), n);
        slot = named.get();
        rest(out, n);
      };
    case Kind::conditional:
      return [this, test = operand(0), yes = operand(1), no = operand(2)](T* out, std::size_t n) {
        test(out, n);
        const Column if_yes = columns_.borrow();
        yes(if_yes.get(), n);
        const Column if_no = columns_.borrow();
        no(if_no.get(), n);
        lanes_.choose(out, if_yes.get(), if_no.get(), n);
      };
    case Kind::construct:
    case Kind::program: break;  // The Player plays programs.
  }
  unreachable();
}

template Machine<std::int16_t>::Step Machine<std::int16_t>::compile(const Node&);
template Machine<std::int32_t>::Step Machine<std::int32_t>::compile(const Node&);
template Machine<std::int64_t>::Step Machine<std::int64_t>::compile(const Node&);

namespace {

// Widens `extent` to every value that a lane holds for the pool. False if it needs the scalar path.
bool survey_pool(const Node& node, Range& extent) {
  const syntax::Pool& pool = *node.pool;
  if (pool.sides) return false;
  bool fits = true;
  for (const syntax::Die& die : pool.dice) {
    if (!fits_value(die.total())) return false;
    if (die.faces.size() > 1) extent = hull(extent, Range{0, to_value(die.total()) - 1});
    Range shown = die.range;
    extent = hull(extent, shown);
    for (const syntax::Modifier& modifier : pool.modifiers) {
      // Every lane is rolled, even one whose branch is not taken and whose names make it endless.
      if (modifier.repeats() && die.is_nested() && !node.names.empty()) return false;
      if (modifier.explodes()) shown = compounded_range(shown, modifier.amount, fits);
      if (modifier.kind == syntax::Modifier::Kind::clamp)
        shown = {modifier.range->clamp(shown.low), modifier.range->clamp(shown.high)};
      extent = hull(extent, shown);
    }
  }
  return fits && std::ranges::all_of(cheapest_selections(pool), [](const auto& selection) {
           return selection.amount <= most_held;
         });
}

bool survey(const Node& node, Range& extent) {
  extent = hull(extent, node.range);
  return (!node.pool || survey_pool(node, extent)) &&
         std::ranges::all_of(children(node),
                             [&](const auto& child) { return survey(*child, extent); });
}

template <typename T>
class VectorSampler final : public Sampler {
 public:
  VectorSampler(syntax::NodePtr root, Meter meter)
      : machine_(meter),
        root_(std::move(root)),
        step_(machine_.compile(*root_)),
        results_(machine_.columns().borrow()) {}

  void start(std::uint64_t seed, std::uint64_t block) override {
    machine_.source().start(seed, block);
  }

  void roll(std::span<Value> results) override {
    step_(results_.get(), padded(results.size()));
    std::copy_n(results_.get(), results.size(), results.begin());
  }

  void count(std::size_t trials, Counter& counter) override {
    step_(results_.get(), padded(trials));
    counter.add(results_.get(), trials);
  }

 private:
  Machine<T> machine_;
  syntax::NodePtr root_;
  typename Machine<T>::Step step_;
  typename ColumnStore<T>::Column results_;
};

template <typename T>
bool holds(Range extent) {
  return extent.low > absent<T> && extent.high <= std::numeric_limits<T>::max();
}

}  // namespace

std::optional<Range> lane_values(const Node& root) {
  Range extent{0, 0};
  if (!root.cannot_fail || !survey(root, extent) || !holds<std::int64_t>(extent)) return {};
  return extent;
}

std::unique_ptr<Sampler> vector_sampler(const syntax::NodePtr& root, Meter meter) {
  const std::optional<Range> extent = lane_values(*root);
  if (!extent) return nullptr;
  if (holds<std::int16_t>(*extent))
    return std::make_unique<VectorSampler<std::int16_t>>(root, meter);
  if (holds<std::int32_t>(*extent))
    return std::make_unique<VectorSampler<std::int32_t>>(root, meter);
  return std::make_unique<VectorSampler<std::int64_t>>(root, meter);
}

}  // namespace kybos::sample
