// Counts the ways in which each die beats each other.
//
// A duel is one merge pass over the two dice's sorted values. Where the weights are small it runs
// in machine words, and otherwise in big integers. The matrix keeps the counts, and makes fractions
// only when they are asked for.

#include "kybos/win_matrix.hpp"

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "contest/win_counts.hpp"
#include "program/expression.hpp"
#include "values/tail.hpp"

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

// Whether the bounds say if the first die wins.
bool settles(const Duel& chances, const Bounded& edge, Rule rule) {
  if (edge.high() <= 0) return true;
  if (rule == Rule::margin) return edge.low() > 0;
  return 2 * (chances.win - chances.error) > 1 || 2 * (chances.win + chances.error) <= 1;
}

[[noreturn]] void refuse_undecided(const std::string& a, const std::string& b) {
  refuse("whether {} beats {} is undecided: {}", a, b, why_undecided());
}

void check_exact(const RationalMatrix& errors) {
  if (std::all_of(errors.data(), errors.data() + errors.size(),
                  [](const Rational& error) { return error == 0; }))
    return;
  refuse(
      "a die has no longest length or was computed in floating point, so these chances have no "
      "exact values. Each duel of the matrix has its own with their error, and {} rules out "
      "floating point.",
      mention("arithmetic", "exact"));
}

template <typename Function>
RationalMatrix map_duels(const WinMatrix& matrix, const RationalMatrix& errors, Function count) {
  check_exact(errors);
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

// Those of the duels, and of their edges. Between like dice there is surely no edge.
std::pair<RationalMatrix, RationalMatrix> errors_of(const Sums& rows, const Sums& columns,
                                                    const Match& match, Budget& budget) {
  RationalMatrix errors(rows.dice.size(), columns.dice.size());
  RationalMatrix edge_errors = errors;
  for (Eigen::Index i = 0; const Unlisted& a : rows.unlisted) {
    for (Eigen::Index j = 0; const Unlisted& b : columns.unlisted) {
      budget.spend(2000);
      errors(i, j) = error_between(a, b, match);
      if (errors(i, j) != 0 && !are_alike(a.die.roll(), b.die.roll()))
        edge_errors(i, j) = 2 * errors(i, j);
      ++j;
    }
    ++i;
  }
  return {std::move(errors), std::move(edge_errors)};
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

WinMatrix WinCounts::build(const Sums& row_sums, const Sums& column_sums, const Match& match,
                           Budget& budget) {
  const Rolls& rows = row_sums.dice;
  const Rolls& columns = column_sums.dice;
  const Value rounds = match.rounds;
  const bool square = &rows == &columns;
  const auto small_rows = small_dice(rows);
  const auto small_columns = small_dice(columns);
  const bool small = small_rows && small_columns;
  const double steps = steps_per_duel(rows, columns, rounds, small, budget);
  WinMatrix m;
  for (const Unlisted& each : row_sums.unlisted) m.row_names_.push_back(each.die.name());
  for (const Unlisted& each : column_sums.unlisted) m.column_names_.push_back(each.die.name());
  if (!row_sums.are_whole() || !column_sums.are_whole())
    std::tie(m.errors_, m.edge_errors_) = errors_of(row_sums, column_sums, match, budget);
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

bool surely_beats(const WinMatrix& wins, std::size_t a, std::size_t b, Rule rule) {
  return wins.is_decided(a, b, rule) && wins.beats(a, b, rule);
}

bool is_decided(const WinMatrix& wins, Rule rule) {
  for (std::size_t a = 0; a < wins.rows() && !WinCounts::is_exact(wins); ++a) {
    for (std::size_t b = 0; b < wins.columns(); ++b) {
      if (!wins.is_decided(a, b, rule)) return false;
    }
  }
  return true;
}

Winner winner_of(const WinMatrix& wins, std::size_t a, std::size_t b, Rule rule) {
  if (surely_beats(wins, a, b, rule)) return {a, true};
  if (surely_beats(wins, b, a, rule)) return {b, true};
  return {std::nullopt, wins.is_decided(a, b, rule) && wins.is_decided(b, a, rule)};
}

bool Duel::won(Rule rule) const {
  const Bounded edge{win - loss, 2 * error};
  if (!settles(*this, edge, rule)) refuse_undecided("the first die", "the second");
  return win > (rule == Rule::margin ? loss : Rational(1, 2));
}

Duel WinMatrix::duel(std::size_t row, std::size_t column) const {
  check_cell(*this, row, column);
  const Integer total = WinCounts::total(*this, row, column);
  const Integer& wins = WinCounts::wins(*this, row, column);
  const Integer& losses = WinCounts::losses(*this, row, column);
  return {fraction(wins, total), fraction(total - wins - losses, total), fraction(losses, total),
          WinCounts::error(*this, row, column)};
}

Bounded WinMatrix::edge(std::size_t row, std::size_t column) const {
  check_cell(*this, row, column);
  const Rational value =
      fraction(WinCounts::wins(*this, row, column) - WinCounts::losses(*this, row, column),
               WinCounts::total(*this, row, column));
  if (WinCounts::is_exact(*this)) return {value};
  return {value, edge_errors_(Eigen::Index(row), Eigen::Index(column))};
}

bool WinMatrix::is_decided(std::size_t row, std::size_t column, Rule rule) const {
  check_cell(*this, row, column);
  return WinCounts::is_exact(*this) || settles(duel(row, column), edge(row, column), rule);
}

bool WinMatrix::beats(std::size_t row, std::size_t column, Rule rule) const {
  if (!is_decided(row, column, rule))
    refuse_undecided(quote(row_names_[row]), quote(column_names_[column]));
  const Integer& wins = WinCounts::wins(*this, row, column);
  if (wins <= WinCounts::losses(*this, row, column)) return false;
  return rule == Rule::margin || 2 * wins > WinCounts::total(*this, row, column);
}

RationalMatrix WinMatrix::win() const {
  return map_duels(*this, errors_, [](const Integer& wins, auto&&...) { return wins; });
}

RationalMatrix WinMatrix::loss() const {
  return map_duels(*this, errors_,
                   [](const Integer&, const Integer& losses, const Integer&) { return losses; });
}

RationalMatrix WinMatrix::tie() const {
  return map_duels(*this, errors_,
                   [](const Integer& wins, const Integer& losses, const Integer& total) {
                     return Integer(total - wins - losses);
                   });
}

RationalMatrix WinMatrix::payoff() const {
  return map_duels(*this, edge_errors_,
                   [](const Integer& wins, const Integer& losses, const Integer&) {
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
  const Value denominator = program::common_denominator(rows.denominator(), columns.denominator());
  const Sums sums = sums_of(rows, match.dice, denominator, budget);
  HeldMemory held(budget, algebra::bytes_of(sums.dice));
  const Sums others =
      &rows == &columns ? Sums{} : sums_of(columns, match.dice, denominator, budget);
  held.add(algebra::bytes_of(others.dice));
  return WinCounts::build(sums, &rows == &columns ? sums : others, match, budget);
}

Duel duel(const Expression& a, const Expression& b, const Match& match, const Control& control) {
  return win_matrix(DiceSet("", {{"a", a}}), DiceSet("", {{"b", b}}), match, control).duel(0, 0);
}

}  // namespace kybos
