#include "kybos/game.hpp"

#include <bit>
#include <numeric>
#include <random>
#include <set>

#include "design/dice_space.hpp"
#include "kybos/catalog.hpp"
#include "kybos/win_matrix.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

// Gauss-Jordan elimination. Empty if there is no single solution.
std::vector<Rational> solved(std::vector<std::vector<Rational>> rows) {
  for (std::size_t c = 0; c < rows.size(); ++c) {
    const auto pivot = std::find_if(rows.begin() + long(c), rows.end(),
                                    [&](const auto& row) { return row[c] != 0; });
    if (pivot == rows.end()) return {};
    std::swap(rows[c], *pivot);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const Rational factor = r == c ? 0 : Rational(rows[r][c] / rows[c][c]);
      for (std::size_t k = 0; k <= rows.size(); ++k) rows[r][k] -= factor * rows[c][k];
    }
  }
  std::vector<Rational> solution;
  for (std::size_t r = 0; r < rows.size(); ++r) solution.emplace_back(rows[r].back() / rows[r][r]);
  return solution;
}

// The row player's best vertices, from every choice of tight constraints on (strategy, value).
std::pair<Rational, std::vector<Strategy>> brute_game(const RationalMatrix& a) {
  const auto m = a.rows();
  std::vector<std::vector<Rational>> constraints(m + a.cols(), std::vector<Rational>(m + 2));
  for (Eigen::Index i = 0; i < m; ++i) constraints[i][i] = 1;
  for (Eigen::Index j = 0; j < a.cols(); ++j) {
    std::copy(a.col(j).begin(), a.col(j).end(), constraints[m + j].begin());
    constraints[m + j][m] = -1;
  }
  std::map<Rational, std::set<Strategy>> vertices;
  for (unsigned tight = 0; tight < 1U << constraints.size(); ++tight) {
    if (std::popcount(tight) != m) continue;
    std::vector<std::vector<Rational>> rows(1, std::vector<Rational>(m + 2, 1));
    rows[0][m] = 0;
    for (std::size_t k = 0; k < constraints.size(); ++k) {
      if (((tight >> k) & 1U) != 0) rows.push_back(constraints[k]);
    }
    const auto point = solved(rows);
    const auto holds = [&](const auto& constraint) {
      return std::inner_product(point.begin(), point.end(), constraint.begin(), Rational()) >= 0;
    };
    if (!point.empty() && std::ranges::all_of(constraints, holds))
      vertices[point.back()].emplace(point.begin(), point.end() - 1);
  }
  return {vertices.rbegin()->first,
          {vertices.rbegin()->second.begin(), vertices.rbegin()->second.end()}};
}

RationalMatrix sum_21_game() {
  const Control control;
  Budget budget(control);
  const auto dice = design::DiceSpace({6, 6, 21}, budget).all();
  return win_matrix(design::set_of("21", design::letter_names(dice.size()), dice)).payoff();
}

}  // namespace

TEST_CASE("Efron's game has value 0 and a segment of optimal strategies", "[game]") {
  const Solution game = solve(win_matrix(catalog("efron")).payoff());
  const std::vector<Strategy> ends{{0, Rational(1, 2), 0, Rational(1, 2)},
                                   {Rational(3, 7), Rational(1, 7), Rational(3, 7), 0}};
  CHECK((game.value == 0 && game.complete && game.row == ends && game.column == ends));
}

TEST_CASE("random games agree with brute force", "[game]") {
  std::mt19937 random(4);
  int degenerate = 0;
  for (int run = 0; run < 400; ++run) {
    RationalMatrix a(1 + random() % 5, 1 + random() % 5);
    for (Rational& entry : a.reshaped()) {
      entry = fraction(long(random() % (run % 4 == 0 ? 19 : 3)) - 1,
                       run % 5 == 0 ? 1 + random() % 3 : 1);
      // Differences that no double can see force the exact pivots.
      if (run % 4 == 1) entry += fraction(random() % 3, Integer(1) << 80U);
    }
    INFO(a.unaryExpr([](const Rational& entry) { return to_double(entry); }));
    const Solution game = solve(a);
    const auto [value, rows] = brute_game(a);
    REQUIRE(game.value == value);
    REQUIRE(game.row == rows);
    REQUIRE(game.column == brute_game(-a.transpose()).second);
    degenerate += rows.size() > 1 ? 1 : 0;
  }
  CHECK(degenerate > 50);
}

TEST_CASE("the 32 dice with sum 21 have 2,693 extreme strategies", "[game]") {
  const Solution game = solve(sum_21_game());
  CHECK((game.row.size() == 2693 && game.complete));
}

TEST_CASE("a list that the budget ends says so, and is still optimal", "[game]") {
  const RationalMatrix payoff = sum_21_game();
  const Solution game = solve(payoff, {.limits = {.work = 3e7}});
  REQUIRE((!game.complete && !game.row.empty() && game.row.size() < 2693));
  for (const Strategy& strategy : game.row)
    REQUIRE(std::ranges::min(payoffs(payoff, strategy)) == 0);
}

}  // namespace kybos::test
