#include "kybos/long_run.hpp"

#include <chrono>
#include <cmath>
#include <map>

#include "core/fail.hpp"
#include "core/parallel.hpp"
#include "core/saved_file.hpp"
#include "core/text.hpp"
#include "kybos/stats.hpp"
#include "sample/sampler.hpp"

namespace kybos {
namespace {

constexpr std::string_view tally_format = "kybos-tally";
constexpr int tally_version = 1;

// A simulation runs its blocks in order, so its counts say how far it has come.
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
             {"rolls", rolls}});
}

// What tells two saved simulations apart, other than the number of the shard. Empty if nothing
// does.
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

void take_over(const std::filesystem::path& file, bool resume, std::vector<Simulation>& simulations,
               const Limits& limits) {
  std::error_code error;
  if (std::filesystem::file_size(file, error) == 0 || error) return;
  const std::string name = printable(file.string());
  const std::vector<Simulation> saved = load_simulations(file, limits);
  if (!resume) {
    if (!std::ranges::all_of(saved, is_finished))
      fail("{} holds an unfinished simulation. Continue it with --resume, or delete it.", name);
    return;
  }
  if (const std::string reason = difference(saved, simulations); !reason.empty())
    fail("{} is from another simulation: {}.", name, reason);
  if (saved[0].sampling.shard != simulations[0].sampling.shard)
    fail("{} holds shard {}, not this one.", name, saved[0].sampling.shard.index);
  for (std::size_t i = 0; i < saved.size(); ++i) simulations[i].tally = saved[i].tally;
}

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

std::vector<Simulation> load_simulations(const std::filesystem::path& file, const Limits& limits) {
  std::vector<Simulation> simulations;
  const std::string name = printable(file.string());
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

std::vector<Simulation> simulate_saving(const std::vector<Expression>& rolls,
                                        const Sampling& sampling, const std::filesystem::path& file,
                                        bool resume, const Control& control) {
  if (rolls.empty()) fail("there is nothing to simulate.");
  std::vector<Simulation> simulations;
  const double trials = real(sample::trials_in(sample::blocks_of(sampling), sampling.trials));
  for (const Expression& roll : rolls) {
    sample::check_rolls(*tree(roll), trials, control.limits);
    simulations.push_back({roll, sampling});
  }
  take_over(file, resume, simulations, control.limits);
  save_simulations(file, simulations);
  for (Simulation& simulation : simulations) {
    std::uint64_t stretch = 64;
    while (!is_finished(simulation)) {
      const sample::Blocks rest = remaining_blocks(simulation);
      const auto start = std::chrono::steady_clock::now();
      simulation.tally =
          simulation.tally +
          sample::simulate_blocks(tree(simulation.roll), sampling,
                                  {rest.first, std::min(rest.first + stretch, rest.end)},
                                  quiet(control));
      if (std::chrono::steady_clock::now() - start < std::chrono::milliseconds(500)) stretch *= 2;
      save_simulations(file, simulations);
      if (control.progress)
        control.progress({.fraction = real(simulation.tally.trials()) / trials});
    }
  }
  return simulations;
}

std::vector<Simulation> merge(const std::vector<std::filesystem::path>& files, bool partial,
                              const Limits& limits) {
  if (files.empty()) fail("there is nothing to merge.");
  std::vector<Simulation> merged;
  std::map<std::uint64_t, std::string> names;
  for (const auto& file : files) {
    const std::string name = printable(file.string());
    const std::vector<Simulation> shard = load_simulations(file, limits);
    if (const std::string reason = merged.empty() ? "" : difference(shard, merged);
        !reason.empty()) {
      fail("{} does not belong with {}: {}.", name, printable(files[0].string()), reason);
    }
    const std::uint64_t index = shard[0].sampling.shard.index;
    if (const auto [other, fresh] = names.emplace(index, name); !fresh)
      fail("{} and {} both hold shard {}.", other->second, name, index);
    if (!partial && !std::ranges::all_of(shard, is_finished))
      fail("{} is unfinished. Continue it with --resume, or merge with --partial.", name);
    for (std::size_t i = 0; i < merged.size(); ++i)
      merged[i].tally = merged[i].tally + shard[i].tally;
    if (merged.empty()) merged = shard;
  }
  const std::uint64_t count = merged[0].sampling.shard.count;
  if (!partial && names.size() < count)
    fail("missing, of {} shards: {}. Add the files, or merge with --partial.", count,
         missing_shards(names, count));
  for (Simulation& simulation : merged) simulation.sampling.shard = {};
  return merged;
}

std::uint64_t trials_for_precision(const Expression& roll, double width, double alpha,
                                   const Sampling& sampling, const Control& control) {
  if (!(width >= 1e-8 && width < 1)) fail("--precision must be from 1e-8 to 1, such as 1e-5.");
  const auto pilot_trials = static_cast<std::uint64_t>(std::clamp(0.1 / width / width, 1e3, 1e7));
  const Tally pilot = simulate(
      roll, {pilot_trials, sample::derive_seed(sampling.seed, 0), sampling.engine}, control);
  // The widest interval is that of the probability nearest to a half, which is the likeliest
  // outcome's.
  const auto most = std::ranges::max_element(pilot.counts(), {}, [](const auto& entry) {
                      return entry.second;
                    })->second;
  const Interval bound = interval(most, pilot_trials, 1e-9);
  const double rare = std::min({bound.high, 1 - bound.low, 0.5});
  constexpr std::uint64_t most_trials = std::uint64_t{1} << 63U;
  for (auto trials = std::uint64_t(1 / width) + 1; trials < most_trials;
       trials += 1 + trials / 200) {
    const double likely = std::min(rare + 6 * std::sqrt(rare / real(trials)), 0.5);
    const Interval widest =
        interval(std::uint64_t(std::ceil(real(trials) * likely)), trials, alpha);
    if (widest.high - widest.low <= width) return trials;
  }
  fail("--precision {} would need more trials than 64 bits can count.", width);
}

}  // namespace kybos
