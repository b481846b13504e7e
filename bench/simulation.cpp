#include "simulation.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <optional>

#include "base/arithmetic.hpp"
#include "bench.hpp"
#include "instruction_sets.hpp"
#include "kybos/exact.hpp"
#include "sample/draw_kernels.hpp"

namespace {

void time_simulation(benchmark::State& state, const Simulation& simulation,
                     const InstructionSet& set, unsigned threads) {
  const UsingInstructions instructions(set);
  // This also finds a game's strategy, which is not to be timed.
  state.counters["sd"] = std::sqrt(kybos::to_double(simulation.exact().bounded_variance()->value));
  kybos::Tally tally;
  for ([[maybe_unused]] auto pass : state)
    tally = simulation.run({simulation.trials, 1}, {.threads = threads});
  double sum = 0;
  for (const auto& [value, count] : tally.counts())
    sum += kybos::as_double(value) * kybos::as_double(count);
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(simulation.trials));
  state.counters["trials"] = kybos::as_double(simulation.trials);
  state.counters["answer"] = sum / kybos::as_double(simulation.trials);
  state.counters["entropy"] = simulation.entropy;
}

void time_raw_bits(benchmark::State& state, const InstructionSet& set) {
  const UsingInstructions instructions(set);
  kybos::sample::Streams streams = kybos::sample::streams_for(1, 0);
  alignas(64) std::array<std::uint64_t, 2048> words{};
  for ([[maybe_unused]] auto pass : state)
    kybos::sample::draw_kernels().words(streams, words.data(), words.size());
  state.SetItemsProcessed(state.iterations() * 64 * std::ssize(words));
}

const bool raw_bits_registered = [] {
  for (const InstructionSet& set : instruction_sets())
    measure_often("raw bits", "kybos with " + set.name,
                  [=](benchmark::State& state) { time_raw_bits(state, set); });
  return true;
}();

}  // namespace

Simulation simulation_of(const std::string& work, const std::string& text, double entropy) {
  const kybos::Expression roll = kybos::parse(text);
  const auto known = std::make_shared<std::optional<kybos::Distribution>>();
  return {work, [=] { return *known ? **known : known->emplace(distribution(roll)); }, entropy,
          [=](const kybos::Sampling& sampling, const kybos::Control& control) {
            return simulate(roll, sampling, control);
          }};
}

void measure_simulation(const Simulation& simulation) {
  for (const InstructionSet& set : instruction_sets())
    measure_often("simulate " + simulation.work, "kybos with " + set.name,
                  [=](benchmark::State& state) { time_simulation(state, simulation, set, 1); });
}

void measure_two_threads(const Simulation& simulation) {
  const InstructionSet set = instruction_sets().front();
  const std::string work = "simulate " + simulation.work + " on two threads";
  measure_often(work, "kybos with " + set.name,
                [=](benchmark::State& state) { time_simulation(state, simulation, set, 2); });
  measure_often(work, "one thread",
                [=](benchmark::State& state) { time_simulation(state, simulation, set, 1); });
}
