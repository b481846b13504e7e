// Does arithmetic as soon as its operands are known.
//
// In a = d20; b = d20; ...; max(a, b, ...) - min(a, b, ...), every name is read at the end, so no
// two states are equal until then. With max(a, b) and min(a, b) named right after b, and so on, the
// names are done with at once, and seven dice take 210 states instead of 20 to the 7th.

#include <limits>
#include <map>

#include "program/passes.hpp"
#include "program/rewrite.hpp"

namespace kybos::program {
namespace {

// Works through one block. A place is that of one of its statements.
class Hoister {
 public:
  explicit Hoister(Program& program) : program_(program) {}

  void hoist_in(Block& block) {
    for (std::size_t place = 0; place < block.size(); ++place) {
      Statement& statement = block[place];
      Hoister(program_).hoist_in(statement.body);
      Hoister(program_).hoist_in(statement.otherwise);
      if (statement.value) hoist_from(statement);
      for (const std::size_t slot : all_writes_of({&statement, 1})) last_writers_[slot] = place;
    }
    if (added_.empty()) return;
    Block all;
    for (std::size_t place = 0; place < block.size(); ++place) {
      all.push_back(std::move(block[place]));
      std::ranges::move(added_[place], std::back_inserter(all));
    }
    block = std::move(all);
  }

 private:
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  void hoist_from(Statement& statement) {
    std::size_t last = 0;
    first_writer_ = never;
    for (const std::size_t slot : statement.value->names) {
      const auto writer = last_writers_.find(slot);
      if (writer == last_writers_.end()) continue;
      first_writer_ = std::min(first_writer_, writer->second);
      last = std::max(last, writer->second);
    }
    own_slot_ = statement.kind == Statement::Kind::assign ? statement.slot : never;
    if (first_writer_ < last) statement.value = hoisted(statement.value, last, true);
  }

  // The place after which the node can be worked out. An accumulator must stay in its own sum.
  [[nodiscard]] std::size_t place_of(const Node& node) const {
    if (node.random || !node.cannot_fail || has(node.names, own_slot_)) return never;
    std::size_t place = first_writer_;
    for (const std::size_t slot : node.names) {
      if (const auto writer = last_writers_.find(slot); writer != last_writers_.end())
        place = std::max(place, writer->second);
    }
    return place;
  }

  NodePtr named_after(std::size_t place, const NodePtr& part) {
    if (part->names.size() < 2) return part;
    NodePtr name = program_.new_name(*part);
    added_[place].push_back(assignment(name->slot, part));
    last_writers_[name->slot] = place;
    return name;
  }

  // Takes out the parts that are known before the place `end`. The terms of a sum that is not sure
  // to be evaluated are grouped only if they cannot overflow.
  NodePtr hoisted(const NodePtr& node, std::size_t end, bool is_sure) {
    if (node->names.size() < 2 || node->operands.empty()) return node;
    const std::size_t place = place_of(*node);
    const std::size_t inner_end = std::min(place, end);
    NodePtr rest = with_parts(node, [&](const NodePtr& part, Role role) {
      return hoisted(part, inner_end, is_sure && role == Role::always);
    });
    if (can_regroup(*rest) && (is_sure || rest->cannot_fail || !rest->is(Operation::sum)))
      rest = with_running_value(rest, inner_end);
    return place < end ? named_after(place, rest) : rest;
  }

  // Each operand of a sum, a min or a max joins those before it as soon as it is known.
  NodePtr with_running_value(const NodePtr& node, std::size_t end) {
    std::map<std::size_t, std::vector<NodePtr>> by_place;
    for (const NodePtr& operand : node->operands)
      by_place[std::min(place_of(*operand), end)].push_back(operand);
    std::vector<NodePtr> running;
    bool has_named = false;
    for (const auto& [place, operands] : by_place) {
      running.insert(running.end(), operands.begin(), operands.end());
      if (place == end || running.size() < 2) continue;
      running = {named_after(place, regrouped(*node, std::move(running)))};
      has_named = true;
    }
    return has_named ? regrouped(*node, std::move(running)) : node;
  }

  Program& program_;
  std::map<std::size_t, std::size_t> last_writers_;  // By slot
  std::map<std::size_t, Block> added_;               // After each place
  // Of the statement in hand.
  std::size_t first_writer_ = never;
  std::size_t own_slot_ = never;
};

}  // namespace

void hoist_arithmetic(Program& program) { Hoister(program).hoist_in(program.statements); }

}  // namespace kybos::program
