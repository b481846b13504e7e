#include "runs/parts.hpp"

#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "program/expression.hpp"
#include "runs/saved_tally.hpp"
#include "runs/several.hpp"
#include "values/coding.hpp"

namespace kybos::runs {
namespace {

bool has_part(const std::string& save, std::uint64_t number) {
  return is_saved(numbered_file(save, number));
}

// The parts of a run, from the file of one of them. That file gives its place among all the parts
// of all shards, but not how many of those were this shard's.
Parts parts_around(const std::string& save, std::uint64_t number, const std::optional<Shard>& typed,
                   unsigned ranks, const Limits& limits) {
  const std::string file = numbered_file(save, number);
  const std::vector<Simulation> simulations = load_simulations(file, limits);
  const Sampling saved = simulations.front().sampling;
  const auto [place, all] = saved.shard;
  const auto as_one_of = [&, place = place,
                          all = all](std::uint64_t count) -> std::optional<Parts> {
    if (count < number || place < number || all % count != 0 || (place - number) % count != 0)
      return {};
    return Parts{{(place - number) / count + 1, all / count},
                 count,
                 saved,
                 depth_of(simulations),
                 play_of(simulations)};
  };
  if (typed) {
    const auto parts = as_one_of(all / typed->count);
    if (!parts || parts->whole != *typed)
      fail("{} is not a part of shard {}/{}.", printable(file), typed->index, typed->count);
    return *parts;
  }
  std::optional<Parts> parts;
  if (place == number && (all <= ranks || has_part(save, all))) parts = as_one_of(all);
  if (place > number && has_part(save, ranks) && !has_part(save, ranks + 1))
    parts = as_one_of(ranks);
  if (parts) return *parts;
  fail(
      "{} holds part {} of {}, and the others are not all here. Resume on {} ranks or, if the run "
      "had a {}, give that again.",
      printable(file), place, all, all, mention("shard"));
}

// What this rank's own file says of the run, if it has one.
std::optional<Parts> saved_parts(const Cluster& cluster, const std::string& save,
                                 const std::optional<Shard>& typed, const Limits& limits) {
  const std::uint64_t number = cluster.rank() + 1;
  const bool alone = cluster.size() == 1;
  if (cluster.has_ranks() && has_part(save, number) && !(alone && is_saved(save)))
    return parts_around(save, number, typed, cluster.size(), limits);
  if (number > 1 || !is_saved(save)) return {};
  const std::vector<Simulation> simulations = load_simulations(save, limits);
  const Sampling saved = simulations.front().sampling;
  return Parts{typed.value_or(saved.shard), 1, saved, depth_of(simulations), play_of(simulations)};
}

Cluster::Words words_of(const Parts& parts) {
  return {parts.whole.index,
          parts.whole.count,
          parts.count,
          parts.saved->trials,
          parts.saved->seed,
          static_cast<std::uint64_t>(parts.saved->engine),
          parts.depth ? 1 + static_cast<std::uint64_t>(*parts.depth) : 0,
          static_cast<std::uint64_t>(parts.play)};
}

Parts parts_from(const Cluster::Words& words) {
  return {{words[0], words[1]},
          words[2],
          Sampling{words[3], words[4], static_cast<Engine>(words[5])},
          words[6] > 0 ? std::optional(static_cast<int>(words[6] - 1)) : std::nullopt,
          static_cast<Play>(words[7])};
}

void add_counts(std::vector<Simulation>& runs, std::vector<Simulation> more) {
  for (std::size_t i = 0; i < runs.size(); ++i)
    runs[i].tally =
        runs[i].tally.attempts() == 0 ? std::move(more[i].tally) : runs[i].tally + more[i].tally;
}

Tally sum_over_ranks(Cluster& cluster, Tally own) {
  if (cluster.size() == 1) return own;
  Cluster::Words words{own.discarded()};
  for (const auto& [value, count] : own.counts())
    words.insert(words.end(), {static_cast<std::uint64_t>(value), count});
  std::map<Value, std::uint64_t> sums;
  std::uint64_t discarded = 0;
  for (const Cluster::Words& each : cluster.gather(words)) {
    discarded += each[0];
    for (std::size_t i = 1; i < each.size(); i += 2)
      sums[static_cast<Value>(each[i])] += each[i + 1];
  }
  return {sums, discarded};
}

}  // namespace

std::string numbered_file(const std::string& save, std::uint64_t number) {
  return fmt::format("{}.{}", save, number);
}

Parts plan_parts(Cluster& cluster, const Saving& saving, const std::optional<Shard>& shard,
                 const Limits& limits) {
  if (saving.resume) {
    const auto own = saved_parts(cluster, saving.file, shard, limits);
    // A file that disagrees with the first rank's is refused when its part is resumed.
    for (const Cluster::Words& words : cluster.gather(own ? words_of(*own) : Cluster::Words{})) {
      if (!words.empty()) return parts_from(words);
    }
  }
  return {shard.value_or(Shard{}), cluster.size()};
}

std::vector<Simulation> simulate_parts(const std::vector<Expression>& rolls,
                                       const Sampling& sampling, const Parts& parts,
                                       const Saving& saving, Cluster& cluster,
                                       std::stop_source& stop, const Control& control) {
  std::vector<Simulation> runs;
  for (const Expression& roll : rolls) runs.push_back({roll, sampling});
  const auto roll_own_parts = [&] {
    for (std::uint64_t part = cluster.rank(); part < parts.count; part += cluster.size()) {
      Sampling of_part = sampling;
      of_part.shard = parts.shard(part);
      add_counts(runs, saving.file.empty()
                           ? simulate_each(rolls, of_part, control)
                           : simulate_saving(rolls, of_part, parts.file(saving.file, part),
                                             saving.resume, control, saving.force));
    }
    return false;
  };
  cluster.run_together(roll_own_parts, stop);
  for (Simulation& run : runs)
    run.tally =
        Coding::typed(sum_over_ranks(cluster, std::move(run.tally)), type_of(program_of(run.roll)));
  return runs;
}

}  // namespace kybos::runs
