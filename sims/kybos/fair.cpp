#include "base/fail.hpp"
#include "base/text.hpp"
#include "command.hpp"

namespace kybos::cli {
namespace {

RollLog log_of(Invocation& in) {
  for (const char* option : {"FILE", "--layout", "--column", "--group", "--faces"})
    in.exclude(option, "--counts");
  if (const auto counts = in.text("--counts")) return typed_counts(*counts);
  const auto file = in.text("FILE");
  if (!file) fail("fair needs a file of rolls, or --counts. Try kybos fair --help.");
  LogOptions options{{},
                     in.texts("--column"),
                     in.text("--group").value_or(""),
                     split(in.text("--faces").value_or(""), ",")};
  if (const auto layout = in.choice("--layout", {"list", "columns", "grouped", "tally", "rows"}))
    options.layout = static_cast<LogLayout>(*layout);
  return read_rolls(in.reads(*file), options, in.control);
}

Report run_fair(Invocation& in) {
  reports::FairOptions options{in.expression("--model")};
  options.power = {in.number("--alpha").value_or(options.power.alpha),
                   in.number("--power").value_or(options.power.power)};
  options.bias = in.number("--bias").value_or(options.bias);
  options.trials = in.count("--trials").value_or(options.trials);
  // The tables report the seed where it is used, which is only with few rolls.
  options.seed = in.count("--seed", 0).value_or(random_seed());
  RollLog log = log_of(in);
  in.understood = std::exchange(log.understood, {});
  return reports::fair(log, options, in.control);
}

}  // namespace

Command fair_command() {
  return {"fair",
          "Test a log of real rolls",
          "fair --counts 42,35,47,37,43,36",
          {{{"FILE", "", "Rolls or counts, or - for standard input"},
            {"--counts", "N,N,...", "Instead of a file: the count of each face"},
            {"--model", "EXPR", "The die that it should be (default: inferred)"},
            {"--layout", "list|columns|grouped|tally|rows",
             "The shape of the file (default: worked out)"},
            {"--column", "NAME", "A column that holds rolls or counts, by name or number",
             Option::Takes::many},
            {"--group", "NAME", "The column that names the die"},
            {"--faces", "A,B,...", "The faces, if they are words, in the model's order"},
            {"--alpha", "A", "The level of the tests (default 0.05)"},
            {"--power", "P", "The wanted chance of catching a bias (default 0.8)"},
            {"--bias", "B", "Give the rolls needed to catch faces this far off (default 0.1)"},
            {"--trials", "N", "Random tallies behind a simulated p-value (default 99999)"},
            {"--check", "", "Exit with 1 if a verdict is 'rejected'", Option::Takes::nothing}},
           seed_option(),
           expression_options(false)},
          run_fair};
}

}  // namespace kybos::cli
