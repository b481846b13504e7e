// Finds the dice that a total's polynomial can be divided into.
//
// A die is a product of some of the polynomial's irreducible factors, such that neither it nor the
// product of the others has a negative coefficient. The search gives each factor to the die or to
// the rest in turn, and abandons a branch at the first coefficient that is out of bounds.

#include "design/factors.hpp"

#include <algorithm>
#include <numeric>

#include "base/arithmetic.hpp"
#include "design/tree_size.hpp"

namespace kybos::design {
namespace {

void add_factor(std::vector<Factor>& factors, algebra::Coefficients coefficients,
                std::size_t count) {
  const auto known = std::ranges::find(factors, coefficients, &Factor::coefficients);
  if (known != factors.end())
    known->count += count;
  else
    factors.push_back({std::move(coefficients), count});
}

// Coefficients modulo 2^64. Those of a real die are small, so a large one rules a deal out.
using Series = std::vector<std::uint64_t>;
using Terms = std::vector<std::pair<std::size_t, std::uint64_t>>;

// Each power of a factor, from the 0th.
std::vector<Terms> powers_of(const Factor& factor, Budget& budget) {
  const double degree = as_double(factor.coefficients.size() * factor.count);
  budget.reserve(degree * as_double(factor.count) * 16);
  budget.spend(degree * degree);
  std::vector<Terms> powers{{{0, 1}}};
  while (powers.size() <= factor.count) {
    Series product(powers.size() * factor.coefficients.size());
    for (std::size_t i = 0; i < factor.coefficients.size(); ++i) {
      const std::uint64_t coefficient = to_count(factor.coefficients[i]);
      for (const auto& [degree_of, weight] : powers.back())
        product[i + degree_of] += coefficient * weight;
    }
    Terms& terms = powers.emplace_back();
    for (std::size_t i = 0; i < product.size(); ++i) {
      if (product[i] != 0) terms.emplace_back(i, product[i]);
    }
  }
  return powers;
}

// A chain of partial products whose coefficients are worked out only when they are asked for. Most
// deals fail within the first few.
class LazyProduct {
 public:
  explicit LazyProduct(std::size_t factors) : links_(factors) {}

  void set(std::size_t depth, const Terms& factor) {
    links_[depth].factor = &factor;
    links_[depth].known.clear();
  }

  std::uint64_t coefficient(std::size_t depth, std::size_t k) {
    Link& link = links_[depth];
    while (link.known.size() <= k) {
      const std::size_t next = link.known.size();
      if (depth > 0) coefficient(depth - 1, next);
      std::uint64_t sum = 0;
      for (const auto& [degree, weight] : *link.factor) {
        if (degree > next) break;
        sum += weight *
               (depth > 0 ? links_[depth - 1].known[next - degree] : std::uint64_t{degree == next});
        ++steps;
      }
      link.known.push_back(sum);
    }
    return link.known[k];
  }

  std::uint64_t steps = 0;

 private:
  struct Link {
    const Terms* factor = nullptr;
    Series known;
  };
  std::vector<Link> links_;
};

// Deals each factor's copies between one die and the rest. Factors that decide the number of sides
// come first. The others follow by their first term after the constant: once all that start below
// x^k are dealt, the coefficients below k are final, and a bad one ends the whole branch.
class Dealer {
 public:
  Dealer(const std::vector<Factor>& factors, Value sides, Budget& budget)
      : factors_(factors),
        sides_(sides),
        budget_(budget),
        die_(factors.size()),
        rest_(factors.size()),
        exponents_(factors.size()) {
    Integer total = 1;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const auto& coefficients = factors[i].coefficients;
      const Integer at_one = std::accumulate(coefficients.begin(), coefficients.end(), Integer());
      const auto first = std::find_if(coefficients.begin() + 1, coefficients.end(),
                                      [](const Integer& c) { return c != 0; });
      order_.push_back({at_one == 1 ? std::size_t(first - coefficients.begin()) : 0, i,
                        to_value(at_one), powers_of(factors[i], budget)});
      total *= power(at_one, factors[i].count);
      degree_ += (coefficients.size() - 1) * factors[i].count;
    }
    std::ranges::stable_sort(order_, {}, &Turn::starts);
    total /= gmp_operand(sides);
    most_in_rest_ = fits_count(total) ? to_count(total) : highest_count;
  }

  std::vector<Candidate> deal_all() {
    if (order_.empty()) return {{{}, {0}}};
    foresee();
    deal(0, {sides_, 0});
    return std::move(found_);
  }

 private:
  static constexpr double steps_per_try = 25;

  struct Turn {
    std::size_t starts;
    std::size_t factor;
    Value at_one;
    std::vector<Terms> powers;
  };

  // How far a deal has come.
  struct Dealt {
    Value sides_left;
    std::size_t checked;  // The coefficients that are final, and good
  };

  void give(std::size_t depth, std::size_t copies) {
    const Turn& turn = order_[depth];
    exponents_[turn.factor] = copies;
    die_.set(depth, turn.powers[copies]);
    rest_.set(depth, turn.powers[turn.powers.size() - 1 - copies]);
  }

  // Gives the die each number of copies of a factor, and calls `go_on` for those that can work.
  template <typename GoOn>
  void try_copies(std::size_t depth, Dealt dealt, GoOn go_on) {
    const Turn& turn = order_[depth];
    const std::size_t settled = depth + 1 == order_.size() ? degree_ + 1 : order_[depth + 1].starts;
    Value sides_left = dealt.sides_left;
    for (std::size_t copies = 0; copies < turn.powers.size(); ++copies) {
      budget_.spend(steps_per_try +
                    2 * as_double(std::exchange(die_.steps, 0) + std::exchange(rest_.steps, 0)));
      give(depth, copies);
      std::size_t k = dealt.checked;
      const bool sized = settled == 0 || sides_left == 1;
      while (sized && k < settled && die_.coefficient(depth, k) <= std::uint64_t(sides_) &&
             rest_.coefficient(depth, k) <= most_in_rest_)
        ++k;
      if (sized && k >= settled) go_on(copies, Dealt{sides_left, k});
      if (sides_left % turn.at_one != 0) break;
      sides_left /= turn.at_one;
    }
  }

  void deal(std::size_t depth, Dealt dealt) {
    if (depth == order_.size()) return keep();
    try_copies(depth, dealt, [&](std::size_t /*copies*/, Dealt next) { deal(depth + 1, next); });
  }

  // Samples the tree that deal() would walk.
  void foresee() {
    struct Node {
      std::vector<std::size_t> copies;
      Dealt dealt;
    };
    const auto expand = [&](const Node& node, std::vector<Node>& children) {
      const std::size_t depth = node.copies.size();
      if (depth == order_.size()) return 0.0;
      for (std::size_t before = 0; before < depth; ++before) give(before, node.copies[before]);
      try_copies(depth, node.dealt, [&](std::size_t copies, Dealt next) {
        children.emplace_back(Node{node.copies, next}).copies.push_back(copies);
      });
      return 4 * steps_per_try * as_double(order_[depth].powers.size());
    };
    double most_steps = steps_per_try;
    for (const Turn& turn : order_) most_steps *= as_double(turn.powers.size());
    if (!budget_.affords(most_steps)) expect_search(Node{{}, {sides_, 0}}, expand, budget_);
  }

  // The faces come from the exact product, not from the one modulo 2^64.
  void keep() {
    budget_.spend(as_double(degree_ * factors_.size()) * 20);
    budget_.reserve(as_double(found_.size() + 1) *
                    (as_double(sides_) + as_double(factors_.size()) + 10) * 8);
    Candidate candidate{exponents_};
    for (Value face = 0; const Integer& count : algebra::product_of(factors_, exponents_)) {
      if (count < 0 || count > gmp_operand(sides_)) return;
      candidate.faces.insert(candidate.faces.end(), to_count(count), face++);
    }
    found_.push_back(std::move(candidate));
  }

  const std::vector<Factor>& factors_;
  Value sides_;
  Budget& budget_;
  std::vector<Turn> order_;
  std::size_t degree_ = 0;
  std::uint64_t most_in_rest_ = 0;
  LazyProduct die_;
  LazyProduct rest_;
  std::vector<std::size_t> exponents_;
  std::vector<Candidate> found_;
};

}  // namespace

Integer add_factors(std::vector<Factor>& factors, const Distribution& die, std::size_t copies,
                    Budget& budget) {
  const double degree = as_double(gap(die.min(), die.max()));
  if (degree + 1 == as_double(die.size()) && std::ranges::all_of(die, [&](const Outcome& face) {
        return face.weight == die.begin()->weight;
      })) {
    // 1 + x + ... + x^(n-1) is the product of the cyclotomic polynomials of n's divisors above 1.
    for (std::size_t divisor = 2; divisor <= die.size(); ++divisor) {
      if (die.size() % divisor == 0) add_factor(factors, algebra::cyclotomic(divisor), copies);
    }
    return die.begin()->weight;
  }
  budget.spend(5 * degree * degree * degree);
  algebra::Coefficients polynomial(gap(die.min(), die.max()) + 1);
  for (const Outcome& face : die) polynomial[face.value - die.min()] = face.weight;
  const algebra::Factorization found = algebra::factorize(polynomial);
  for (const Factor& factor : found.factors)
    add_factor(factors, factor.coefficients, factor.count * copies);
  return found.content;
}

std::vector<Candidate> candidate_dice(const std::vector<Factor>& factors, Value sides,
                                      Budget& budget) {
  return Dealer(factors, sides, budget).deal_all();
}

}  // namespace kybos::design
