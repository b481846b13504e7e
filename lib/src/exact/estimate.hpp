#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "exact/chain.hpp"
#include "exact/costs.hpp"

namespace kybos::exact {

// The chance of being in each state of a chain after so many turns, roughly.
class Estimate {
 public:
  void add(std::size_t state, double chance) {
    if (chances_.size() <= state) chances_.resize(state + 1);
    if (chances_[state] == 0 && chance != 0) reached_.push_back(state);
    chances_[state] += chance;
  }

  void start_in(std::size_t state) { chances_[state] = 1; }

  // Returns the chance that is still in the loop.
  double take_turn(const Chain& chain, Budget& budget) {
    std::vector<std::pair<std::size_t, double>> before;
    for (const std::size_t state : std::exchange(reached_, {}))
      before.emplace_back(state, std::exchange(chances_[state], 0));
    for (std::size_t state = shares_.size();
         state < chain.states.size() && chain.states[state].total != 0; ++state) {
      bits_of_turn_ = std::min(bits_of_turn_, log2_of(chain.states[state].total));
      auto& shares = shares_.emplace_back();
      for (const Chain::Transition& transition : chain.states[state].transitions) {
        if (transition.target == Chain::Target::turn)
          shares.emplace_back(transition.to, ratio(transition.ways, chain.states[state].total));
      }
    }
    bits_ += bits_of_turn_;
    double left = 0;
    for (const auto& [state, chance] : before) {
      constexpr double negligible = 1e-200;
      if (std::abs(chance) < negligible) continue;
      budget.spend(cost::leaving_state_in_doubles(shares_[state].size()));
      exact_steps_ += as_double(shares_[state].size()) * (15 + bits_ / 64);
      for (const auto& [to, share] : shares_[state]) {
        add(to, chance * share);
        left += chance * share;
      }
    }
    return left;
  }

  // What the turns so far would take at least in exact arithmetic.
  [[nodiscard]] double exact_steps() const { return exact_steps_; }

 private:
  double bits_of_turn_ = HUGE_VAL;
  double bits_ = 0;
  double exact_steps_ = 0;
  std::vector<double> chances_;
  std::vector<std::size_t> reached_;
  std::vector<std::vector<std::pair<std::size_t, double>>> shares_;  // Of each state's transitions
};

}  // namespace kybos::exact
