// How far a result can lie from those that were rolled. Every question here is answered by running
// the program, or a part of it, on ranges.

#include "runs/extent.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "kybos/error.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"
#include "program/result_ranges.hpp"
#include "values/coding.hpp"

namespace kybos::runs {
namespace {

using program::Block;
using program::ExtraRolls;
using program::Program;
using program::Range;
using program::Statement;

// The range of each result. Loops that are too long to follow turn by turn leave it wider.
std::vector<Range> ranges_of(const Program& whole, const program::Ranges& inputs, ExtraRolls extra,
                             Control control) {
  control.limits.work = 2e8;
  control.progress = nullptr;
  try {
    Budget budget(control);
    return program::result_ranges(whole, inputs, {}, extra, budget).all;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
  }
  control.limits.work = Limits{}.work;
  Budget budget(control);
  Program part = whole;
  std::vector<Range> ranges;
  for (const program::NodePtr& result : whole.results) {
    part.results = {result};
    ranges.push_back(program::rough_range(part, extra, budget));
  }
  return ranges;
}

// The roll's program, with the test of each loop at the start of its body, where ranges look for
// it.
Program with_inner_tests(const Expression& roll) {
  Program whole = *program_of(roll);
  program::for_each_statement(whole.statements, [](Statement& each) {
    if (each.kind != Statement::Kind::loop || !each.value) return;
    each.body.insert(each.body.begin(), {.kind = Statement::Kind::leave_unless,
                                         .value = std::exchange(each.value, nullptr)});
  });
  return whole;
}

// Makes each open loop play one turn, with another kind of statement for each way out of it.
// `is_turn` says that the innermost loop around the block is such a one.
void play_one_turn(Block& block, Statement::Kind way_out, bool is_turn = false) {
  for (Statement& each : block) {
    if (is_turn && each.kind == Statement::Kind::leave_unless) each.kind = way_out;
    play_one_turn(each.body, way_out,
                  each.kind == Statement::Kind::loop ? each.is_open_loop() : is_turn);
    play_one_turn(each.otherwise, way_out, is_turn);
    if (!each.is_open_loop()) continue;
    each.kind = Statement::Kind::branch;
    each.value = syntax::make_constant(1);
  }
}

// The slots that a loop changes, and that its own tests do not read, each with the value 0.
program::Ranges free_slots_at_zero(const Statement& loop) {
  program::Ranges ranges;
  for (const std::size_t slot : program::all_writes_of(loop.body)) ranges[slot] = {0, 0};
  program::for_each_statement(loop.body, [&](const Statement& each) {
    if (each.kind != Statement::Kind::leave_unless) return;
    for (const std::size_t slot : each.value->names) ranges.erase(slot);
  });
  return ranges;
}

// Whether the loop can go on after making a large value larger in proportion within so many turns,
// as n = n * 2 does in one. `others` has what the other slots start with.
bool can_multiply(const Statement& loop, std::size_t turns, const program::Ranges& others,
                  const Program& whole, const Control& control) {
  Program played{.statements = Block(turns, loop)};
  for (Statement& turn : played.statements) turn.turns = Statement::Turns::open;
  play_one_turn(played.statements, Statement::Kind::given);
  return program::any_statement(loop.body, [&](const Statement& each) {
    if (each.kind != Statement::Kind::assign || !each.changes) return false;
    played.results = {syntax::make_name(each.slot, "", {}, {})};
    // It is not a number if nothing is known.
    const auto size_after = [&](Value start) {
      program::Ranges before = others;
      before[each.slot] = {start, start};
      const Range end = ranges_of(played, before, ExtraRolls::plausible, control)[0];
      return program::is_bounded(end) ? std::max(-as_double(end.low), as_double(end.high))
                                      : std::nan("");
    };
    constexpr Value large = 1 << 28;
    return std::ranges::any_of(std::array{large, -large}, [&](Value start) {
      const bool grows = size_after(2 * start) - size_after(start) > as_double(large + 1);
      return grows && ranges_of({whole.statements, played.results}, {}, ExtraRolls::any, control)[0]
                          .contains(start);
    });
  });
}

// Several names can also feed each other, as in Fibonacci's numbers.
bool can_multiply(const Statement& loop, const Program& whole, const Control& control) {
  constexpr std::size_t several_turns = 8;
  return loop.kind == Statement::Kind::loop &&
         (can_multiply(loop, 1, {}, whole, control) ||
          can_multiply(loop, several_turns, free_slots_at_zero(loop), whole, control));
}

// The width of each result's range, if a loop has one turn and a die explodes once.
std::vector<double> leaps_of(const Expression& roll, const Control& control) {
  Program brief = with_inner_tests(roll);
  if (program::any_statement(brief.statements, [&](const Statement& each) {
        return can_multiply(each, brief, control);
      }))
    return std::vector(brief.results.size(), HUGE_VAL);
  if (as_roll(program_of(roll))->is_open_ended) {
    ParseOptions options = roll.options();
    options.depth = 1;
    brief = with_inner_tests(parse(roll.text(), options, control.limits)
                                 .results()
                                 .at(ExpressionAccess::place_of_result(roll)));
  }
  play_one_turn(brief.statements, Statement::Kind::remark);
  std::vector<double> leaps;
  for (const Range range : ranges_of(brief, {}, ExtraRolls::plausible, control))
    leaps.push_back(program::is_bounded(range) ? as_double(gap(range.low, range.high)) : 1);
  return leaps;
}

}  // namespace

std::vector<Extent> extents_of(const Expression& roll, const std::optional<Distribution>& solved,
                               const Control& control) {
  const std::vector<program::PartType>& parts = program_of(roll)->type.parts();
  const std::vector<Range> ranges = ranges_of(with_inner_tests(roll), {}, ExtraRolls::any, control);
  std::vector<Extent> extents(parts.size());
  std::vector<double> leaps;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!are_numbers(parts[i].kind())) continue;
    const Range codes = ranges[i];
    std::optional<Value> lowest;
    std::optional<Value> highest;
    if (solved) {
      const Distribution part = (parts.size() > 1 ? marginal(*solved, i) : *solved).numerators();
      lowest = part.known_quantile(0);
      highest = part.known_quantile(1);
    }
    const Value denominator = parts[i].denominator;
    if (lowest || codes.low > lowest_value)
      extents[i].lowest = number_of(lowest.value_or(codes.low), denominator);
    if (highest || codes.high < highest_value)
      extents[i].highest = number_of(highest.value_or(codes.high), denominator);
    if (extents[i].lowest && extents[i].highest) continue;
    if (leaps.empty()) leaps = leaps_of(roll, control);
    extents[i].leap = leaps.at(i) / as_double(denominator);
  }
  return extents;
}

}  // namespace kybos::runs
