#pragma once

#include <map>
#include <string>
#include <vector>

#include "program/term.hpp"

namespace kybos::program {

// Finds a comparison with a label that the other side can never be, which is nearly always a slip.
//
// A comparison in a def or a loop is translated many times, with other types. It is sound if its
// sides can be equal in any of them, so nothing is judged until the whole text is translated. A
// side that is always one fixed label is a setting, such as mode = "easy", and may meet any other.
class LabelChecks {
 public:
  void compare(ScalarType subject, ScalarType wanted, const Place& place);
  // Fails at the first that is not sound.
  void judge(const std::vector<std::string>& labels) const;

 private:
  struct Comparison {
    Place place;
    ScalarType subject{.has_numbers = false};
    ScalarType wanted{.has_numbers = false};
    bool can_be_equal = false;
    bool is_setting = true;
  };
  std::map<std::size_t, Comparison> by_offset_;
};

}  // namespace kybos::program
