// Does arithmetic as soon as its operands are known.
//
// In a = d20; b = d20; ...; max(a, b, ...) - min(a, b, ...), every name is read at the end, so no
// two states are equal until then. With max(a, b) and min(a, b) named right after b, and so on, the
// names are done with at once, and seven dice take 210 states instead of 20 to the 7th.

#include <map>
#include <set>

#include "program/passes.hpp"
#include "program/rewrite.hpp"

namespace kybos::program {
namespace {

// Takes the parts that are known out of a tree, and leaves names for them.
struct Extractor {
  std::function<bool(std::size_t slot)> is_known;
  std::function<NodePtr(const NodePtr& part)> name_for;

  // The terms of a sum that is not sure to be evaluated are grouped only if they cannot overflow.
  [[nodiscard]] NodePtr from(const NodePtr& node, bool is_sure) const {
    if (node->names.size() < 2 || node->operands.empty()) return node;
    if (is_ready(node)) return name_for(node);
    const bool regroups =
        can_regroup(*node) && (is_sure || node->cannot_fail || !node->is(Operation::sum));
    const NodePtr rest = regroups ? with_ready_operands_named(node) : node;
    return with_parts(rest, [&](const NodePtr& part, Role role) {
      return from(part, is_sure && role == Role::always);
    });
  }

 private:
  [[nodiscard]] bool is_ready(const NodePtr& node) const {
    return !node->random && node->cannot_fail && std::ranges::all_of(node->names, is_known);
  }

  [[nodiscard]] NodePtr with_ready_operands_named(const NodePtr& node) const {
    std::vector<NodePtr> ready;
    std::vector<NodePtr> rest;
    for (const NodePtr& operand : node->operands)
      (is_ready(operand) ? ready : rest).push_back(operand);
    if (ready.size() < 2) return node;
    const NodePtr group = regrouped(*node, std::move(ready));
    if (group->names.size() < 2) return node;
    rest.insert(rest.begin(), name_for(group));
    return regrouped(*node, std::move(rest));
  }
};

void hoist_in_block(Block& block, Program& program, Budget& budget) {
  constexpr double steps_per_name = 100;
  std::map<std::size_t, std::size_t> last_writer;  // By slot: a place in the block
  std::vector<Block> added(block.size());          // After each place

  for (std::size_t place = 0; place < block.size(); ++place) {
    Statement& statement = block[place];
    hoist_in_block(statement.body, program, budget);
    hoist_in_block(statement.otherwise, program, budget);

    std::set<std::size_t> writers;
    for (const std::size_t slot : statement.value ? statement.value->names : Slots{}) {
      if (last_writer.contains(slot)) writers.insert(last_writer[slot]);
    }
    for (const std::size_t writer : writers) {
      if (writer == *writers.rbegin()) break;
      budget.spend(steps_per_name * as_double(statement.value->names.size()));
      // An accumulator must stay in its own sum.
      const auto is_known = [&](std::size_t slot) {
        return slot != statement.slot &&
               (!last_writer.contains(slot) || last_writer[slot] <= writer);
      };
      const auto name_for = [&](const NodePtr& part) {
        NodePtr name = program.new_name(*part);
        added[writer].push_back(assignment(name->slot, part));
        last_writer[name->slot] = writer;
        return name;
      };
      statement.value = Extractor{is_known, name_for}.from(statement.value, true);
    }
    for (const std::size_t slot : all_writes_of({&statement, 1})) last_writer[slot] = place;
  }
  Block all;
  for (std::size_t place = 0; place < block.size(); ++place) {
    all.push_back(std::move(block[place]));
    std::ranges::move(added[place], std::back_inserter(all));
  }
  block = std::move(all);
}

}  // namespace

void hoist_arithmetic(Program& program, Budget& budget) {
  hoist_in_block(program.statements, program, budget);
}

}  // namespace kybos::program
