#include "play/whole_set.hpp"

#include "base/parallel.hpp"
#include "contest/win_counts.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"
#include "sample/sharing.hpp"

namespace kybos {

Tally play_whole_set(const DiceSet& set, const Match& match, std::size_t results,
                     const Sampling& sampling, const Control& control, const PlayBlock& play) {
  check_match(match);
  const Value denominator = set.denominator();
  std::vector<syntax::NodePtr> dice;
  for (const Die& die : set)
    dice.push_back(syntax::sum_of_rolls(tree(die.roll(), denominator), match.dice));
  sample::check_rolls(*program::program_giving(make_operation(syntax::Operation::maximum, dice)),
                      as_double(sampling.trials) * as_double(match.rounds), control.limits);

  return sample::shared_tally(sampling, sample::blocks_of(sampling), [&](sample::Blocks blocks) {
    std::vector<Samplers> samplers(worker_count(control, blocks.end - blocks.first));
    std::vector counts(samplers.size(), std::vector<std::uint64_t>(results));
    std::atomic<std::uint64_t> rolled = 0;
    run_tasks(blocks.end - blocks.first, control, [&](unsigned worker, std::uint64_t task) {
      const std::uint64_t block = blocks.first + task;
      for (std::size_t die = 0; die < dice.size(); ++die) {
        if (samplers[worker].size() == die)
          samplers[worker].push_back(sample::make_sampler(program::program_giving(dice[die]),
                                                          sampling.engine, {control, rolled}));
        samplers[worker][die]->start(sample::derive_seed(sampling.seed, die), block);
      }
      play(samplers[worker], block, counts[worker]);
    });
    std::map<Value, std::uint64_t> sums;
    for (const auto& each : counts) {
      for (std::size_t i = 0; i < results; ++i) sums[static_cast<Value>(i)] += each[i];
    }
    return Tally(sums);
  });
}

}  // namespace kybos
