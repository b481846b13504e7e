#include "parts.hpp"

#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos::cli {
namespace {

bool has_part(const std::string& save, std::uint64_t number) {
  return is_saved(numbered_file(save, number));
}

// The parts of a run, from the file of one of them. That file gives its place among all the parts
// of all shards, but not how many of those were this shard's.
Parts parts_around(const Invocation& in, const std::optional<Shard>& typed, std::uint64_t number) {
  const std::string save = in.save_file();
  const std::string file = numbered_file(save, number);
  const Sampling saved = load_simulations(file, in.control.limits).front().sampling;
  const auto [place, all] = saved.shard;
  const auto as_one_of = [&, place = place,
                          all = all](std::uint64_t count) -> std::optional<Parts> {
    if (count < number || place < number || all % count != 0 || (place - number) % count != 0)
      return {};
    return Parts{{(place - number) / count + 1, all / count}, count, saved};
  };
  if (typed) {
    const auto parts = as_one_of(all / typed->count);
    if (!parts || parts->whole != *typed)
      fail("{} is not a part of shard {}/{}.", printable(file), typed->index, typed->count);
    return *parts;
  }
  const unsigned ranks = in.cluster.size();
  std::optional<Parts> parts;
  if (place == number && (all <= ranks || has_part(save, all))) parts = as_one_of(all);
  if (place > number && has_part(save, ranks) && !has_part(save, ranks + 1))
    parts = as_one_of(ranks);
  if (parts) return *parts;
  fail(
      "{} holds part {} of {}, and the others are not all here. Resume on {} ranks or, if the run "
      "had a --shard, give that again.",
      printable(file), place, all, all);
}

// What this rank's own file says of the run, if it has one.
std::optional<Parts> saved_parts(const Invocation& in, const std::optional<Shard>& typed) {
  const std::string save = in.save_file();
  const std::uint64_t number = in.cluster.rank() + 1;
  const bool alone = in.cluster.size() == 1;
  if (in.cluster.has_ranks() && has_part(save, number) && !(alone && is_saved(save)))
    return parts_around(in, typed, number);
  if (number > 1 || !is_saved(save)) return {};
  const Sampling saved = load_simulations(save, in.control.limits).front().sampling;
  return Parts{typed.value_or(saved.shard), 1, saved};
}

Cluster::Words words_of(const Parts& parts) {
  return {parts.whole.index,   parts.whole.count, parts.count,
          parts.saved->trials, parts.saved->seed, static_cast<std::uint64_t>(parts.saved->engine)};
}

Parts parts_from(const Cluster::Words& words) {
  return {
      {words[0], words[1]}, words[2], Sampling{words[3], words[4], static_cast<Engine>(words[5])}};
}

}  // namespace

std::string numbered_file(const std::string& save, std::uint64_t number) {
  return fmt::format("{}.{}", save, number);
}

Parts parts_of(Invocation& in, const std::optional<Shard>& shard) {
  const Parts fresh{shard.value_or(Shard{}), in.cluster.size()};
  if (!in.has("--resume")) return fresh;
  const auto own = saved_parts(in, shard);
  // A file that disagrees with the first rank's is refused when its part is resumed.
  for (const Cluster::Words& words : in.cluster.gather(own ? words_of(*own) : Cluster::Words{})) {
    if (words.empty()) continue;
    const Parts parts = parts_from(words);
    if (parts.count < in.cluster.size())
      in.notes.push_back(fmt::format("the run was saved in {}, so only as many ranks have work.",
                                     counted(parts.count, "part")));
    return parts;
  }
  in.note_fresh_start(fresh.file(in.save_file(), 0));
  return fresh;
}

Tally add_up(Cluster& cluster, Tally own) {
  if (cluster.size() == 1) return own;
  Cluster::Words words;
  for (const auto& [value, count] : own.counts())
    words.insert(words.end(), {static_cast<std::uint64_t>(value), count});
  std::map<Value, std::uint64_t> sums;
  for (const Cluster::Words& each : cluster.gather(words)) {
    for (std::size_t i = 0; i < each.size(); i += 2)
      sums[static_cast<Value>(each[i])] += each[i + 1];
  }
  return Tally(std::move(sums));
}

}  // namespace kybos::cli
