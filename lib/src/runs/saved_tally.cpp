// Writes and reads the format kybos-tally, which docs/files.md describes. Blocks are rolled in
// order, so the number of trials in a tally says where its run goes on.

#include "runs/saved_tally.hpp"

#include <map>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/saved_file.hpp"
#include "base/text.hpp"

namespace kybos {
namespace {

constexpr std::string_view tally_format = "kybos-tally";
constexpr int tally_version = 1;

}  // namespace

sample::Blocks remaining_blocks(const Simulation& simulation) {
  const sample::Blocks all = sample::blocks_of(simulation.sampling);
  const std::uint64_t done = simulation.tally.trials();
  return {all.first + done / sample::block_trials + (done % sample::block_trials > 0 ? 1 : 0),
          all.end};
}

bool is_finished(const Simulation& simulation) {
  const sample::Blocks rest = remaining_blocks(simulation);
  return rest.first == rest.end;
}

void save_simulations(const std::filesystem::path& file,
                      const std::vector<Simulation>& simulations) {
  const Sampling& sampling = simulations.front().sampling;
  auto rolls = nlohmann::json::array();
  for (const auto& [roll, unused, tally] : simulations) {
    rolls.push_back({{"expression", printable(roll.text())},
                     {"depth", roll.options().depth},
                     {"values", roll.options().values},
                     {"counts", tally.counts()}});
  }
  save_json(file, tally_format, tally_version,
            {{"streams", sample::stream_version},
             {"engine", sampling.engine == Engine::vector ? "vector" : "boost"},
             {"seed", sampling.seed},
             {"trials", sampling.trials},
             {"shard", sampling.shard.index},
             {"shards", sampling.shard.count},
             {"rolls", std::move(rolls)}});
}

std::string difference(const std::vector<Simulation>& a, const std::vector<Simulation>& b) {
  const Sampling& x = a.front().sampling;
  const Sampling& y = b.front().sampling;
  if (a.size() != b.size())
    return fmt::format("it has {}, not {}", counted(a.size(), "expression"), b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].roll.notation() != b[i].roll.notation())
      return fmt::format("it rolls {}, not {}", quote(a[i].roll.notation()),
                         quote(b[i].roll.notation()));
    if (a[i].roll.describe() != b[i].roll.describe())
      return fmt::format("its depth is {}, not {}", a[i].roll.options().depth,
                         b[i].roll.options().depth);
  }
  if (x.seed != y.seed) return fmt::format("its seed is {}, not {}", x.seed, y.seed);
  if (x.trials != y.trials) return fmt::format("it has {} trials, not {}", x.trials, y.trials);
  if (x.shard.count != y.shard.count)
    return fmt::format("it is one of {} shards, not {}", x.shard.count, y.shard.count);
  return x.engine != y.engine ? "it uses the other engine" : "";
}

std::vector<Simulation> load_simulations(const std::filesystem::path& file, const Limits& limits) {
  return load_simulations(InputFile(file), limits);
}

std::vector<Simulation> load_simulations(const InputFile& file, const Limits& limits) {
  std::vector<Simulation> simulations;
  const std::string name = file.name();
  const Control control{limits};
  // A count of a dozen bytes takes 110 as JSON in memory, and 64 more in the tally.
  Budget(control).reserve(12 * file.size());
  load_json(file, tally_format, tally_version, [&](const nlohmann::json& saved) {
    if (saved.at("streams") != sample::stream_version)
      fail("{} was rolled with random streams that this kybos does not have. Use a newer kybos.",
           name);
    const auto number = [&](const char* key) { return saved.at(key).get<std::uint64_t>(); };
    const Sampling sampling{number("trials"),
                            number("seed"),
                            saved.at("engine") == "boost" ? Engine::boost : Engine::vector,
                            {number("shard"), number("shards")}};
    for (const auto& roll : saved.at("rolls")) {
      const ParseOptions options{roll.at("depth").get<int>(),
                                 roll.at("values").get<std::map<std::string, Value>>()};
      simulations.push_back({parse(roll.at("expression").get<std::string>(), options, limits),
                             sampling,
                             Tally(roll.at("counts").get<std::map<Value, std::uint64_t>>())});
      const sample::Blocks rest = remaining_blocks(simulations.back());
      if (rest.first > rest.end ||
          simulations.back().tally.trials() !=
              sample::trials_in({sample::blocks_of(sampling).first, rest.first}, sampling.trials)) {
        fail("{} is damaged: its counts do not add up to its trials.", name);
      }
    }
  });
  if (simulations.empty()) fail("{} holds no simulation.", name);
  return simulations;
}

}  // namespace kybos
