#include "commands/simulate.hpp"
#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "parts.hpp"
#include "sample/sampler.hpp"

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
Sampling sampling_of(Invocation& in, const std::vector<Expression>& rolls, const Parts& parts,
                     double alpha) {
  Sampling sampling = parts.saved.value_or(Sampling{});
  sampling.shard = parts.whole;
  if (in.has("--shard") && !in.has("--seed") && !parts.saved)
    fail("--shard needs --seed, since all the shards must share one.");
  if (in.has("--seed") || !parts.saved) sampling.seed = in.seed();
  if (in.has("--engine")) sampling.engine = in.engine();
  sampling.trials = in.count("--trials").value_or(sampling.trials);
  if (const auto width = in.number("--precision")) {
    sampling.trials = 1;
    for (const Expression& roll : rolls)
      sampling.trials = std::max(sampling.trials,
                                 trials_for_precision(roll, *width, alpha, sampling, in.control));
  }
  return sampling;
}

// Adds the counts of one part to the runs.
void roll_part(Invocation& in, const std::vector<Expression>& rolls, const Parts& parts,
               std::uint64_t part, std::vector<Simulation>& runs) {
  Sampling sampling = runs[0].sampling;
  sampling.shard = parts.shard(part);
  const std::string save = in.save_file();
  std::vector<Simulation> saved;
  if (!save.empty())
    saved = simulate_saving(rolls, sampling, in.reads(parts.file(save, part)), in.has("--resume"),
                            in.control);
  Budget budget(in.control);
  HeldMemory held(budget);
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    Tally tally =
        save.empty() ? simulate(rolls[i], sampling, in.control) : std::move(saved[i].tally);
    held.add(sample::bytes_of(tally));
    runs[i].tally = runs[i].tally.trials() == 0 ? std::move(tally) : runs[i].tally + tally;
  }
}

std::vector<Simulation> roll_all(Invocation& in, const std::vector<Expression>& rolls,
                                 double alpha) {
  const Parts parts = parts_of(in, shard_of(in));
  const Sampling sampling = sampling_of(in, rolls, parts, alpha);
  std::vector<Simulation> runs;
  for (const Expression& roll : rolls) runs.push_back({roll, sampling});
  in.cluster.run_together(
      [&] {
        for (std::uint64_t part = in.cluster.rank(); part < parts.count; part += in.cluster.size())
          roll_part(in, rolls, parts, part, runs);
        return false;
      },
      in.stop);
  for (Simulation& run : runs) run.tally = add_up(in.cluster, std::move(run.tally));
  return runs;
}

Report run_simulate(Invocation& in) {
  in.exclude("--trials", "--precision");
  static_cast<void>(in.save_file());  // A wrong --save is refused before any exact work.
  const std::vector<Expression> rolls = in.sweep();
  const reports::SimulateOptions options = in.simulate_options();
  return reports::simulate(
      rolls, [&] { return roll_all(in, rolls, options.alpha); }, options, in.control);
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
