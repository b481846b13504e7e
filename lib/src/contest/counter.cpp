// The die that beats every one of several opponents.

#include "contest/counter.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "base/fail.hpp"
#include "contest/answer_counter.hpp"
#include "contest/win_counts.hpp"
#include "kybos/contest.hpp"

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
  const Rolls single = sums_of(set, 1, budget).dice;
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

Answer best_answer(const std::vector<std::size_t>& opponents, std::span<const WinMatrix> matrices,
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
    for (const std::size_t other : opponents)
      answer.error = std::max(answer.error, WinCounts::error(wins, *answer.die, other));
  }
  return answer;
}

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
    result.push_back(best_answer(choice, matrices, options));
  } while (next_choice(choice, set.size()));
  return result;
}

Coverage coverage(const DiceSet& set, const CounterOptions& options, const Control& control) {
  const OneJob job;
  const std::size_t opponents = options.opponents;
  // With or without symmetry, a hopeless count is known before the matrices are made.
  if (opponents > 1)
    Budget(control).expect(std::min(AnswerCounter::steps(set.size(), opponents, true),
                                    AnswerCounter::steps(set.size(), opponents, false)));
  const AnswerCounter counter(matrices_for(set, options, control), options.rule);
  Budget(control).expect(counter.steps(opponents));
  return {binomial(set.size(), opponents), counter.answered(opponents, control)};
}

Answer answer_to(const std::vector<std::size_t>& opponents, const WinMatrix& wins) {
  return best_answer(opponents, {&wins, 1}, {});
}

OpponentsAnswered opponents_answered(const WinMatrix& wins, const Control& control) {
  const double most_steps = std::min(control.limits.work, 2e9);
  const AnswerCounter counter({&wins, 1}, Rule::margin);
  for (std::size_t count = 0;; ++count) {
    if (counter.steps(count + 1) > most_steps) return {count, false};
    if (counter.answered(count + 1, control) < binomial(wins.rows(), count + 1))
      return {count, true};
  }
}

std::size_t count_outrolled(const DiceSet& set, const std::vector<Answer>& answers,
                            const Control& control) {
  const OneJob job;
  return std::ranges::count_if(answers, [&](const Answer& answer) {
    if (!answer.die) return false;
    std::vector<Die> players{set[*answer.die]};
    for (const std::size_t opponent : answer.opponents) players.push_back(set[opponent]);
    const std::vector<Share> shares = contest({set.name(), std::move(players)}, {}, control);
    return shares[0].outright < std::ranges::max(shares, {}, &Share::outright).outright;
  });
}

}  // namespace kybos
