// Adds up the saved shards of a simulation, after checking that they are of one run and that none
// is repeated or missing.

#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "runs/saved_tally.hpp"

namespace kybos {
namespace {

// "2, 5 to 9 and 12".
std::string missing_shards(const std::map<std::uint64_t, std::string>& present,
                           std::uint64_t count) {
  std::vector<std::string> gaps;
  std::uint64_t last = 0;
  const auto add_gap = [&](std::uint64_t end) {
    if (end > last + 3) gaps.push_back(fmt::format("{} to {}", last + 1, end));
    for (std::uint64_t shard = last + 1; end <= last + 3 && shard <= end; ++shard)
      gaps.push_back(std::to_string(shard));
  };
  for (const auto& entry : present) {
    add_gap(entry.first - 1);
    last = entry.first;
  }
  add_gap(count);
  return listing(gaps);
}

}  // namespace

std::vector<Simulation> merge(const std::vector<std::filesystem::path>& files, bool partial,
                              const Limits& limits) {
  return merge(std::vector<InputFile>(files.begin(), files.end()), partial, limits);
}

std::vector<Simulation> merge(const std::vector<InputFile>& files, bool partial,
                              const Limits& limits) {
  if (files.empty()) fail("there is nothing to merge.");
  std::vector<Simulation> merged;
  std::map<std::uint64_t, std::string> names;
  for (const auto& file : files) {
    const std::string name = file.name();
    const std::vector<Simulation> shard = load_simulations(file, limits);
    if (const std::string reason = merged.empty() ? "" : difference(shard, merged);
        !reason.empty()) {
      fail("{} does not belong with {}: {}.", name, files[0].name(), reason);
    }
    const std::uint64_t index = shard[0].sampling.shard.index;
    if (const auto [other, fresh] = names.emplace(index, name); !fresh)
      fail("{} and {} both hold shard {}.", other->second, name, index);
    if (!partial && !std::ranges::all_of(shard, is_finished))
      fail("{} is unfinished. Continue it with {}, or merge with {}.", name, mention("resume"),
           mention("partial"));
    for (std::size_t i = 0; i < merged.size(); ++i) {
      merged[i].tally = merged[i].tally + shard[i].tally;
      merged[i].streams.insert(shard[i].streams.begin(), shard[i].streams.end());
    }
    if (merged.empty()) merged = shard;
  }
  const std::uint64_t count = merged[0].sampling.shard.count;
  if (!partial && names.size() < count)
    fail("missing, of {} shards: {}. Add the files, or merge with {}.", count,
         missing_shards(names, count), mention("partial"));
  for (Simulation& simulation : merged) simulation.sampling.shard = {};
  return merged;
}

}  // namespace kybos
