#pragma once

#include <functional>
#include <vector>

#include "algebra/polynomial.hpp"
#include "notation/tree.hpp"

// Pools from which dice are kept or dropped, in polynomial time.
namespace kybos::exact {

using namespace algebra;

// What a kept die of a given value adds to the result. All of them are out of the same total.
using Score = std::function<Polynomial(Value)>;

struct Group {
  Polynomial die;
  Value count;
};

// The sum of the scores of the dice in the window.
Polynomial keep(const std::vector<Group>& groups, syntax::Window window, const Score& score,
                Budget& budget);

// sizes[n][e]: the ways for exploding dice to end with n dice that show a calm face and e that show
// an exploding one, before the weights of those faces. A row with no ways may be empty.
using PoolSizes = std::vector<std::vector<Integer>>;
// For `count` dice that each have so many ways to fall, and a depth.
PoolSizes pool_sizes(Value count, const Integer& faces, Value depth, Budget& budget);
// As keep, for dice that explode into separate dice before one keep or drop.
Polynomial keep_exploded(const Polynomial& die, const PoolSizes& sizes, syntax::Range exploding,
                         const syntax::Modifier& selection, const Score& score, Budget& budget);

// Whether the faces are evenly spaced and equally likely, each scores what it shows, and keep_even
// is the quickest method.
bool suits_even(const Polynomial& die, Value k, const Score& score);
// The sum of the k highest or lowest of such dice.
Polynomial keep_even(const Group& group, Value k, bool from_top, Budget& budget);

// For each j < k, the ways for n like dice to have exactly j better than t, and t as the last that
// is kept. The weights of the better dice are left out. `at` and `worse` are weights of one die.
std::vector<Integer> ways_by_better(Value n, Value k, const Integer& at, const Integer& worse);

// For estimates of work. If the faces that are better than t have s different scores, a sum of j
// such dice has at least j * (s - 1) terms. This is s - 1, added up over every t.
double widths_of_better(const Polynomial& die, bool from_top, const Score& score);

// The general method behind both: `kept` dice after `skipped` ones, from the top or the bottom.
struct Ranks {
  bool from_top;
  Value skipped;
  Value kept;
  std::vector<Value> times{};  // How often each kept rank counts, unless each does once
};
Polynomial keep_ranks(const std::vector<Group>& groups, const Ranks& ranks, const Score& score,
                      Budget& budget);

}  // namespace kybos::exact
