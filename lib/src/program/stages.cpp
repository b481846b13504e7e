// Cuts the turn of a loop between rolls that change different slots.
//
// If each side of a fight can deal 40 different blows, a round has 1,600 transitions from each
// state. As two turns it has twice the states, with 40 each.

#include "notation/build.hpp"
#include "program/passes.hpp"

namespace kybos::program {
namespace {

using syntax::make_constant;

// With fewer outcomes on either side, a cut saves less than its states cost.
constexpr std::uint64_t many_outcomes = 8;

bool has_wide_roll(std::span<const Statement> statements) {
  return any_statement(statements, [](const Statement& each) {
    return each.kind == Statement::Kind::assign && each.value->random &&
           gap(each.value->range.low, each.value->range.high) >= many_outcomes - 1;
  });
}

// The number of statements in each stage.
std::vector<std::size_t> stages_of(const Statement& loop) {
  constexpr std::size_t most_stages = 16;
  const auto changed_by = [&](std::span<const Statement> statements) {
    const Slots written = all_writes_of(statements);
    return without(written, without(written, loop.live.in_body));
  };
  std::vector<std::size_t> lengths;
  std::span<const Statement> rest = loop.body;
  bool is_wide = false;
  for (std::size_t length = 1; length < rest.size() && lengths.size() + 1 < most_stages; ++length) {
    const Statement& last = rest[length - 1];
    is_wide = is_wide || has_wide_roll({&last, 1});
    if (!is_wide || last.live.after != loop.live.in_body) continue;
    if (!has_wide_roll(rest.subspan(length)) ||
        without(changed_by(rest.subspan(length)), changed_by(rest.first(length))).empty())
      break;
    lengths.push_back(length);
    rest = rest.subspan(std::exchange(length, 0));
    is_wide = false;
  }
  lengths.push_back(rest.size());
  return lengths;
}

// The slot `stage` says which part of the body each turn runs.
void run_in_stages(Statement& loop, const std::vector<std::size_t>& lengths, const NodePtr& stage) {
  Block body = std::exchange(loop.body, {});
  auto next = std::make_move_iterator(body.begin());
  Block* others = &loop.body;
  for (Value number = 0; const std::size_t length : lengths) {
    Block own(next, next + static_cast<std::ptrdiff_t>(length));
    next += static_cast<std::ptrdiff_t>(length);
    const NodePtr is_due = make_operation(Operation::equal, {stage, make_constant(number)});
    const bool is_last = ++number == std::ssize(lengths);
    own.push_back(assignment(stage->slot, make_constant(is_last ? 0 : number)));
    if (is_last)
      *others = std::move(own);
    else
      others = &others
                    ->emplace_back(Statement{
                        .kind = Statement::Kind::branch, .value = is_due, .body = std::move(own)})
                    .otherwise;
  }
  loop.stages = lengths.size();
}

bool cut_into_stages(Block& block, std::size_t& slots) {
  bool has_cut = false;
  for (std::size_t i = 0; i < block.size(); ++i) {
    for (Block* inner : {&block[i].body, &block[i].otherwise})
      has_cut = cut_into_stages(*inner, slots) || has_cut;
    if (!block[i].is_open_loop()) continue;
    const std::vector<std::size_t> lengths = stages_of(block[i]);
    if (lengths.size() == 1) continue;
    const NodePtr stage = make_name(slots++, "", Range{0, std::ssize(lengths) - 1}, {});
    run_in_stages(block[i], lengths, stage);
    block.insert(block.begin() + static_cast<std::ptrdiff_t>(i++),
                 assignment(stage->slot, make_constant(0)));
    has_cut = true;
  }
  return has_cut;
}

}  // namespace

bool cut_into_stages(Program& program) {
  return cut_into_stages(program.statements, program.slots);
}

}  // namespace kybos::program
