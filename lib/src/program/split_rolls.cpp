// Cuts expressions where their dice meet the state.
//
// The engine solves a roll once for each set of values that it reads. So the d6 of s + d6 is rolled
// by itself, and a roll that only needs to know whether a > b reads that answer, and not a and b.

#include "program/passes.hpp"
#include "program/rewrite.hpp"

namespace kybos::program {
namespace {

bool is_state(const NodePtr& node) { return !node->random && !node->names.empty(); }
bool is_mixed(const NodePtr& node) { return node->random && !node->names.empty(); }

// Whether a value that a chain of conditionals may give reads a name.
bool may_give_state(const NodePtr& node) {
  if (node->kind != Kind::conditional) return !node->names.empty();
  return std::ranges::any_of(std::span(node->operands).subspan(1), may_give_state);
}

// Then each branch is best followed with only the states that take it.
bool needs_branch(const NodePtr& node) {
  return node->kind == Kind::conditional && may_give_state(node) &&
         (node->operands[1]->random || node->operands[2]->random);
}

class RollSplitter {
 public:
  explicit RollSplitter(Program& program) : program_(program) {}

  void run() {
    split_all(program_.statements);
    still_needed_ = {};
    for (NodePtr& result : program_.results) {
      if (result->kind != Kind::name && result->kind != Kind::constant)
        result = named(result, program_.statements);
    }
  }

 private:
  void split_all(Block& block) {
    Block whole = std::exchange(block, {});
    block.reserve(whole.size());
    for (Statement& statement : whole) {
      split_all(statement.body);
      split_all(statement.otherwise);
      still_needed_ = std::move(statement.live.outputs);
      if (statement.kind == Statement::Kind::assign) {
        std::erase(still_needed_, statement.slot);
        assign(statement.slot, statement.value, block);
        continue;
      }
      if (statement.value) statement.value = without_dice(statement.value, block);
      block.push_back(std::move(statement));
    }
  }

  void assign(std::size_t slot, const NodePtr& value, Block& block) {
    if (value->kind == Kind::name && value->slot == slot) return;
    if (!needs_branch(value))
      return block.push_back(assignment(slot, reading_little(split(value, block), block)));
    Statement branch{.kind = Statement::Kind::branch,
                     .value = without_dice(value->operands[0], block)};
    assign(slot, value->operands[1], branch.body);
    assign(slot, value->operands[2], branch.otherwise);
    block.push_back(std::move(branch));
  }

  NodePtr named(const NodePtr& value, Block& block) {
    NodePtr name = program_.new_name(*value);
    assign(name->slot, value, block);
    return name;
  }

  NodePtr without_dice(const NodePtr& value, Block& block) {
    const NodePtr rest = split(value, block);
    return rest->random ? named(rest, block) : rest;
  }

  // What is left of a value that is always evaluated, once parts of it are rolled before it.
  NodePtr split(const NodePtr& value, Block& block) {
    if (!is_mixed(value)) return value;
    if (needs_branch(value)) return named(value, block);
    NodePtr node = with_parts(value, [&](const NodePtr& part, Role role) {
      if (role != Role::always) return part;
      const bool chooses_state = value->kind == Kind::conditional && may_give_state(value);
      return chooses_state || frees_a_name(part, *value) ? without_dice(part, block)
                                                         : split(part, block);
    });
    if (!node->is(Operation::sum) || !node->random || !can_regroup(*node) ||
        std::ranges::none_of(node->operands, is_state))
      return node;
    std::vector<NodePtr> known;
    std::vector<NodePtr> dice;
    for (const NodePtr& term : node->operands) {
      const bool says_less =
          is_state(term) && term->kind != Kind::name && !term->is(Operation::negate);
      (term->random ? dice : known).push_back(says_less ? named(term, block) : term);
    }
    known.push_back(named(regrouped(*node, std::move(dice)), block));
    return regrouped(*node, std::move(known));
  }

  // Whether states can merge between this operand and the other dice, as in max(x, d20) - d4.
  [[nodiscard]] bool frees_a_name(const NodePtr& operand, const Node& whole) const {
    if (!is_mixed(operand) || operand->pool) return false;
    Slots freed = without(operand->names, still_needed_);
    bool has_other_dice = whole.kind == Kind::pool;
    for (const NodePtr& other : whole.operands) {
      if (freed.empty()) return false;
      if (other == operand) continue;
      has_other_dice = has_other_dice || other->random;
      freed = without(std::move(freed), other->names);
    }
    return has_other_dice && !freed.empty();
  }

  NodePtr reading_little(const NodePtr& roll, Block& block, bool is_sure = true) {
    if (!is_mixed(roll)) return roll;
    return with_parts(roll, [&](const NodePtr& part, Role role) {
      const bool is_part_sure = is_sure && role == Role::always;
      const bool says_less = is_state(part) && (part->is_test() || part->names.size() > 1);
      if (says_less && (is_part_sure || part->cannot_fail)) return named(part, block);
      return reading_little(part, block, is_part_sure);
    });
  }

  Program& program_;
  Slots still_needed_;  // Of those that the statement reads
};

}  // namespace

void split_rolls(Program& program) { RollSplitter(program).run(); }

}  // namespace kybos::program
