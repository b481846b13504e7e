// Holds the translator and the exact engine to a brute force that shares no code with them.

#include "support/random_program.hpp"

#include "support/support.hpp"

namespace kybos::test {
namespace {

using Events = std::map<std::string, int>;

std::map<std::string, Rational> solved_by_text(const Expression& program) {
  std::map<std::string, Rational> by_text;
  for (const auto& [outcome, chance] :
       chances(distribution(program, {.arithmetic = Arithmetic::exact})))
    by_text[program.outcome_text(outcome)] = chance;
  return by_text;
}

// Gives the number of programs that meet each event.
Events check_answers(std::uint64_t first_seed, std::uint64_t programs) {
  Events met;
  for (std::uint64_t seed = first_seed; seed < first_seed + programs; ++seed) {
    const RandomProgram oracle = random_program(seed);
    INFO(seed << ": " << oracle.text);
    const Expression program = parse(oracle.text, {random_program_depth});
    CHECK(solved_by_text(program) == oracle.chances);
    CHECK(solved_by_text(parse(program.notation(), {random_program_depth})) == oracle.chances);
    for (const std::string& event : oracle.events) ++met[event];
  }
  return met;
}

Events check_errors(std::uint64_t first_seed, std::uint64_t programs) {
  Events met;
  for (std::uint64_t seed = first_seed; seed < first_seed + programs; ++seed) {
    const RandomProgram oracle = failing_program(seed);
    INFO(seed << ": " << oracle.text);
    for (const Arithmetic arithmetic : {Arithmetic::exact, Arithmetic::floating})
      require_error([&] { solved_in(oracle.text, arithmetic, {random_program_depth}); }, "column");
    for (const std::string& event : oracle.events) ++met[event];
  }
  return met;
}

void check_met(Events met, int least, const std::vector<const char*>& events) {
  for (const char* event : events) {
    INFO(event);
    CHECK(met[event] >= least);
  }
}

}  // namespace

TEST_CASE("some random programs agree with a brute force", "[exact]") {
  check_answers(0, 60);
  check_errors(0, 8);
}

TEST_CASE("random programs in every form agree with a brute force", "[exact][slow]") {
  const Events met = check_answers(0, 600);
  check_met(met, 10,
            {"read at an index", "read at a rolled index", "write at an index",
             "write at a rolled index", "list from itself", "nested list", "ragged list",
             "list of over 16 members", "list of tuples", "list argument", "sum"});
  check_met(
      met, 10,
      {"record", "read of a field", "write to a field", "tuple argument", "tuple from a def"});
  check_met(met, 10,
            {"decimal", "percentage", "%", "product of decimals", "whole name becomes a decimal"});
  check_met(met, 10,
            {"label beside a decimal", "one die as a value", "arithmetic that could meet a label"});
  check_met(met, 10,
            {"in", "not in", "match", "match without else", "match on a label", "chance of a ratio",
             "computed weight in a die", "computed weight in a draw", "computed weight of 0"});
  check_met(met, 10,
            {"for over a list", "for over a pool", "for over what it changes", "continue in a loop",
             "return", "return in a loop"});
  check_met(met, 4,
            {"write at its own member", "record in another order", "label beside a very low number",
             "whole name becomes a label", "match of over 16 rows", "continue in nested loops",
             "break in nested loops", "decimal faces under r", "decimal faces under ro",
             "decimal faces under kh", "decimal faces under min", "decimal faces under max",
             "decimal faces under cs", "decimal faces under !"});
}

TEST_CASE("random programs in which a trial can fail are refused", "[exact][slow]") {
  const Events met = check_errors(0, 90);
  check_met(met, 3, {"index outside", "arithmetic on a label", "no row", "negative weight"});
  check_met(met, 1, {"chance outside", "no weight"});
}

TEST_CASE("many more random programs agree with a brute force", "[exact][slow]") {
  check_answers(10'000, 600);
  check_errors(10'000, 100);
}

}  // namespace kybos::test
