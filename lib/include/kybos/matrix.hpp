#pragma once

#include <Eigen/Core>

#include "kybos/number.hpp"

namespace Eigen {

/// Lets Eigen hold and multiply GMP's integers and fractions.
template <typename Kind>
struct NumTraits<__gmp_expr<Kind, Kind>> : GenericNumTraits<__gmp_expr<Kind, Kind>> {
  enum { RequireInitialization = 1, ReadCost = 6, AddCost = 150, MulCost = 100 };
  static int digits10() { return 0; }
};

}  // namespace Eigen

namespace kybos {

/// Eigen's matrices, with exact entries.
using IntegerMatrix = Eigen::Matrix<Integer, Eigen::Dynamic, Eigen::Dynamic>;
using RationalMatrix = Eigen::Matrix<Rational, Eigen::Dynamic, Eigen::Dynamic>;

}  // namespace kybos
