// Draws sets of dice and counts their shapes. A trial with large dice is slow, so a block of trials
// is cut into runs, each with streams of its own, and even a few thousand trials use every core.

#include <bit>
#include <cmath>
#include <mutex>

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "random_dice/referee.hpp"
#include "sample/sharing.hpp"

namespace kybos {
namespace drawing {
namespace {

// It divides a block. The counts depend on it.
std::uint64_t trials_in_run(Value faces) {
  constexpr std::uint64_t faces_in_run = 1U << 17U;
  return std::min(std::bit_floor(faces_in_run / faces), sample::block_trials);
}

Tally sample_blocks(const RandomDice& dice, const Sampling& sampling, sample::Blocks blocks,
                    const Control& control) {
  const std::uint64_t trials = sample::trials_in(blocks, sampling.trials);
  const std::uint64_t run_length = trials_in_run(dice.faces);
  const std::uint64_t first_run = blocks.first * (sample::block_trials / run_length);
  const std::vector<Value> shape_of = shapes_by_code(dice.dice);
  std::mutex mutex;
  std::map<Value, std::uint64_t> counts;
  const std::uint64_t runs = trials / run_length + (trials % run_length > 0 ? 1 : 0);
  run_tasks(runs, control, [&](unsigned /*worker*/, std::uint64_t run) {
    sample::StreamSource source;
    source.start(sampling.seed, first_run + run);
    const auto model = make_model(dice, source);
    Referee referee(to_size(dice.faces), buckets_for(dice));
    std::vector<DrawnDie> drawn(dice.dice, blank_die(dice));
    std::vector<std::uint64_t> by_code(shape_of.size());
    for (std::uint64_t left = std::min(run_length, trials - run * run_length); left > 0; --left) {
      for (DrawnDie& die : drawn) model->draw(die);
      ++by_code[referee.judge(drawn)];
    }
    const std::scoped_lock lock(mutex);
    for (Code code = 0; code < by_code.size(); ++code) {
      if (by_code[code] > 0) counts[shape_of[code]] += by_code[code];
    }
  });
  return Tally(counts);
}

}  // namespace

double rolls_for(const RandomDice& dice, std::uint64_t trials) {
  check_size(dice);
  const bool rejects = dice.model != DiceModel::gaussian && dice.model != DiceModel::free;
  return as_double(trials) * as_double(dice.dice) *
         std::pow(as_double(dice.faces), rejects ? 1.5 : 1);
}

void check_rolls(double rolls, const Limits& limits) {
  if (rolls > limits.rolls)
    refuse(
        "this would roll about {:.2g} faces, and the limit is {:g}. Raise it with {}, or lower {}.",
        rolls, limits.rolls, mention("max_rolls"), mention("trials"));
}

}  // namespace drawing

Tally sample_shapes(const RandomDice& dice, const Sampling& sampling, const Control& control) {
  if (sampling.engine != Engine::vector) fail("only the vector engine draws random dice.");
  const sample::Blocks blocks = sample::blocks_of(sampling);
  drawing::check_rolls(drawing::rolls_for(dice, sample::trials_in(blocks, sampling.trials)),
                       control.limits);
  return sample::shared_tally(sampling, blocks, [&](sample::Blocks some) {
    return drawing::sample_blocks(dice, sampling, some, control);
  });
}

}  // namespace kybos
