// The die that beats every one of several opponents.

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "contest/win_counts.hpp"
#include "kybos/tournament.hpp"

namespace kybos {
namespace {

std::vector<WinMatrix> matrices_for(const DiceSet& set, const CounterOptions& options,
                                    const Control& control) {
  if (options.opponents < 1 || options.opponents > set.size()) {
    fail("{} must be from 1 to {}, the number of dice in the set.", mention("opponents"),
         set.size());
  }
  if (options.dice.empty()) fail("{} needs at least one number.", mention("dice"));
  Budget budget(control);
  const auto single = sums_of(set, 1, budget);
  double steps = 0;
  for (const Value dice : options.dice) {
    check_match({.dice = dice});
    steps += least_duel_steps(single, dice);
  }
  budget.expect(steps / 2);
  HeldMemory held(budget);
  std::vector<WinMatrix> matrices;
  for (const Value dice : options.dice)
    held.add(WinCounts::bytes(matrices.emplace_back(win_matrix(set, {.dice = dice}, control))));
  return matrices;
}

// Steps to the next choice in lexicographic order.
bool next_choice(std::vector<std::size_t>& choice, std::size_t size) {
  for (std::size_t i = choice.size(); i-- > 0;) {
    if (choice[i] + choice.size() - i >= size) continue;
    std::iota(&choice[i], choice.data() + choice.size(), choice[i] + 1);
    return true;
  }
  return false;
}

Answer answer_to(const std::vector<std::size_t>& opponents, const std::vector<WinMatrix>& matrices,
                 const CounterOptions& options) {
  Answer answer{opponents};
  for (std::size_t m = 0; m < matrices.size() && !answer.die; ++m) {
    const WinMatrix& wins = matrices[m];
    std::size_t hardest = 0;
    for (std::size_t die = 0; die < wins.rows(); ++die) {
      if (!std::ranges::all_of(
              opponents, [&](std::size_t other) { return wins.beats(die, other, options.rule); }))
        continue;
      const std::size_t worst = std::ranges::min(opponents, [&](std::size_t x, std::size_t y) {
        return WinCounts::wins_less(wins, die, x, die, y);
      });
      if (answer.die && !WinCounts::wins_less(wins, *answer.die, hardest, die, worst)) continue;
      answer.die = die;
      hardest = worst;
    }
    if (!answer.die) continue;
    answer.dice = options.dice[m];
    answer.least_win = wins.duel(*answer.die, hardest).win;
  }
  return answer;
}

// Counts answered choices with bit sets. A reply is a die and a number of dice.
class AnswerCounter {
 public:
  AnswerCounter(const std::vector<WinMatrix>& matrices, Rule rule)
      : size_(matrices[0].rows()),
        die_words_((size_ + 63) / 64),
        reply_words_((matrices.size() * size_ + 63) / 64),
        beaten_by_(size_ * reply_words_),
        misses_(matrices.size() * size_ * die_words_) {
    for (std::size_t reply = 0; reply < matrices.size() * size_; ++reply) {
      const WinMatrix& wins = matrices[reply / size_];
      const std::size_t die = reply % size_;
      for (std::size_t other = 0; other < size_; ++other) {
        const bool beats = wins.beats(die, other, rule);
        if (beats)
          beaten_by_[other * reply_words_ + reply / 64] |= std::uint64_t{1} << (reply % 64);
        else
          misses_[reply * die_words_ + other / 64] |= std::uint64_t{1} << (other % 64);
        circulant_ = circulant_ && beats == wins.beats(0, (other + size_ - die) % size_, rule);
      }
    }
  }

  // Whether renaming each die to the next leaves who beats whom unchanged, as in a Paley set.
  [[nodiscard]] bool circulant() const { return circulant_; }

  // The answered choices of `opponents` dice that start with the given ones.
  [[nodiscard]] std::uint64_t count(const std::vector<std::size_t>& start,
                                    std::size_t opponents) const {
    std::vector<std::uint64_t> replies((opponents + 1) * reply_words_, ~std::uint64_t{0});
    for (const std::size_t die : start) narrow(replies.data(), die, replies.data());
    return extend(replies.data(), start.back() + 1, opponents - start.size());
  }

 private:
  bool narrow(const std::uint64_t* replies, std::size_t opponent, std::uint64_t* out) const {
    std::uint64_t any = 0;
    for (std::size_t w = 0; w < reply_words_; ++w)
      any |= out[w] = replies[w] & beaten_by_[opponent * reply_words_ + w];
    return any != 0;
  }

  std::uint64_t extend(std::uint64_t* replies, std::size_t from, std::size_t more) const {
    if (more == 0) return std::any_of(replies, replies + reply_words_, std::identity{}) ? 1 : 0;
    if (more == 1) return size_ - from - unanswered(replies, from);
    std::uint64_t sum = 0;
    for (std::size_t die = from; die + more <= size_; ++die) {
      if (narrow(replies, die, replies + reply_words_))
        sum += extend(replies + reply_words_, die + 1, more - 1);
    }
    return sum;
  }

  // The last opponent need not be tried die by die: these are the dice that every reply misses.
  std::uint64_t unanswered(const std::uint64_t* replies, std::size_t from) const {
    std::uint64_t sum = 0;
    for (std::size_t word = from / 64; word * 64 < size_; ++word) {
      std::uint64_t missed =
          word == from / 64 ? ~std::uint64_t{0} << (from % 64) : ~std::uint64_t{0};
      if (size_ - word * 64 < 64) missed &= (std::uint64_t{1} << (size_ % 64)) - 1;
      for (std::size_t w = 0; w < reply_words_ && missed != 0; ++w) {
        for (std::uint64_t bits = replies[w]; bits != 0; bits &= bits - 1) {
          missed &= misses_[(w * 64 + std::countr_zero(bits)) * die_words_ + word];
        }
      }
      sum += std::popcount(missed);
    }
    return sum;
  }

  std::size_t size_;
  std::size_t die_words_;
  std::size_t reply_words_;
  std::vector<std::uint64_t> beaten_by_;  // For each die, the replies that beat it
  std::vector<std::uint64_t> misses_;     // For each reply, the dice that it does not beat
  bool circulant_ = true;
};

}  // namespace

std::vector<Answer> answers(const DiceSet& set, const CounterOptions& options,
                            const Control& control) {
  const double choices = binomial(set.size(), options.opponents).get_d();
  check_rows(choices, control.limits);
  const OneJob job;
  Budget budget(control, ", or use " + mention("table", "summary"));
  const double steps = 30 * as_double(set.size() * options.dice.size());
  const HeldMemory listed(budget, choices * (200 + 8 * as_double(options.opponents)));
  budget.expect(choices * steps);
  const auto matrices = matrices_for(set, options, control);
  std::vector<Answer> result;
  result.reserve(static_cast<std::size_t>(choices));
  std::vector<std::size_t> choice(options.opponents);
  std::iota(choice.begin(), choice.end(), 0);
  do {
    budget.spend(steps);
    result.push_back(answer_to(choice, matrices, options));
  } while (next_choice(choice, set.size()));
  return result;
}

Coverage coverage(const DiceSet& set, const CounterOptions& options, const Control& control) {
  const OneJob job;
  const std::size_t size = set.size();
  const std::size_t opponents = options.opponents;
  const auto steps_for = [&](std::size_t tried) {
    return binomial(size, tried).get_d() * (20 + as_double(size) / 4);
  };
  // With or without the symmetry below, a hopeless count is known before the matrices are made.
  if (opponents > 1)
    Budget(control).expect(std::min(steps_for(opponents - 2), steps_for(opponents - 1)));
  const AnswerCounter counter(matrices_for(set, options, control), options.rule);
  // Under that symmetry every die is in equally many answered choices, so die 0 stands for all.
  const bool from_zero = counter.circulant();
  const std::size_t fixed = std::min<std::size_t>(opponents, 2);
  const std::size_t firsts = from_zero ? 1 : size;
  Budget(control).expect(steps_for(opponents - 1 - (from_zero && opponents > 1 ? 1 : 0)));

  std::vector<Integer> sums(worker_count(control, firsts * size));
  run_tasks(firsts * (fixed == 2 ? size : 1), control, [&](unsigned worker, std::uint64_t task) {
    std::vector<std::size_t> start{to_size(task % firsts), to_size(task / firsts)};
    start.resize(fixed);
    if (fixed == 1 || start[0] < start[1])
      sums[worker] += gmp_operand(counter.count(start, opponents));
  });
  const Integer answered = std::accumulate(sums.begin(), sums.end(), Integer());
  return {binomial(size, opponents), from_zero ? answered * size / opponents : answered};
}

}  // namespace kybos
