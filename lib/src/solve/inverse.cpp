// Chooses between elimination and iteration for a component.

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "solve/equations.hpp"

namespace kybos::solving {
namespace {

using Matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

// Eigen's ordering adds up the numbers of a state's neighbours, unless it has over 10 sqrt(n).
template <typename Sparse>
void check_sums_of_neighbours(const Sparse& matrix) {
  std::vector<double> neighbours(static_cast<std::size_t>(matrix.cols()));
  for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
    for (typename Sparse::InnerIterator entry(matrix, column); entry; ++entry) {
      ++neighbours[static_cast<std::size_t>(column)];
      ++neighbours[static_cast<std::size_t>(entry.index())];
    }
  }
  const double states = as_double(neighbours.size());
  const double most = as_double(std::numeric_limits<Eigen::Index>::max());
  for (const double count : neighbours) {
    if (std::min(count, 10 * std::sqrt(states)) * states >= most)
      refuse("this game has too many linked states for a 32-bit machine, such as a browser.");
  }
}

constexpr double trial_share = 1e-9;

// I - Q.
Matrix matrix_of(const Equations& equations) {
  const auto size = static_cast<int>(equations.size());
  Matrix matrix(size, size);
  matrix.reserve(size + std::ssize(equations.targets));
  std::vector<std::pair<int, double>> row;
  for (int from = 0; from < size; ++from) {
    row.assign(1, {from, equations.leaving[from]});
    for (std::size_t i = equations.starts[from]; i < equations.starts[from + 1]; ++i) {
      row[0].second += equations.chances[i];
      row.emplace_back(equations.targets[i], -equations.chances[i]);
    }
    std::ranges::sort(row);
    matrix.startVec(from);
    for (auto entry = row.begin(); entry != row.end();) {
      const int to = entry->first;
      double& sum = matrix.insertBack(from, to);
      for (; entry != row.end() && entry->first == to; ++entry) sum += entry->second;
    }
  }
  matrix.finalize();
  return matrix;
}

double bytes_of_matrix(const Equations& equations) {
  return 12 * as_double(equations.size() + equations.targets.size());
}

// In the same order on every machine, which Eigen's vectors would not keep to.
double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

// BiCGSTAB (van der Vorst, 1992), with a Gauss-Seidel sweep each way as its preconditioner. Eigen's
// own cannot be stopped or charged as it goes.
class Inverse::Iteration {
 public:
  Iteration(const Equations& equations, Budget& budget)
      : budget_(budget),
        held_(budget, bytes_of_matrix(equations) + 88 * as_double(equations.size())),
        matrix_(matrix_of(equations)),
        diagonal_(matrix_.diagonal()) {}

  [[nodiscard]] double steps_for_round() const {
    return 25 * as_double(matrix_.rows()) + 6 * as_double(matrix_.nonZeros());
  }

  // Returns the share of b that is left as a residual.
  double solve(std::span<double> values, Direction direction, double share, double most_rounds) {
    return direction == Direction::backward ? run(matrix_, values, share, most_rounds)
                                            : run(matrix_.transpose(), values, share, most_rounds);
  }

 private:
  template <typename Sparse>
  double run(const Sparse& matrix, std::span<double> values, double share, double most_rounds) {
    const auto precondition = [&](const Vector& from, Vector& to) {
      to = from;
      matrix.template triangularView<Eigen::Lower>().solveInPlace(to);
      to.array() *= diagonal_.array();
      matrix.template triangularView<Eigen::Upper>().solveInPlace(to);
    };
    Eigen::Map<Vector> x(values.data(), std::ssize(values));
    const double scale = x.cwiseAbs().maxCoeff();
    if (scale == 0) return 0;
    Vector residual = x / scale;
    x.setZero();
    const double start = dot(residual, residual);
    // The usual choice, b itself, is often a single state, and the method then breaks down.
    const Vector shadow = Vector::NullaryExpr(x.size(), [](Eigen::Index i) {
      return 0.5 + as_double(static_cast<std::uint32_t>(i * 2654435761U)) * 0x1p-32;
    });
    Vector search = residual;
    Vector step;
    Vector image;
    Vector other_image;
    double rho = dot(shadow, residual);
    double left = 1;
    for (double round = 0; round < most_rounds && left > share; ++round) {
      budget_.spend(steps_for_round());
      precondition(search, step);
      image.noalias() = matrix * step;
      const double alpha = rho / dot(shadow, image);
      if (!std::isfinite(alpha)) break;
      x += alpha * step;
      residual -= alpha * image;
      precondition(residual, step);
      other_image.noalias() = matrix * step;
      const double length = dot(other_image, other_image);
      const double omega = length > 0 ? dot(other_image, residual) / length : 0;
      x += omega * step;
      residual -= omega * other_image;
      left = std::sqrt(dot(residual, residual) / start);
      const double earlier_rho = std::exchange(rho, dot(shadow, residual));
      search = residual + rho / earlier_rho * alpha / omega * (search - omega * image);
    }
    x *= scale;
    return left;
  }

  Budget& budget_;
  HeldMemory held_;
  Matrix matrix_;
  Vector diagonal_;
};

Inverse::Inverse(Budget& budget) : budget_(budget), held_(budget) {}
Inverse::~Inverse() = default;

bool Inverse::plan(std::span<const std::uint32_t> order, Cost most) {
  if (elimination_.plan(equations_, order, most, budget_)) return true;
  elimination_ = {};
  return false;
}

void Inverse::eliminate() {
  budget_.expect(elimination_.cost().steps);
  held_.add(elimination_.cost().bytes);
  elimination_.eliminate(equations_, budget_);
}

// The share of a residual that so many rounds leave, if that is more than a billionth.
double Inverse::try_iteration(double rounds) {
  std::vector<double> ones(equations_.size(), 1);
  return Iteration(equations_, budget_).solve(ones, Direction::backward, trial_share, rounds);
}

std::vector<std::uint32_t> Inverse::sparse_order() {
  budget_.spend(Cost{20 * bytes_of_matrix(equations_), 9 * bytes_of_matrix(equations_)});
  // Eigen cannot grow a matrix whose indices are wider than its own, which may have 32 bits.
  using Ordering = Eigen::AMDOrdering<Eigen::Index>;
  const Eigen::SparseMatrix<double, Eigen::ColMajor, Eigen::Index> matrix(matrix_of(equations_));
  check_sums_of_neighbours(matrix);
  Ordering::PermutationType order;
  Ordering()(matrix, order);
  return {order.indices().begin(), order.indices().end()};
}

void Inverse::set_up(double uses) {
  constexpr std::size_t few_states = 2000;
  constexpr double trial_rounds = 12;
  constexpr double few_rounds = 100;
  iteration_.reset();
  held_.set(bytes_of_matrix(equations_));
  const double states = as_double(equations_.size());
  const double transitions = states + as_double(equations_.targets.size());
  if (plan({}, {250 * transitions, budget_.free_bytes()})) return eliminate();

  // How many rounds 20 digits would take. A slow start says little, so the guess has a cap.
  double rounds = few_rounds;
  if (states > few_states) {
    const double left = try_iteration(trial_rounds);
    rounds = trial_rounds * std::log(1e-20) / std::log(left < 0.9 ? left + 1e-99 : 0.9);
    rounds = std::min(rounds, 4 * std::sqrt(states));
  }
  const double steps_for_round = 19 * states + 6 * transitions;
  if ((states <= few_states || uses * rounds > few_rounds) &&
      plan(sparse_order(), {uses * rounds * steps_for_round, budget_.free_bytes()})) {
    // Where a game drifts one way, iteration starts slowly and then ends at once.
    const double rounds_to_spare = elimination_.cost().steps / steps_for_round / uses / 3;
    if (rounds_to_spare < 2 * trial_rounds ||
        !(try_iteration(std::min(rounds_to_spare, few_rounds)) <= trial_share))
      return eliminate();
    elimination_ = {};
  } else {
    budget_.expect(rounds * steps_for_round / 8);
  }
  iteration_ = std::make_unique<Iteration>(equations_, budget_);
}

void Inverse::set_up_again(double uses) {
  if (!iterates()) return set_up(uses);
  iteration_.reset();
  budget_.spend(bytes_of_matrix(equations_));
  iteration_ = std::make_unique<Iteration>(equations_, budget_);
}

void Inverse::solve(std::span<double> values, Direction direction, double share) {
  if (iteration_) {
    const std::vector<double> given(values.begin(), values.end());
    const double most_rounds = 200 + 4 * std::sqrt(as_double(values.size()));
    if (iteration_->solve(values, direction, share, most_rounds) < std::sqrt(share)) return;
    std::ranges::copy(given, values.begin());
    iteration_.reset();
    plan(sparse_order(), {HUGE_VAL, HUGE_VAL});
    eliminate();
  }
  elimination_.solve(values, direction, budget_);
}

}  // namespace kybos::solving
