// Runs a simulation. The trials are cut into blocks, each with a random stream of its own, so the
// counts do not depend on which thread, shard or machine rolls which block.

#include "kybos/simulate.hpp"

#include <algorithm>
#include <optional>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "program/expression.hpp"
#include "sample/sampler.hpp"
#include "sample/sharing.hpp"
#include "values/coding.hpp"

namespace kybos::sample {
namespace {

Tally count_blocks(const program::ProgramPtr& program, const Sampling& sampling, Blocks blocks,
                   const Control& control) {
  struct Worker {
    std::unique_ptr<Sampler> sampler;
    std::unique_ptr<Tallier> tallier;
  };
  const unsigned threads = worker_count(control, blocks.end - blocks.first);
  std::vector<Worker> workers(threads);
  std::atomic<std::uint64_t> rolled = 0;
  run_tasks(blocks.end - blocks.first, control, [&](unsigned index, std::uint64_t task) {
    Worker& worker = workers[index];
    if (!worker.sampler) {
      worker = {make_sampler(program, sampling.engine, Meter(control, rolled)),
                std::make_unique<Tallier>(program->range(), trials_in(blocks, sampling.trials),
                                          control, threads)};
    }
    worker.sampler->start(sampling.seed, blocks.first + task);
    for_each_batch(blocks.first + task, sampling.trials,
                   [&](std::size_t trials) { worker.sampler->count(trials, *worker.tallier); });
  });
  Budget budget(control, ", or lower " + mention("trials"));
  Tally sum;
  for (Worker& worker : workers) {
    if (!worker.tallier) continue;
    Tally own = std::exchange(worker.tallier, {})->take(budget);
    sum = sum.attempts() == 0 ? std::move(own) : sum + own;
    budget.reserve(as_double(sum.counts().size()) * Tallier::bytes_per_outcome);
  }
  return sum;
}

}  // namespace

std::unique_ptr<Sampler> make_sampler(const program::ProgramPtr& program, Engine engine,
                                      Meter meter) {
  return engine == Engine::boost ? reference_sampler(program, meter) : lane_sampler(program, meter);
}

Blocks blocks_of(const Sampling& sampling) {
  const auto [index, count] = sampling.shard;
  if (sampling.trials == 0) fail("{} must be at least 1.", mention("trials"));
  if (index < 1 || index > count)
    fail("there is no shard {}/{}. Shards are numbered from 1 to their count.", index, count);
  const UnsignedWide blocks = (sampling.trials - 1) / block_trials + 1;
  return {static_cast<std::uint64_t>(blocks * (index - 1) / count),
          static_cast<std::uint64_t>(blocks * index / count)};
}

std::uint64_t trials_in(Blocks blocks, std::uint64_t trials) {
  const auto before = [&](std::uint64_t block) {
    return std::min<UnsignedWide>(UnsignedWide{block} * block_trials, trials);
  };
  return static_cast<std::uint64_t>(before(blocks.end) - before(blocks.first));
}

double bytes_of(const Tally& tally) {
  return sizeof(Tally::Count) * as_double(tally.counts().capacity());
}

Tally simulate_blocks(const program::ProgramPtr& program, const Sampling& sampling, Blocks blocks,
                      const Control& control) {
  check_rolls(*program, as_double(trials_in(blocks, sampling.trials)), control.limits);
  const auto count = [&](Blocks some) { return count_blocks(program, sampling, some, control); };
  return Coding::typed(shared_tally(sampling, blocks, count), type_of(program));
}

}  // namespace kybos::sample

namespace kybos {

Tally simulate(const Expression& roll, const Sampling& sampling, const Control& control) {
  const sample::Blocks blocks = sample::blocks_of(sampling);
  return sample::simulate_blocks(program_to_play(roll, control), sampling, blocks, control);
}

std::vector<Value> roll(const Expression& roll, const Sampling& sampling, const Control& control) {
  const sample::Blocks blocks = sample::blocks_of(sampling);
  const std::uint64_t trials = sample::trials_in(blocks, sampling.trials);
  Budget(control).reserve(as_double(trials) * sizeof(Value));
  const program::ProgramPtr program = program_to_play(roll, control);
  sample::check_rolls(*program, as_double(trials), control.limits);
  std::atomic<std::uint64_t> rolled = 0;
  const auto sampler = sample::make_sampler(program, sampling.engine, {control, rolled});
  std::vector<Value> results(trials);
  std::span<Value> rest = results;
  for (std::uint64_t block = blocks.first; block < blocks.end; ++block) {
    sampler->start(sampling.seed, block);
    sample::for_each_batch(block, sampling.trials, [&](std::size_t batch) {
      sampler->roll(rest.first(batch));
      rest = rest.subspan(batch);
    });
  }
  return results;
}

}  // namespace kybos
