#include "command.hpp"
#include "core/text.hpp"

namespace kybos::cli {
namespace {

Report run_merge(Invocation& in) {
  const std::vector<std::string> files = in.texts("FILE");
  const std::vector<Simulation> runs =
      merge({files.begin(), files.end()}, in.has("--partial"), in.control.limits);
  std::vector<Expression> rolls;
  for (const Simulation& run : runs) rolls.push_back(run.roll);
  if (const Simulation& last = runs.back(); last.tally.trials() < last.sampling.trials) {
    in.notes.push_back("these files hold " + grouped(last.tally.trials()) + " of the " +
                       grouped(last.sampling.trials) + " trials.");
  }
  const reports::SimulateOptions options{
      in.expression("--against"), in.number("--alpha").value_or(reports::SimulateOptions{}.alpha)};
  return reports::simulate(
      rolls, [&] { return std::vector(runs); }, options, in.control);
}

}  // namespace

Command merge_command() {
  return {
      "merge",
      "Add up the saved shards of a simulation, and test them",
      "merge part1.json part2.json",
      {{{"FILE", "", "Files from simulate --shard I/N --save FILE", Option::Takes::many, true},
        {"--against", "EXPR", "Test against this distribution instead"},
        {"--partial", "", "Merge even if shards are missing or unfinished", Option::Takes::nothing},
        {"--alpha", "A", "The level of the tests (default 1e-4)"},
        {"--check", "", "Exit with 1 if a verdict is 'rejected'", Option::Takes::nothing}},
       expression_options(false)},
      run_merge};
}

}  // namespace kybos::cli
