#include "game/tableau.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "algebra/polynomial.hpp"

namespace kybos::game {
namespace {

std::size_t place_of(const std::vector<Index>& variables, Index variable) {
  return std::ranges::find(variables, variable) - variables.begin();
}

}  // namespace

Tableau::Tableau(const IntegerMatrix& a, Budget& budget)
    : budget_(budget),
      columns_(a.cols()),
      variables_(a.rows() + a.cols()),
      basic_(a.rows()),
      free_(a.cols()) {
  std::iota(free_.begin(), free_.end(), 0);
  std::iota(basic_.begin(), basic_.end(), columns_);
  for (Index i = 0; i < a.rows(); ++i) {
    entries_.emplace_back(a.row(i).begin(), a.row(i).end()).emplace_back(1);
  }
  entries_.emplace_back(columns_, Integer(-1)).emplace_back(0);
}

void Tableau::pivot(std::size_t r, std::size_t s) {
  const std::vector<Integer>& source = entries_[r];
  const Integer pivot = source[s];
  const double words = as_double(words_in(pivot));
  const double cells = as_double(entries_.size() * source.size());
  budget_.reserve(algebra::bytes_of(cells, words));
  budget_.spend(cells * 4 * algebra::product_steps(words, words));
  for (auto& row : entries_) {
    if (&row == &source) continue;
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (j == s) continue;
      row[j] *= pivot;
      mpz_submul(row[j].get_mpz_t(), row[s].get_mpz_t(), source[j].get_mpz_t());
      mpz_divexact(row[j].get_mpz_t(), row[j].get_mpz_t(), determinant_.get_mpz_t());
    }
    row[s] = -row[s];
  }
  entries_[r][s] = std::exchange(determinant_, abs(pivot));
  std::swap(basic_[r], free_[s]);
  if (pivot > 0) return;
  for (auto& row : entries_) {
    for (Integer& entry : row) entry = -entry;
  }
}

bool Tableau::enter(const Basis& basis) {
  for (const Index column : basis.columns) {
    const std::size_t s = place_of(free_, column);
    const auto r = std::ranges::find_if(
        basis.rows, [&](Index i) { return basic_[i] >= columns_ && entries_[i][s] != 0; });
    if (r == basis.rows.end()) return false;
    pivot(*r, s);
  }
  return std::all_of(entries_.begin(), entries_.end() - 1,
                     [](const auto& row) { return row.back() >= 0; });
}

std::size_t Tableau::leaving_row(std::size_t s) const {
  std::size_t r = basic_.size();
  for (std::size_t i = 0; i < basic_.size(); ++i) {
    if (entries_[i][s] <= 0) continue;
    const int order = r == basic_.size() ? -1
                                         : cmp(entries_[i].back() * entries_[r][s],
                                               entries_[r].back() * entries_[i][s]);
    if (order < 0 || (order == 0 && basic_[i] < basic_[r])) r = i;
  }
  return r;  // There always is one, since the program is bounded.
}

// The steepest column as a rule, and Bland's choice after a pivot that gained nothing, which rules
// out cycling.
void Tableau::maximize() {
  for (bool stalled = false;;) {
    std::size_t s = free_.size();
    for (std::size_t j = 0; j < free_.size(); ++j) {
      if (objective()[j] >= 0) continue;
      if (s == free_.size() || (stalled ? free_[j] < free_[s] : objective()[j] < objective()[s]))
        s = j;
    }
    if (s == free_.size()) return;
    const std::size_t r = leaving_row(s);
    stalled = entries_[r].back() == 0;
    pivot(r, s);
  }
}

Basis Tableau::basis() const {
  Basis basis;
  for (const Index variable : basic_) {
    if (variable < columns_) basis.columns.push_back(variable);
  }
  for (const Index variable : free_) {
    if (variable >= columns_) basis.rows.push_back(variable - columns_);
  }
  return basis;
}

void Tableau::erase_column(std::size_t s) {
  for (auto& row : entries_) row.erase(row.begin() + Index(s));
  free_.erase(free_.begin() + Index(s));
}

// Makes the sum of the marked variables the objective.
void Tableau::aim_at(const std::vector<bool>& variables) {
  for (std::size_t j = 0; j <= free_.size(); ++j) {
    objective()[j] = j < free_.size() && variables[free_[j]] ? Integer(-determinant_) : Integer();
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (variables[basic_[i]]) objective()[j] += entries_[i][j];
    }
  }
}

void Tableau::fix_at_zero(Index variable) {
  if (const std::size_t r = place_of(basic_, variable); r < basic_.size()) {
    const auto& row = entries_[r];
    const auto entry =
        std::find_if(row.begin(), row.end() - 1, [](const Integer& number) { return number != 0; });
    if (entry != row.end() - 1) pivot(r, entry - row.begin());
  }
  if (const std::size_t s = place_of(free_, variable); s < free_.size()) erase_column(s);
}

// Complementary slackness gives some equalities at once. The others are the variables that no
// further pivoting can make positive.
void Tableau::restrict_to_optimal_face() {
  for (std::size_t s = free_.size(); s-- > 0;) {
    if (objective()[s] > 0) erase_column(s);
  }
  std::vector<bool> always_zero(variables_, true);
  do {
    for (std::size_t i = 0; i < basic_.size(); ++i) {
      if (entries_[i].back() > 0) always_zero[basic_[i]] = false;
    }
    aim_at(always_zero);
    maximize();
  } while (objective().back() > 0);
  for (std::size_t variable = 0; variable < variables_; ++variable) {
    if (always_zero[variable]) fix_at_zero(Index(variable));
  }
}

Basis optimal_basis(const IntegerMatrix& a, const Basis& hint, Budget& budget) {
  std::optional<Tableau> tableau(std::in_place, a, budget);
  if (!tableau->enter(hint)) tableau.emplace(a, budget);
  tableau->maximize();
  return tableau->basis();
}

}  // namespace kybos::game
