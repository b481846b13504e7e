#include "notation/units.hpp"

#include "base/arithmetic.hpp"

namespace kybos::syntax {

std::string Units::text_of(Value value) const {
  if (labels && value <= labels->last_code())
    return '"' + labels->texts.at(to_size(gap(labels->first_code, value))) + '"';
  return decimal_text(Rational(to_integer(value)) / to_integer(denominator));
}

}  // namespace kybos::syntax
