#include <set>
#include <tuple>

#include "algebra/factoring.hpp"
#include "algebra/linear.hpp"
#include "algebra/polynomial.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("every way of multiplying agrees with long multiplication", "[algebra]") {
  // Even weights go by their edges, long uneven ones through FLINT, and distant values by a table.
  for (const auto& [terms, spread, uneven] :
       {std::tuple{6, 1, 0}, {9, 1, 5}, {400, 1, 7}, {400, 3, 7}, {20, 1000, 3}}) {
    algebra::Polynomial a;
    algebra::Polynomial b;
    for (int i = 0; i < terms; ++i) {
      a.push_back({Value{i} * spread - 7, 1 + i * i * uneven % 101});
      b.push_back({Value{i} * (spread == 1000 ? i : spread), 1 + i * uneven % 89});
    }
    std::map<Value, Integer> sums;
    for (const Outcome& x : a) {
      for (const Outcome& y : b) sums[x.value + y.value] += x.weight * y.weight;
    }
    algebra::Polynomial expected;
    for (const auto& [value, weight] : sums) expected.push_back({value, weight});
    const Control control;
    Budget budget(control);
    CHECK(algebra::multiply(a, b, budget) == expected);
  }
}

TEST_CASE("a linear system is solved exactly, unless it is singular", "[algebra]") {
  using Rows = std::vector<std::vector<Integer>>;
  const auto solved = [](const Rows& rows) {
    return algebra::solve_linear([&](std::size_t i, std::size_t j) { return rows[i][j]; }, {1, 2});
  };
  // By Cramer's rule, with a determinant of -5.
  const auto x = solved({{1, 3}, {2, 1}});
  REQUIRE(x);
  CHECK(x->denominator > 0);
  CHECK(fraction(x->numerators[0], x->denominator) == 1);
  CHECK(x->numerators[1] == 0);
  CHECK_FALSE(solved({{1, 2}, {2, 4}}));
}

TEST_CASE("a d6 has the three factors from which Sicherman's dice are made", "[algebra]") {
  const algebra::Factorization found = algebra::factorize({2, 2, 2, 2, 2, 2});
  CHECK(found.content == 2);
  std::set<algebra::Coefficients> factors;
  for (const algebra::Factor& factor : found.factors) factors.insert(factor.coefficients);
  CHECK(factors == std::set<algebra::Coefficients>{{1, 1}, {1, 1, 1}, {1, -1, 1}});
  CHECK(algebra::cyclotomic(6) == algebra::Coefficients{1, -1, 1});
  // The faces 1, 3, 4, 5, 6 and 8, each lowered by one.
  CHECK(algebra::product_of({{{1, 1}, 2}, {{1, 1, 1}, 2}, {{1, -1, 1}, 2}}, {1, 1, 2}) ==
        algebra::Coefficients{1, 0, 1, 1, 1, 1, 0, 1});
}

}  // namespace kybos::test
