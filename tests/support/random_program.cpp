#include "support/random_program.hpp"

#include <random>

#include "support/programs/interpreter.hpp"
#include "support/programs/maker.hpp"

namespace kybos::test {
namespace {

bool has_large_number(const programs::Datum& value) {
  return value.is_number() ? abs(value.number()) > 100
                           : std::ranges::any_of(value.parts(), has_large_number);
}

// The parts of a result share 62 bits.
bool may_not_fit(const programs::Datum& result) {
  return std::ranges::count(result.text(), ' ') >= 2 && has_large_number(result);
}

RandomProgram first_program_that(bool fails, std::uint64_t seed) {
  using programs::Maker;
  // Every attempt has the same theme, or the rejections would favour programs without loops.
  const Maker::Form theme = Maker::forms.at(seed % Maker::forms.size());
  std::mt19937_64 seeds(seed);
  const auto one_in = [&](int n) { return seeds() % n == 0; };
  // The same goes for the families. A risk that never comes true is a hard case too.
  Maker::Families families{one_in(2), one_in(2), !one_in(3), one_in(2),
                           fails       ? Maker::Risks::many
                           : one_in(3) ? Maker::Risks::some
                                       : Maker::Risks::none};
  if (fails && !families.labels && !families.lists)
    families.tables = true;  // Little else can fail.
  while (true) {
    const programs::Node tree = Maker(seeds(), families).program(theme);
    const auto found = programs::interpret(tree);
    if (!found || (found->results.failing != 0) != fails) continue;
    if (found->results.chances.size() < (fails ? 1 : 2) || (found->skips_a_loop && !one_in(8)))
      continue;  // It would test little.
    if (std::ranges::any_of(found->results.chances,
                            [](const auto& entry) { return may_not_fit(entry.first); }))
      continue;
    RandomProgram program{.text = programs::text_of(tree),
                          .chances = {},
                          .kept = 0,
                          .failing = found->results.failing,
                          .events = found->events,
                          .tree = std::make_shared<const programs::Node>(tree)};
    for (const auto& entry : found->results.chances) program.kept += entry.second;
    for (const auto& [result, p] : found->results.chances)
      program.chances[result.text()] += p / program.kept;
    return program;
  }
}

}  // namespace

RandomProgram random_program(std::uint64_t seed) { return first_program_that(false, seed); }

RandomProgram failing_program(std::uint64_t seed) { return first_program_that(true, seed); }

}  // namespace kybos::test
