#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <utility>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"

namespace kybos::design {

// Refuses a backtracking search that is plainly past the work limit, before it starts.
//
// The tree is sampled level by level: a few random nodes stand for each level, and their children
// are the pool from which the next few are drawn. The estimate is unbiased, but can be off by a
// factor, so the search gets the benefit of the doubt. `expand(node, children)` appends the
// children of a node, and returns the steps that the search spends there.
template <typename Node, typename Expand>
void expect_search(Node root, Expand expand, Budget& budget) {
  constexpr std::size_t sample_size = 200;
  constexpr double doubt = 4;
  boost::random::mt19937 generator;
  std::vector<Node> level{std::move(root)};
  double stands_for = 1;
  double steps = 0;
  while (!level.empty()) {
    std::vector<Node> sample;
    std::vector<Node> children;
    std::size_t seen = 0;
    for (const Node& node : level) {
      children.clear();
      steps += stands_for * expand(node, children);
      budget.spend(0);
      for (Node& child : children) {
        const auto place =
            boost::random::uniform_int_distribution<std::size_t>(0, seen++)(generator);
        if (sample.size() < sample_size)
          sample.push_back(std::move(child));
        else if (place < sample_size)
          sample[place] = std::move(child);
      }
    }
    if (!sample.empty()) stands_for *= as_double(seen) / as_double(sample.size());
    level = std::move(sample);
    if (!budget.affords(steps / doubt / 1000)) break;  // That is far enough past any doubt.
  }
  budget.expect(steps / doubt);
}

}  // namespace kybos::design
