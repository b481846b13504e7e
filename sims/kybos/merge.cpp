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
        std::vector<std::filesystem::path> files;
        for (const std::string& file : in.texts("FILE")) files.emplace_back(in.reads(file));
        return reports::merge(files, in.has("--partial"), in.simulate_options(), in.control);
      }};
}

}  // namespace kybos::cli
