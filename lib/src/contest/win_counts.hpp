#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "contest/sums.hpp"
#include "kybos/tournament.hpp"
#include "kybos/win_matrix.hpp"

namespace kybos {

// Fails unless the numbers of dice and of rounds are at least 1.
void check_match(const Match& match);
// "the sum of 2 dice each, in a match of 10 rounds".
std::string describe(const Match& match);

// Estimates for the sums of `count` rolls of each die: the machine words in their largest weight,
// and about the least work that their win matrix takes.
double words_of_sums(const std::vector<algebra::Polynomial>& dice, Value count);
double least_duel_steps(const std::vector<algebra::Polynomial>& dice, Value count);

// Builds win matrices, and reads their counts without reducing them to fractions.
struct WinCounts {
  // If `row_sums` and `column_sums` are the same object, each pair is played once.
  static WinMatrix build(const Sums& row_sums, const Sums& column_sums, const Match& match,
                         Budget& budget);

  // The memory that a matrix takes.
  static double bytes(const WinMatrix& m);
  // All that a matrix holds, for making a copy in another process.
  static WinMatrix blank() { return {}; }
  static auto fields(auto& m) {
    return std::tie(m.wins_, m.losses_, m.row_totals_, m.column_totals_, m.row_names_,
                    m.column_names_, m.errors_, m.edge_errors_);
  }

  static const Integer& wins(const WinMatrix& m, std::size_t row, std::size_t column) {
    return m.wins_(Eigen::Index(row), Eigen::Index(column));
  }
  static const Integer& losses(const WinMatrix& m, std::size_t row, std::size_t column) {
    return m.losses_(Eigen::Index(row), Eigen::Index(column));
  }
  static Integer total(const WinMatrix& m, std::size_t row, std::size_t column) {
    return m.row_totals_[row] * m.column_totals_[column];
  }
  static bool is_exact(const WinMatrix& m) { return m.errors_.size() == 0; }
  static Rational error(const WinMatrix& m, std::size_t row, std::size_t column) {
    return is_exact(m) ? 0 : m.errors_(Eigen::Index(row), Eigen::Index(column));
  }
  // Whether row a wins less often against column b than row c against column d.
  static bool wins_less(const WinMatrix& m, std::size_t a, std::size_t b, std::size_t c,
                        std::size_t d);
};

// As WinMatrix::beats, but false for a pair that is undecided.
bool surely_beats(const WinMatrix& wins, std::size_t a, std::size_t b, Rule rule);
// Whether every pair is decided.
bool is_decided(const WinMatrix& wins, Rule rule);

// Which of two dice of one set beats the other.
struct Winner {
  std::optional<std::size_t> die;  // Empty if neither does, or if that is not decided
  bool is_decided;
};
Winner winner_of(const WinMatrix& wins, std::size_t a, std::size_t b, Rule rule);

// The chance of winning less that of losing.
inline Rational edge_of(const Duel& chances) { return chances.win - chances.loss; }
// The dice of a set that no other beats.
std::vector<std::size_t> unbeaten_dice(const WinMatrix& wins);

// The links of a cycle, each with its winner first.
std::vector<std::pair<std::size_t, std::size_t>> links_of(const Cycle& cycle);
// Whether every link of the cycle runs the other way in this matrix.
bool reverses(const Cycle& cycle, const WinMatrix& wins, Rule rule);

}  // namespace kybos
