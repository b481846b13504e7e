#include "notation/program.hpp"

#include <iterator>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::syntax {

Slots united(const Slots& a, const Slots& b) {
  Slots both;
  std::ranges::set_union(a, b, std::back_inserter(both));
  return both;
}

void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : block) {
    visit(statement);
    for_each_statement(statement.body, visit);
    for_each_statement(statement.otherwise, visit);
  }
}

Slots reads_of(const Statement& statement) {
  Slots slots = statement.value ? statement.value->names : Slots{};
  if (statement.die) slots = united(slots, statement.die->names);
  if (const auto& explosion = statement.explosion)
    slots = united(slots, united(explosion->low->names, explosion->high->names));
  for (const Question& question : statement.questions) slots = united(slots, question.hand->reads);
  return slots;
}

Slots writes_of(const Statement& statement) {
  using enum Statement::Kind;
  if (statement.kind == assign || statement.kind == roll || statement.kind == deal)
    return {statement.slot};
  Slots slots;
  for (const Question& question : statement.questions) slots = united(slots, {question.slot});
  return slots;
}

bool can_leave(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    if (statement.kind == Statement::Kind::branch)
      return can_leave(statement.body) || can_leave(statement.otherwise);
    return statement.kind == Statement::Kind::leave_unless;
  });
}

NodePtr make_program(Program program) {
  std::set<std::size_t> read;
  std::set<std::size_t> written;
  bool is_open_ended = false;
  for (const NodePtr& part : program.parts) read.insert(part->names.begin(), part->names.end());
  for_each_statement(program.statements, [&](const Statement& statement) {
    for (const std::size_t slot : reads_of(statement)) read.insert(slot);
    for (const std::size_t slot : writes_of(statement)) written.insert(slot);
    is_open_ended = is_open_ended || (statement.value && statement.value->is_open_ended) ||
                    (statement.die && statement.die->is_open_ended) ||
                    (statement.explosion && statement.explosion->is_open_ended());
  });
  Node node{.kind = Kind::program,
            .place = program.written->place,
            .range = program.type.codes(program.parts[0]->range),
            .cannot_fail = false,
            .random = true,
            .is_plain = false,
            .is_open_ended = is_open_ended,
            .height = program.written->height};
  std::ranges::set_difference(read, written, std::back_inserter(node.names));
  node.program = std::make_shared<const Program>(std::move(program));
  return std::make_shared<const Node>(std::move(node));
}

std::size_t count_slots(const Node& root) {
  if (root.program) return root.program->slots;
  std::size_t slots = root.kind == Kind::binding || root.kind == Kind::name ? root.slot + 1 : 0;
  for (const NodePtr& child : children(root)) slots = std::max(slots, count_slots(*child));
  return slots;
}

const ResultType& result_type(const Node& root) {
  static const ResultType number;
  return root.program ? root.program->type : number;
}

void refuse_turns(const Place& loop, double most_turns) {
  loop.fail(
      fmt::format("this loop did not end in {}. Give it a way to end, or raise the limit "
                  "with {}.",
                  counted(static_cast<std::uint64_t>(most_turns), "turn"), mention("max_turns")),
      Error::Kind::limit);
}

}  // namespace kybos::syntax
