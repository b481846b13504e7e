#pragma once

#include "base/budget.hpp"
#include "kybos/distribution.hpp"
#include "program/expression.hpp"

namespace kybos::exact {

// The distribution of a program, charged to a budget that other work may share. Less than `tail` is
// left of it, unless it stops early. It lists all that was followed, which may be far more.
Distribution distribution_of(const program::ProgramPtr& program, Budget& budget,
                             double tail = ParseOptions{}.tail);
// The same in fractions, whatever the arithmetic of the budget's control.
Distribution fractions_of(const program::ProgramPtr& program, Budget& budget,
                          double tail = ParseOptions{}.tail);
// That of a whole number within the range, whose weights lack so much in all.
Distribution rounded_distribution(std::vector<Outcome> outcomes, const Integer& lost,
                                  syntax::Range range);
// As the public function, for an expression that must give a number.
Distribution distribution_of(const Expression& roll, const Control& control);

}  // namespace kybos::exact
