// Turns statements back into expressions, where that changes nothing but the wording.

#include "notation/build.hpp"
#include "program/result_ranges.hpp"
#include "program/rewrite.hpp"

namespace kybos::program {
namespace {

// How an expression reads a slot.
struct Reads {
  std::size_t count = 0;
  Role role = Role::always;  // The least sure of them
  bool is_in_program = false;
};

void find_reads(const NodePtr& node, std::size_t slot, Role role, Reads& reads) {
  if (!has(node->names, slot)) return;
  if (node->kind == Kind::name || node->program) {
    reads = {reads.count + 1, std::max(reads.role, role), reads.is_in_program || node->program};
    return;
  }
  with_parts(node, [&](const NodePtr& part, Role own) {
    find_reads(part, slot, std::max(role, own), reads);
    return part;
  });
}

bool can_write_in_place(const Statement& earlier, const Statement& reader) {
  constexpr std::size_t most_names = 100;  // Or each would copy a long expression again
  if (earlier.kind != Statement::Kind::assign || !reader.value ||
      !has(reader.value->names, earlier.slot) || reader.value->names.size() > most_names ||
      !has(last_reads_of(reader), earlier.slot))
    return false;
  const Node& value = *earlier.value;
  // An accumulator must stay in its own sum.
  const bool continues = reader.kind == Statement::Kind::assign && reader.slot == earlier.slot;
  if (has(value.names, earlier.slot) && !continues) return false;
  Reads reads;
  find_reads(reader.value, earlier.slot, Role::always, reads);
  if (reads.is_in_program) return false;
  if (value.kind == Kind::name || value.kind == Kind::constant) return true;
  return reads.count == 1 && value.height + reader.value->height <= most_height &&
         (reads.role == Role::always || (reads.role == Role::sometimes && !can_go_wrong(value)));
}

// The value that the statements leave in the slot, if they are no more than an assignment to it.
NodePtr value_after(const Block& block, std::size_t slot) {
  if (block.empty()) return make_name(slot, "", Range{}, {});
  const bool assigns =
      block.size() == 1 && block[0].kind == Statement::Kind::assign && block[0].slot == slot;
  return assigns ? block[0].value : nullptr;
}

std::optional<Statement> conditional_for(const Statement& branch) {
  const Block& side = branch.body.empty() ? branch.otherwise : branch.body;
  if (side.empty()) return {};
  const NodePtr yes = value_after(branch.body, side[0].slot);
  const NodePtr no = value_after(branch.otherwise, side[0].slot);
  if (!yes || !no || std::max(yes->height, no->height) >= most_height) return {};
  return assignment(side[0].slot,
                    in_standard_form(make_conditional(branch.value, yes, no, branch.value->place)));
}

// For a loop that only adds the same roll to a slot in each turn.
std::optional<Statement> pool_for(const Statement& loop, const Limits& limits) {
  constexpr std::size_t test_sum_and_count = 3;
  if (!loop.turn_count || loop.body.size() != test_sum_and_count ||
      loop.fixed_turns() > limits.turns || has(loop.live.outputs, loop.slot) ||
      loop.body[0].kind != Statement::Kind::leave_unless)
    return {};
  const Statement& adding = loop.body[loop.body[1].slot == loop.slot ? 2 : 1];
  if (adding.kind != Statement::Kind::assign || adding.value->names != Slots{adding.slot} ||
      !adding.value->is(Operation::sum) || !can_regroup(*adding.value))
    return {};
  std::vector<NodePtr> terms = adding.value->operands;
  const auto own =
      std::ranges::find_if(terms, [](const NodePtr& term) { return term->kind == Kind::name; });
  if (own == terms.end()) return {};
  const NodePtr before = std::move(*own);
  terms.erase(own);
  const NodePtr each = regrouped(*adding.value, std::move(terms));
  if (!each->names.empty() || each->height >= most_height) return {};
  const NodePtr all =
      syntax::make_pool({.count = loop.turn_count, .dice = {die_of(each)}}, adding.value->place);
  return assignment(adding.slot, regrouped(*adding.value, {before, all}));
}

}  // namespace

Slots last_reads_of(const Statement& statement) {
  if (!statement.value) return {};
  const Statement rest{.kind = statement.kind,
                       .die = statement.die,
                       .explosion = statement.explosion,
                       .source = statement.source,
                       .remark = statement.remark};
  Slots later = united(statement.live.outputs, reads_of(rest));
  later = united(later, united(all_reads_of(statement.body), all_reads_of(statement.otherwise)));
  if (statement.kind == Statement::Kind::assign) std::erase(later, statement.slot);
  return without(statement.value->names, later);
}

void append(Block& block, Statement&& statement) {
  for (Question& question : statement.questions) ask(block, std::move(question));
  if (statement.kind == Statement::Kind::look) return;
  for (; !block.empty() && can_write_in_place(block.back(), statement); block.pop_back()) {
    const Statement& earlier = block.back();
    Liveness& live = statement.live;
    statement.value = substituted(statement.value, earlier.slot, earlier.value);
    live.outputs = united(live.outputs, without(earlier.live.outputs, live.touched));
    live.touched = united(live.touched, earlier.live.touched);
  }
  block.push_back(std::move(statement));
}

void collapse(Statement& statement, const Limits& limits) {
  std::optional<Statement> simpler;
  if (statement.kind == Statement::Kind::branch) simpler = conditional_for(statement);
  if (statement.kind == Statement::Kind::loop) simpler = pool_for(statement, limits);
  if (!simpler) return;
  simpler->live = std::move(statement.live);
  statement = std::move(*simpler);
}

std::size_t height_of(std::span<const Statement> statements) {
  std::size_t height = 0;
  for (const Statement& each : statements) {
    height = std::max({height, each.value ? each.value->height : 0, each.die ? each.die->height : 0,
                       1 + height_of(each.body), 1 + height_of(each.otherwise)});
  }
  return height;
}

NodePtr nested(Program program, Budget& budget) {
  constexpr std::size_t levels_of_solver = 4;
  NodePtr result = program.results[0];
  if (program.statements.empty()) return result;
  const auto own = std::make_shared<Program>(std::move(program));
  Node node = node_playing(own);
  node.cannot_fail = !can_go_wrong(own->statements) && !can_go_wrong(*result);
  node.height = std::max(height_of(own->statements), result->height) + levels_of_solver;
  if (node.names.empty() && can_move(own->statements)) {
    // The range of a name that changes is not known until the program is run on ranges.
    if (!is_bounded(node.range)) node.range = rough_range(*own, ExtraRolls::plausible, budget);
    if (node.is_open_ended) own->range_with_tail = rough_range(*own, ExtraRolls::any, budget);
  }
  return std::make_shared<const Node>(std::move(node));
}

}  // namespace kybos::program
