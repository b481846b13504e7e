// Adds up what some statements do to a slot before they meet it.
//
//     r = d20; if r > 5 { hp = hp - d8 } if r == 20 { hp = hp - d8 }
//
// only adds to hp, and reads nothing else. So it may as well add to a new slot that starts at 0,
// which is added to hp at the end. The statements are then independent of the state.

#include <set>

#include "notation/build.hpp"
#include "program/accumulators.hpp"
#include "program/passes.hpp"
#include "program/rewrite.hpp"

namespace kybos::program {
namespace {

bool only_adds_to(std::size_t slot, const Statement& statement) {
  return !any_statement({&statement, 1}, [&](const Statement& each) {
    const bool touches = has(reads_of(each), slot) || has(writes_of(each), slot);
    return touches && (each.slot != slot || !increase_of(each));
  });
}

// The first so many statements add to the slot, and leave nothing else that is live.
struct Stretch {
  std::size_t length;
  std::size_t slot;
};

std::optional<Stretch> stretch_at_start_of(std::span<const Statement> statements) {
  constexpr std::size_t longest = 32;
  std::optional<std::size_t> slot;
  Slots own;
  bool has_blocks = false;
  for (std::size_t length = 1; length <= std::min(longest, statements.size()); ++length) {
    const Statement& next = statements[length - 1];
    const Slots outer = without(next.live.inputs, own);
    if (outer.size() > 1 || (!outer.empty() && slot.value_or(outer[0]) != outer[0])) return {};
    if (!outer.empty()) slot = outer[0];
    if (!can_move({&next, 1}) || (slot && !only_adds_to(*slot, next))) return {};
    own = united(without(std::move(own), next.live.touched), without(next.live.outputs, outer));
    has_blocks = has_blocks || !next.body.empty() || !next.otherwise.empty();
    if (!own.empty()) continue;
    if (!slot || (length == 1 && !has_blocks)) return {};
    return Stretch{length, *slot};
  }
  return {};
}

class IncreaseGatherer {
 public:
  explicit IncreaseGatherer(Program& program) : program_(program) {}

  bool gather(Block& block) {
    bool has_found = false;
    Block all;
    std::set<std::size_t> constants;  // Adding to one of these meets no state.
    for (std::span<Statement> rest = block; !rest.empty();) {
      const std::optional<Stretch> stretch = stretch_at_start_of(rest);
      if (stretch && !constants.contains(stretch->slot)) {
        add_through_new_slot(rest.first(stretch->length), stretch->slot, all);
        rest = rest.subspan(stretch->length);
        has_found = true;
        continue;
      }
      for (Statement& next : rest.first(stretch ? stretch->length : 1)) {
        for (Block* inner : {&next.body, &next.otherwise}) has_found = gather(*inner) || has_found;
        for (const std::size_t slot : all_writes_of({&next, 1})) constants.erase(slot);
        if (next.kind == Statement::Kind::assign && next.value->kind == Kind::constant)
          constants.insert(next.slot);
        all.push_back(std::move(next));
        rest = rest.subspan(1);
      }
    }
    block = std::move(all);
    return has_found;
  }

 private:
  void add_through_new_slot(std::span<Statement> statements, std::size_t slot, Block& block) {
    const NodePtr sum = make_name(program_.slots++, "", Range{}, {});
    Place place;
    for_each_statement(statements, [&](Statement& each) {
      if (each.kind != Statement::Kind::assign || each.slot != slot) return;
      place = each.value->place;
      each.slot = sum->slot;
      each.value = substituted(each.value, slot, sum);
    });
    block.push_back(assignment(sum->slot, syntax::make_constant(0)));
    std::ranges::move(statements, std::back_inserter(block));
    block.push_back(assignment(
        slot, make_operation(Operation::sum, {make_name(slot, "", Range{}, place), sum}, place)));
  }

  Program& program_;
};

}  // namespace

bool gather_increases(Program& program) {
  return IncreaseGatherer(program).gather(program.statements);
}

}  // namespace kybos::program
