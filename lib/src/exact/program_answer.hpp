#pragma once

#include <optional>
#include <vector>

#include "exact/attempt.hpp"
#include "exact/solver.hpp"

// From the states at the end of a program to its outcomes.
namespace kybos::exact {

// What a program gives when all its trials are counted.
struct ExactTotals {
  Rational kept;  // The chance that every given holds
  std::vector<RawMoments> moments;
};

// Follows a program as often as it is asked, each time further.
class ProgramFollower {
 public:
  ProgramFollower(const syntax::Node& node, Budget& budget)
      : node_(node), budget_(budget), hands_(budget), solver_(node, hands_, budget) {}

  Attempt follow(double tail, bool may_stop_early);

 private:
  const syntax::Node& node_;
  Budget& budget_;
  HandStore hands_;
  Solver solver_;
  std::optional<ExactTotals> totals_;
};

// For a program that is the face of a die.
Truncated roll_of_face(const syntax::Node& node, Solver& solver, const Values& outside,
                       double tolerance, Budget& budget);

[[noreturn]] void fail_on_given(const syntax::Program& program, std::string_view how_often);

}  // namespace kybos::exact
