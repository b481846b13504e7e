// kybos simulate: rolls many times, and tests the counts against the exact distribution.

#include "base/arithmetic.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/plays.hpp"
#include "commands/shared/saving.hpp"
#include "commands/shared/simulation.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "runs/saved_tally.hpp"
#include "runs/several.hpp"

namespace kybos::reports::simulate_command {
namespace {

constexpr Parameter<std::uint64_t> trials{.name = "trials",
                                          .placeholder = "N",
                                          .help = "How many times to roll",
                                          .default_text = "1e7",
                                          .by_place_in_python = true};
constexpr Parameter<std::optional<double>> precision{
    .name = "precision",
    .placeholder = "WIDTH",
    .help = "Instead of trials: roll enough to make every interval this narrow"};
constexpr Parameter<std::optional<std::string>> shard{
    .name = "shard", .placeholder = "I/N", .help = "Roll only the I-th of N parts, for merge"};

std::optional<Shard> shard_of(Invocation& in) {
  const auto text = in.get(shard);
  if (!text) return {};
  const auto pieces = split(*text, "/");
  const auto number = [&](std::size_t i) {
    return pieces.size() == 2 ? whole_value(try_number(pieces[i])).value_or(0) : 0;
  };
  constexpr Value most_shards = 1'000'000'000;
  if (number(0) < 1 || number(0) > number(1) || number(1) > most_shards)
    fail("{} is I/N with I from 1 to N, such as 3/8, not {}.", mention(shard.name), quote(*text));
  return Shard{static_cast<std::uint64_t>(number(0)), static_cast<std::uint64_t>(number(1))};
}

runs::Parts parts_of(Invocation& in, const runs::Saving& saving) {
  Cluster& cluster = in.cluster();
  const runs::Parts parts = runs::plan_parts(cluster, saving, shard_of(in), in.control().limits);
  if (saving.resume && !parts.saved) shared::note_fresh_start(in, parts.file(saving.file, 0));
  if (parts.count < cluster.size())
    in.note(fmt::format("the run was saved in {}, so only as many ranks have work.",
                        counted(parts.count, "part")));
  for (std::uint64_t part = cluster.rank(); !saving.file.empty() && part < parts.count;
       part += cluster.size())
    in.protect(parts.file(saving.file, part));
  return parts;
}

// What is not given comes from the file that is resumed, if there is one.
Sampling sampling_of(Invocation& in, const std::vector<Expression>& rolls,
                     const runs::Parts& parts) {
  const bool is_new = !parts.saved;
  if (is_new && in.has(shard) && !in.has(shared::seed))
    fail("{} needs {}, since all the shards must share one.", mention(shard.name), mention("seed"));
  Sampling sampling = parts.saved.value_or(Sampling{});
  sampling.shard = parts.whole;
  if (is_new || in.has(shared::seed)) sampling.seed = in.seed();
  if (is_new || in.has(shared::engine)) sampling.engine = in.get(shared::engine);
  if (is_new || in.has(trials)) sampling.trials = in.get(trials);
  if (const auto width = in.get(precision)) {
    sampling.trials = 1;
    for (const Expression& each : rolls)
      sampling.trials = std::max(
          sampling.trials,
          trials_for_precision(each, *width, in.get(shared::alpha), sampling, in.control()));
  }
  return sampling;
}

// The play holds for the model too.
void put_under_play(std::vector<Expression>& rolls, std::optional<Expression>& against,
                    Invocation& in) {
  if (against) rolls.push_back(*against);
  rolls = shared::under_given_play(std::move(rolls), in);
  if (!against) return;
  against = rolls.back();
  rolls.pop_back();
}

// The rolls, with the depth and the play of a saved run where none is given.
std::vector<Expression> as_saved(const std::vector<Expression>& typed, const runs::Parts& parts,
                                 Invocation& in) {
  const auto note = [&](std::string_view name, std::string_view value) {
    in.note(fmt::format("the saved run has {}, and goes on with it.", mention(name, value)));
  };
  std::vector<Expression> rolls = with_depth(typed, parts.depth, in.control().limits);
  if (parts.depth && !in.has(common::depth)) note("depth", std::to_string(*parts.depth));
  if (parts.play == Play::best || in.has(shared::play)) return rolls;
  note("play", name_of(parts.play));
  for (Expression& roll : rolls) {
    if (roll.options().play == Play::best) roll = ExpressionAccess::with_play(roll, parts.play);
  }
  return rolls;
}

Report run(Invocation& in) {
  in.exclude(trials, precision);
  const runs::Saving saving = shared::saving_of(in);
  std::vector<Expression> typed = in.get(shared::rolls);
  std::ranges::for_each(typed, check_not_anydice);
  SimulateOptions options = simulate_options_of(in);
  put_under_play(typed, options.against, in);
  const runs::Parts parts = parts_of(in, saving);
  const std::vector<Expression> rolls = as_saved(typed, parts, in);
  const auto roll_all = [&] {
    return runs::simulate_parts(rolls, sampling_of(in, rolls, parts), parts, saving, in.cluster(),
                                in.stop(), in.control());
  };
  options.waits_for_model = in.get(shared::check) || in.has(common::max_work) ||
                            in.has(common::arithmetic) ||
                            in.control().arithmetic != Arithmetic::automatic;
  return simulation_report(rolls, roll_all, options, in.control());
}

}  // namespace

Command declare() {
  return {.name = "simulate",
          .topic = Topic::rolls,
          .summary = "Roll many times, and test the counts against the exact distribution",
          .example = "simulate sicherman.A+sicherman.B --against 2d6 --trials 1e8",
          .parameters = {shared::rolls, trials, shared::seed, shared::engine, shared::alpha,
                         shared::check, shared::against, precision, shared::save, shared::resume,
                         shard, shared::play},
          .tables = {test_layout, rolled_counts_layout, rolled_bins_layout, rolled_summary_layout,
                     rolled_marginals_layout, rolled_parts_layout},
          .run = run,
          .runs_on_ranks = true};
}

}  // namespace kybos::reports::simulate_command
