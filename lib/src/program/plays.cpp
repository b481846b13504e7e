#include "program/plays.hpp"

#include <utility>

#include "base/fail.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"
#include "program/open_policy.hpp"

namespace kybos::program {
namespace {

using syntax::make_constant;
using Way = Choice::Way;

bool is_always(const Node& player, Value which) {
  return player.is_fixed() && player.range.low == which;
}

// A rule serves only player 1.
bool has_rule(const Choice& choice) { return choice.rule && !is_always(*choice.player, 2); }

bool can_go_wrong(const Rule& rule) {
  return any_statement(rule.statements, [](const Statement& each) {
    return each.kind == Statement::Kind::require || each.kind == Statement::Kind::loop ||
           each.makes_pool() || (each.value && !each.value->cannot_fail);
  });
}

Statement with_choice(Statement choose, Choice choice) {
  choose.choice = std::make_shared<const Choice>(std::move(choice));
  return choose;
}

// Gives the slot 0, or no dice.
Statement emptying(std::size_t slot, bool is_pool, bool changes) {
  const NodePtr zero = make_constant(0);
  if (!is_pool)
    return {.kind = Statement::Kind::assign, .slot = slot, .changes = changes, .value = zero};
  const auto no_dice = std::make_shared<const Hand>(Hand{.first = zero, .second = zero});
  return {.kind = Statement::Kind::look, .questions = {{Measure::dice, no_dice, slot, changes}}};
}

Statement only_if(NodePtr test, Block body, const Place& place) {
  return {.kind = Statement::Kind::branch,
          .value = std::move(test),
          .body = std::move(body),
          .place = place};
}

// The statements of the rule, in the trials where player 1 chooses.
Block applying_rule(const Choice& choice) {
  Rule rule = *choice.rule;
  if (is_always(*choice.player, 1)) return std::move(rule.statements);
  for (Statement& each : rule.statements) {
    if (each.kind == Statement::Kind::assign && each.slot == rule.slot) each.changes = true;
    for (Question& question : each.questions)
      question.changes = question.changes || question.slot == rule.slot;
  }
  NodePtr is_ours =
      syntax::make_operation(Operation::equal, {choice.player, make_constant(1)}, rule.place);
  return {emptying(rule.slot, choice.pickers[0].takes_dice(), false),
          only_if(std::move(is_ours), std::move(rule.statements), rule.place)};
}

// What a choose with a rule becomes. It is built from the end.
Block by_rule(const Statement& choose) {
  const Choice& whole = *choose.choice;
  const bool has_opponent = whole.pickers.size() > 1;
  const bool looks_first = whole.found && (has_opponent || can_go_wrong(*whole.rule));
  const auto part = [&](Way way, const Picker& picker, NodePtr player) {
    Choice choice = whole;
    choice.way = way;
    choice.pickers = {picker};
    choice.player = std::move(player);
    choice.rule.reset();
    if (way == Way::by_rule) choice.rule = Rule{{}, whole.rule->slot, whole.rule->place};
    if (way == Way::by_rule && looks_first) choice.found.reset();
    return with_choice(choose, std::move(choice));
  };
  const Picker& ours = whole.pickers[0];
  Block block = applying_rule(whole);
  block.push_back(part(Way::by_rule, ours, whole.player));
  const auto put_first = [&](Statement earlier) {
    if (whole.found) {
      NodePtr is_found = syntax::make_name(*whole.found, "", {0, 1}, whole.place);
      block = {only_if(std::move(is_found), std::move(block), whole.place)};
    }
    block.insert(block.begin(), std::move(earlier));
  };
  if (has_opponent) put_first(part(Way::by_play, whole.pickers[1], make_constant(2)));
  if (!looks_first) return block;
  put_first(part(Way::first_open, ours, make_constant(1)));
  if (has_opponent) block.insert(block.begin() + 1, emptying(ours.slot, ours.takes_dice(), true));
  return block;
}

void put_under(Play play, Block& block) {
  for (Statement& each : std::exchange(block, {})) {
    put_under(play, each.body);
    put_under(play, each.otherwise);
    if (!each.choice || !each.choice->rule) {
      block.push_back(std::move(each));
    } else if (play == Play::rule && has_rule(*each.choice)) {
      for (Statement& part : by_rule(each)) block.push_back(std::move(part));
    } else {
      Choice without_rule = *each.choice;
      without_rule.rule.reset();
      block.push_back(with_choice(std::move(each), std::move(without_rule)));
    }
  }
}

}  // namespace

bool has_opponent(const Program& program) {
  return any_statement(program.statements, [](const Statement& each) {
    return each.choice && (each.choice->pickers.size() > 1 || !is_always(*each.choice->player, 1));
  });
}

Program under_play(Program program, Play play) {
  put_under(play, program.statements);
  return program;
}

ProgramPtr with_policy(Program program, const std::shared_ptr<const Policy>& policy,
                       const Choices* keyed) {
  for_each_statement(program.statements, [&](Statement& each) {
    if (!each.choice) return;
    Choice choice = *each.choice;
    const bool is_keyed = keyed != nullptr && keyed->contains(choice.id());
    choice.key = is_keyed ? keyed->at(choice.id())->key : key_of_inputs(choice);
    choice.policy = policy;
    each.choice = std::make_shared<const Choice>(std::move(choice));
  });
  find_last_uses(program);
  return std::make_shared<const Program>(std::move(program));
}

}  // namespace kybos::program

namespace kybos {

std::string_view name_of(Play play) {
  switch (play) {
    case Play::best: return "best";
    case Play::rule: return "rule";
    case Play::random: return "random";
    case Play::worst: return "worst";
  }
  unreachable();
}

bool has_choice(const Expression& expression) {
  return !ExpressionAccess::is_anydice(expression) &&
         program::has_choice(ExpressionAccess::program(expression)->statements);
}

Play play_of(const Expression& expression) {
  if (!has_choice(expression)) return Play::best;
  const Play play = expression.options().play;
  const bool matters = program::any_statement(
      ExpressionAccess::program(expression)->statements, [&](const program::Statement& each) {
        return each.choice && (play != Play::rule || program::has_rule(*each.choice));
      });
  return matters ? play : Play::best;
}

bool needs_solution(const Expression& expression) {
  if (!has_choice(expression)) return false;
  const Play play = play_of(expression);
  const auto is_left_to_solve = [&](const program::Statement& each) {
    return each.choice && play != Play::random && !(play == Play::rule && each.choice->rule);
  };
  const program::Program& game = *ExpressionAccess::program(expression);
  return has_opponent(game) || any_statement(game.statements, is_left_to_solve);
}

std::optional<program::Strategist::Solved> solution_to_play(const Expression& expression,
                                                            const Control& control) {
  if (!needs_solution(expression)) return {};
  return ExpressionAccess::strategist(expression)->solved(play_of(expression), control);
}

program::ProgramPtr program_to_play(const Expression& expression, const Control& control) {
  const program::ProgramPtr& written = program_of(expression);
  if (!has_choice(expression)) return written;
  program::Program program = under_play(*written, play_of(expression));
  if (const auto solved = solution_to_play(expression, control))
    return with_policy(std::move(program), solved->policy, &solved->choices);
  return with_policy(std::move(program), program::open_policy(written->slots), nullptr);
}

}  // namespace kybos
