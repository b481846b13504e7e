#include "command.hpp"

namespace kybos::cli {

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
      [](Invocation& in) {
        const std::vector<std::string> files = in.texts("FILE");
        return reports::merge({files.begin(), files.end()}, in.has("--partial"),
                              in.simulate_options(), in.control);
      }};
}

}  // namespace kybos::cli
