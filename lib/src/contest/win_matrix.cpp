// Counts the ways in which each die beats each other.
//
// A duel is one merge pass over the two dice's sorted values. Where the weights are small it runs
// in machine words, and otherwise in big integers. The matrix keeps the counts, and makes fractions
// only when they are asked for.

#include "kybos/win_matrix.hpp"

#include <utility>

#include "base/fail.hpp"
#include "contest/win_counts.hpp"
#include "exact/evaluator.hpp"

namespace kybos {
namespace {

using algebra::Polynomial;

// A die whose weights are so small that a duel's counts fit one machine word.
struct SmallDie {
  std::vector<Value> values;
  std::vector<std::uint64_t> weights;
  std::uint64_t total = 0;
};

std::optional<std::vector<SmallDie>> small_dice(const std::vector<Polynomial>& dice) {
  std::vector<SmallDie> result;
  for (const Polynomial& die : dice) {
    if (algebra::total(die) > std::numeric_limits<std::uint32_t>::max()) return {};
    SmallDie& small = result.emplace_back();
    for (const Outcome& face : die) {
      small.values.push_back(face.value);
      small.weights.push_back(to_count(face.weight));
      small.total += small.weights.back();
    }
  }
  return result;
}

// The merge pass uses arithmetic for its choices, since the processor could not predict branches.
void count_duel(const SmallDie& a, const SmallDie& b, Integer& wins, Integer& losses) {
  std::uint64_t won = 0;
  std::uint64_t lost = 0;
  std::uint64_t left_a = a.total;
  std::uint64_t left_b = b.total;
  for (std::size_t i = 0, j = 0; i < a.values.size() && j < b.values.size();) {
    const auto takes_a = static_cast<std::uint64_t>(a.values[i] <= b.values[j]);
    const auto takes_b = static_cast<std::uint64_t>(b.values[j] <= a.values[i]);
    const std::uint64_t weight_a = a.weights[i] * takes_a;
    const std::uint64_t weight_b = b.weights[j] * takes_b;
    left_a -= weight_a;
    left_b -= weight_b;
    lost += weight_a * left_b;
    won += weight_b * left_a;
    i += takes_a;
    j += takes_b;
  }
  wins = gmp_operand(won);
  losses = gmp_operand(lost);
}

void count_duel(const Polynomial& a, const Polynomial& b, Integer& wins, Integer& losses) {
  algebra::Ordering ways =
      algebra::compare(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
  wins = std::move(ways.above);
  losses = std::move(ways.below);
}

// A match is a sum of rounds that each score 1, 0 or -1.
void count_match(Integer& wins, Integer& losses, const Integer& total, Value rounds,
                 Budget& budget) {
  Polynomial round{{-1, losses}, {0, total - wins - losses}, {1, wins}};
  std::erase_if(round, [](const Outcome& outcome) { return outcome.weight == 0; });
  count_duel(algebra::power(round, rounds, budget), {{0, 1}}, wins, losses);
}

// Charges for the cells, estimates the duels, and refuses them if they are too large.
double steps_per_duel(const std::vector<Polynomial>& rows, const std::vector<Polynomial>& columns,
                      Value rounds, bool small, Budget& budget) {
  double terms = 0;
  double words = 1;
  for (const auto* dice : {&rows, &columns}) {
    for (const Polynomial& die : *dice) {
      terms += as_double(die.size()) / as_double(dice->size());
      words = std::max(words, algebra::words(die));
    }
  }
  const double cells = as_double(rows.size()) * as_double(columns.size());
  budget.reserve(algebra::bytes_of(2 * cells, 2 * words * as_double(rounds)));
  const double steps = 150 + terms * (small ? 3 : 10 + algebra::product_steps(words, words));
  constexpr double steps_to_make_cell = 350;  // Its two counts are allocated, and later freed.
  budget.spend(cells * steps_to_make_cell);
  budget.expect(cells / 2 * steps);
  return steps;
}

template <typename Function>
RationalMatrix map_duels(const WinMatrix& matrix, Function count) {
  RationalMatrix result(matrix.rows(), matrix.columns());
  for (std::size_t j = 0; j < matrix.columns(); ++j) {
    for (std::size_t i = 0; i < matrix.rows(); ++i) {
      const Integer total = WinCounts::total(matrix, i, j);
      result(Eigen::Index(i), Eigen::Index(j)) = fraction(
          count(WinCounts::wins(matrix, i, j), WinCounts::losses(matrix, i, j), total), total);
    }
  }
  return result;
}

void check_cell(const WinMatrix& matrix, std::size_t row, std::size_t column) {
  if (row >= matrix.rows() || column >= matrix.columns()) {
    fail("a {} by {} matrix has no cell ({}, {}).", matrix.rows(), matrix.columns(), row, column);
  }
}

}  // namespace

std::string describe(const Match& match) {
  const std::string dice =
      match.dice == 1 ? "one die each" : fmt::format("the sum of {} dice each", match.dice);
  return match.rounds == 1 ? dice : fmt::format("{}, in a match of {} rounds", dice, match.rounds);
}

void check_match(const Match& match) {
  if (match.dice < 1) fail("{} must be at least 1.", mention("dice"));
  if (match.rounds < 1) fail("{} must be at least 1.", mention("rounds"));
}

std::vector<Polynomial> sums_of(const DiceSet& set, Value dice, Budget& budget) {
  std::vector<Polynomial> sums;
  HeldMemory held(budget);
  for (const Die& die : set) {
    const Distribution one = exact::distribution_of(tree(die.roll()), budget);
    const HeldMemory twice(budget, 2 * algebra::bytes_of(one));
    sums.push_back(algebra::power({one.begin(), one.end()}, dice, budget));
    held.add(algebra::bytes_of(sums.back()));
  }
  return sums;
}

double words_of_sums(const std::vector<Polynomial>& dice, Value count) {
  double words = 1;
  for (const Polynomial& die : dice)
    words = std::max(words, as_double(count) * log2_of(algebra::total(die)) / 64);
  return words;
}

double least_duel_steps(const std::vector<Polynomial>& dice, Value count) {
  double terms = 0;
  for (const Polynomial& die : dice) terms += as_double(die.size() - 1) * as_double(count) + 1;
  const double words = words_of_sums(dice, count);
  return terms * as_double(dice.size()) * algebra::product_steps(words, words);
}

WinMatrix WinCounts::build(const std::vector<Polynomial>& rows,
                           const std::vector<Polynomial>& columns, Value rounds, Budget& budget) {
  const bool square = &rows == &columns;
  const auto small_rows = small_dice(rows);
  const auto small_columns = small_dice(columns);
  const bool small = small_rows && small_columns;
  const double steps = steps_per_duel(rows, columns, rounds, small, budget);
  WinMatrix m;
  for (const Polynomial& die : rows) m.row_totals_.push_back(algebra::total(die));
  for (const Polynomial& die : columns) m.column_totals_.push_back(algebra::total(die));
  m.wins_.resize(Eigen::Index(rows.size()), Eigen::Index(columns.size()));
  m.losses_.resizeLike(m.wins_);
  const double since = budget.spent();
  for (Eigen::Index j = 0; j < m.wins_.cols(); ++j) {
    for (Eigen::Index i = square ? j : 0; i < m.wins_.rows(); ++i) {
      budget.spend(steps);
      Integer& won = m.wins_(i, j);
      Integer& lost = m.losses_(i, j);
      if (small)
        count_duel((*small_rows)[i], (*small_columns)[j], won, lost);
      else
        count_duel(rows[i], columns[j], won, lost);
      if (rounds > 1) count_match(won, lost, total(m, i, j), rounds, budget);
      if (square) {
        m.wins_(j, i) = lost;
        m.losses_(j, i) = won;
      }
    }
    budget.forecast(since, as_double(j + 1), as_double(columns.size()));
  }
  for (auto* totals : {&m.row_totals_, &m.column_totals_}) {
    for (Integer& total : *totals) total = power(total, rounds);
  }
  return m;
}

void WinCounts::name(WinMatrix& m, const DiceSet& rows, const DiceSet& columns) {
  m.row_names_ = rows.names();
  m.column_names_ = columns.names();
}

double WinCounts::bytes(const WinMatrix& m) {
  const double words = as_double(words_in(std::ranges::max(m.row_totals_)) +
                                 words_in(std::ranges::max(m.column_totals_)));
  return algebra::bytes_of(2 * as_double(m.wins_.size()), words) +
         100 * as_double(m.rows() + m.columns());
}

bool WinCounts::wins_less(const WinMatrix& m, std::size_t a, std::size_t b, std::size_t c,
                          std::size_t d) {
  if (m.row_totals_[a] == m.row_totals_[c] && m.column_totals_[b] == m.column_totals_[d])
    return wins(m, a, b) < wins(m, c, d);
  return wins(m, a, b) * total(m, c, d) < wins(m, c, d) * total(m, a, b);
}

std::optional<std::size_t> winner_of(const WinMatrix& wins, std::size_t a, std::size_t b,
                                     Rule rule) {
  if (wins.beats(a, b, rule)) return a;
  if (wins.beats(b, a, rule)) return b;
  return {};
}

Duel WinMatrix::duel(std::size_t row, std::size_t column) const {
  check_cell(*this, row, column);
  const Integer total = WinCounts::total(*this, row, column);
  const Integer& wins = WinCounts::wins(*this, row, column);
  const Integer& losses = WinCounts::losses(*this, row, column);
  return {fraction(wins, total), fraction(total - wins - losses, total), fraction(losses, total)};
}

bool WinMatrix::beats(std::size_t row, std::size_t column, Rule rule) const {
  check_cell(*this, row, column);
  const Integer& wins = WinCounts::wins(*this, row, column);
  if (wins <= WinCounts::losses(*this, row, column)) return false;
  return rule == Rule::margin || 2 * wins > WinCounts::total(*this, row, column);
}

RationalMatrix WinMatrix::win() const {
  return map_duels(*this, [](const Integer& wins, auto&&...) { return wins; });
}

RationalMatrix WinMatrix::loss() const {
  return map_duels(*this,
                   [](const Integer&, const Integer& losses, const Integer&) { return losses; });
}

RationalMatrix WinMatrix::tie() const {
  return map_duels(*this, [](const Integer& wins, const Integer& losses, const Integer& total) {
    return Integer(total - wins - losses);
  });
}

RationalMatrix WinMatrix::payoff() const {
  return map_duels(*this, [](const Integer& wins, const Integer& losses, const Integer&) {
    return Integer(wins - losses);
  });
}

WinMatrix win_matrix(const DiceSet& set, const Match& match, const Control& control) {
  return win_matrix(set, set, match, control);
}

WinMatrix win_matrix(const DiceSet& rows, const DiceSet& columns, const Match& match,
                     const Control& control) {
  check_match(match);
  Budget budget(control);
  const auto sums = sums_of(rows, match.dice, budget);
  HeldMemory held(budget, algebra::bytes_of(sums));
  const auto others =
      &rows == &columns ? std::vector<Polynomial>{} : sums_of(columns, match.dice, budget);
  held.add(algebra::bytes_of(others));
  WinMatrix wins = WinCounts::build(sums, &rows == &columns ? sums : others, match.rounds, budget);
  WinCounts::name(wins, rows, columns);
  return wins;
}

Duel duel(const Expression& a, const Expression& b, const Match& match, const Control& control) {
  return win_matrix(DiceSet("", {{"a", a}}), DiceSet("", {{"b", b}}), match, control).duel(0, 0);
}

}  // namespace kybos
