#include "reports/simulate.hpp"
#include "command.hpp"
#include "core/arithmetic.hpp"
#include "core/fail.hpp"
#include "core/text.hpp"

namespace kybos::cli {
namespace {

std::optional<Shard> shard_of(const Invocation& in) {
  const auto text = in.text("--shard");
  if (!text) return {};
  const auto parts = split(*text, "/");
  const auto part = [&](std::size_t i) {
    return parts.size() == 2 ? whole_value(try_number(parts[i])).value_or(0) : 0;
  };
  constexpr Value most_shards = 1'000'000'000;
  if (part(0) < 1 || part(0) > part(1) || part(1) > most_shards)
    fail("--shard is I/N with I from 1 to N, such as 3/8, not {}.", quote(*text));
  return Shard{static_cast<std::uint64_t>(part(0)), static_cast<std::uint64_t>(part(1))};
}

// What is not typed comes from the file that is resumed, if there is one.
Sampling sampling_of(Invocation& in, const std::vector<Expression>& rolls, const std::string& file,
                     double alpha) {
  const bool resumes = in.resumes();
  Sampling sampling =
      resumes ? load_simulations(file, in.control.limits).front().sampling : Sampling{};

  if (in.has("--shard") && !in.has("--seed") && !resumes)
    fail("--shard needs --seed, since all the shards must share one.");
  if (in.cluster.size() > 1 && in.has("--resume") && !in.has("--seed"))
    fail("--resume on several ranks needs the run's --seed.");
  if (in.has("--seed") || !resumes) sampling.seed = in.seed();
  if (in.has("--engine")) sampling.engine = in.engine();
  sampling.trials = in.count("--trials").value_or(sampling.trials);
  if (const auto width = in.number("--precision")) {
    sampling.trials = 1;
    for (const Expression& roll : rolls)
      sampling.trials = std::max(sampling.trials,
                                 trials_for_precision(roll, *width, alpha, sampling, in.control));
  }
  // Each rank takes an equal part of this run's shard.
  if (const auto shard = shard_of(in); shard || !resumes) {
    const Shard whole = shard.value_or(Shard{});
    sampling.shard = {(whole.index - 1) * in.cluster.size() + in.cluster.rank() + 1,
                      whole.count * in.cluster.size()};
  }
  return sampling;
}

Report run_simulate(Invocation& in) {
  in.exclude("--trials", "--precision");
  const std::string file = in.save_file();
  const std::vector<Expression> rolls = in.sweep();
  const reports::SimulateOptions options = in.simulate_options();
  return reports::simulate(
      rolls,
      [&] {
        const Sampling sampling = sampling_of(in, rolls, file, options.alpha);
        std::vector<Simulation> runs;
        if (!file.empty())
          runs = simulate_saving(rolls, sampling, file, in.has("--resume"), in.control);
        for (std::size_t i = runs.size(); i < rolls.size(); ++i)
          runs.push_back({rolls[i], sampling, simulate(rolls[i], sampling, in.control)});
        for (Simulation& run : runs) run.tally = in.cluster.add_up(run.tally);
        return runs;
      },
      options, in.control);
}

}  // namespace

Command simulate_command() {
  return {"simulate",
          "Roll many times, and test the counts against the exact distribution",
          "simulate sicherman.A+sicherman.B --against 2d6 --trials 1e8",
          {expression_options(true),
           checking_options("How many times to roll (default 1e7)"),
           {{"--against", "EXPR", "Test against this distribution instead"},
            {"--precision", "WIDTH",
             "Instead of --trials: roll enough to make every interval this narrow"},
            {"--save", "FILE", "Keep the counts so far in this file"},
            {"--resume", "", "Continue from the file of --save, if there is one",
             Option::Takes::nothing},
            {"--shard", "I/N", "Roll only the I-th of N parts, for merge"}}},
          run_simulate};
}

}  // namespace kybos::cli
