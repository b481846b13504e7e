// Counts the tied pairs and the cycles of three among all dice of a kind. The full count finds who
// beats whom once, as a square of bits, and then tries a machine word of third dice at a time. The
// sample draws three different dice in each trial.
#include "kybos/census.hpp"

#include <atomic>
#include <cmath>

#include "base/bit_matrix.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "design/dice_space.hpp"
#include "sample/sharing.hpp"

namespace kybos {
namespace {

using design::Faces;

// Who beats whom among all dice of a kind, one bit for each pair.
class Relation {
 public:
  Relation(const DiceKind& kind, const Control& control) {
    Budget budget(control, ", or sample with " + mention("trials"));
    const design::DiceSpace space(kind, budget);
    const double n = std::exp2(std::min(log2_of(space.size()), 300.0));
    budget.reserve(n * n / 4 + n * as_double(kind.faces) * 8);
    budget.spend(n * n * n / 500 + n * n * (as_double(kind.faces) + 4) +
                 n * as_double(kind.max_value));
    dice_ = space.all();
    beats_ = beaten_by_ = BitMatrix(dice_.size());
    run_tasks(dice_.size(), control,
              [&](unsigned /*worker*/, std::size_t b) { find_conquerors(b, kind); });
    for (std::size_t b = 0; b < dice_.size(); ++b) {
      for (std::size_t a = 0; a < dice_.size(); ++a) beats_.set_if(beats(a, b), a, b);
    }
  }

  [[nodiscard]] const std::vector<Faces>& dice() const { return dice_; }
  [[nodiscard]] bool beats(std::size_t a, std::size_t b) const { return beaten_by_.at(b, a); }
  [[nodiscard]] std::uint64_t decided_pairs() const {
    std::uint64_t pairs = 0;
    for (std::size_t a = 0; a < dice_.size(); ++a) pairs += count_bits(beats_.row(a));
    return pairs;
  }

  // The cycles whose first die is a. Where a beats b, each die that beats a and loses to b closes
  // one.
  [[nodiscard]] std::uint64_t cycles_from(std::size_t a) const {
    RowTail later_conquerors(beaten_by_.row(a), a);
    std::uint64_t cycles = 0;
    for (std::size_t b = a + 1; b < dice_.size(); ++b) {
      if (beats_.at(a, b)) cycles += later_conquerors.count_common(beats_.row(b));
    }
    return cycles;
  }

 private:
  // Each value scores against die b, and a die beats b if its faces score above 0 in all.
  void find_conquerors(std::size_t b, const DiceKind& kind) {
    const Faces& die = dice_[b];
    std::vector<Value> score(kind.max_value + 1);
    for (Value value = 1; value <= kind.max_value; ++value) {
      const Value below = std::ranges::lower_bound(die, value) - die.begin();
      const Value above = die.end() - std::ranges::upper_bound(die, value);
      score[value] = below - (kind.rule == Rule::margin ? above : kind.faces - below);
    }
    for (std::size_t a = 0; a < dice_.size(); ++a) {
      Value sum = 0;
      for (const Value face : dice_[a]) sum += score[face];
      beaten_by_.set_if(sum > 0, b, a);
    }
  }

  std::vector<Faces> dice_;
  BitMatrix beats_;
  BitMatrix beaten_by_;
};

// 1 if a beats b, -1 if b beats a, and otherwise 0.
int outcome(const Faces& a, const Faces& b, const DiceKind& kind) {
  const Value wins = design::wins_of(a, b);
  const Value losses = design::wins_of(b, a);
  const Value pairs = kind.faces * kind.faces;
  return int{design::prevails(wins, losses, pairs, kind.rule)} -
         int{design::prevails(losses, wins, pairs, kind.rule)};
}

std::uint64_t count_cycles(const Relation& relation, const Control& control) {
  std::atomic<std::uint64_t> cycles = 0;
  run_tasks(relation.dice().size(), control,
            [&](unsigned /*worker*/, std::size_t a) { cycles += relation.cycles_from(a); });
  return cycles;
}

// What a sample counts.
constexpr Value tied_pair = 0;
constexpr Value cycle_of_three = 1;

Tally draw_triples(const design::DiceSpace& space, const DiceKind& kind, const Sampling& sampling,
                   sample::Blocks blocks, const Control& control) {
  std::atomic<std::uint64_t> tied = 0;
  std::atomic<std::uint64_t> cycles = 0;
  run_tasks(blocks.end - blocks.first, control, [&](unsigned /*worker*/, std::uint64_t task) {
    const std::uint64_t block = blocks.first + task;
    sample::StreamSource source;
    source.start(sampling.seed, block);
    Faces a;
    Faces b;
    Faces c;
    Census found;
    for (std::uint64_t left = sample::trials_in({block, block + 1}, sampling.trials); left > 0;) {
      if (control.stop.stop_requested()) Budget::stop();
      for (Faces* die : {&a, &b, &c}) space.draw(source, *die);
      if (a == b || b == c || a == c) continue;
      --left;
      const int first = outcome(a, b, kind);
      if (first == 0)
        ++found.tied_pairs;
      else if (outcome(b, c, kind) == first && outcome(c, a, kind) == first)
        ++found.cycles;
    }
    tied += found.tied_pairs;
    cycles += found.cycles;
  });
  return Tally({{tied_pair, tied.load()}, {cycle_of_three, cycles.load()}});
}

}  // namespace

Census census(const DiceKind& kind, const Control& control) {
  const Relation relation(kind, control);
  const std::uint64_t size = relation.dice().size();
  return {to_integer(size), size * (size - 1) / 2 - relation.decided_pairs(),
          count_cycles(relation, control)};
}

std::vector<Triple> census_cycles(const DiceKind& kind, const Control& control) {
  const Relation relation(kind, control);
  const double count = as_double(count_cycles(relation, control));
  check_rows(count, control.limits);
  Budget(control).reserve(count * (120 + 24 * as_double(kind.faces)));
  const auto& dice = relation.dice();
  std::vector<Triple> cycles;
  for (std::size_t a = 0; a < dice.size(); ++a) {
    for (std::size_t b = relation.cycles_from(a) > 0 ? a + 1 : dice.size(); b < dice.size(); ++b) {
      for (std::size_t c = a + 1; relation.beats(a, b) && c < dice.size(); ++c) {
        if (relation.beats(b, c) && relation.beats(c, a))
          cycles.push_back({dice[a], dice[b], dice[c]});
      }
    }
  }
  return cycles;
}

Census sample_census(const DiceKind& kind, std::uint64_t trials, std::uint64_t seed,
                     const Control& control) {
  Budget budget(control, ", or lower " + mention("trials"));
  design::DiceSpace space(kind, budget);
  if (space.size() < 3)
    fail("there are fewer than three such dice, so there is nothing to sample. Leave out {}.",
         mention("trials"));
  const Sampling sampling{.trials = trials, .seed = seed};
  const sample::Blocks blocks = sample::blocks_of(sampling);
  budget.spend(as_double(trials) * as_double(kind.faces + kind.max_value) * 20);
  space.prepare_to_draw(budget);
  const Tally found = sample::shared_tally(sampling, blocks, [&](sample::Blocks some) {
    return draw_triples(space, kind, sampling, some, control);
  });
  return {space.size(), found.count(tied_pair), found.count(cycle_of_three)};
}

}  // namespace kybos
