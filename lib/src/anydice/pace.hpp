#pragma once

#include "base/budget.hpp"

namespace kybos::anydice {

// Refuses a loop, or the cases of a call, as soon as they are on course to pass the limit on work.
// Only the latest turns count, since the first ones may have worked out calls for all the others.
class Pace {
 public:
  Pace(double turns, const Budget& budget) : turns_(turns), since_(budget.spent()) {}

  void start_turn(const Budget& budget) {
    constexpr double stretch = 5e8;
    if (budget.spent() - since_ > stretch && lately_ >= 2) {
      if (!is_first_stretch_) budget.forecast(since_, lately_, turns_);
      is_first_stretch_ = false;
      since_ = budget.spent();
      turns_ -= std::exchange(lately_, 0);
    }
    ++lately_;
  }

 private:
  double turns_;  // That were left when this stretch began
  double since_;
  double lately_ = 0;
  bool is_first_stretch_ = true;
};

}  // namespace kybos::anydice
