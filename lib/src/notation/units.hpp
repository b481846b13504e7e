#pragma once

#include <memory>
#include <string>
#include <vector>

#include "kybos/number.hpp"

// The engines hold whole numbers and nothing else. A decimal is its numerator, and a label is a
// code that is lower than every number which it meets. This reads them back, for traces and errors.
namespace kybos::syntax {

struct Labels {
  std::vector<std::string> texts;  // In the order in which they first appear
  Value first_code = 0;

  [[nodiscard]] Value last_code() const { return first_code + std::ssize(texts) - 1; }
};

struct Units {
  Value denominator = 1;
  std::shared_ptr<const Labels> labels{};  // If the value can be one

  // As it would be typed: 3, 1.5 or "claw".
  [[nodiscard]] std::string text_of(Value value) const;
};

}  // namespace kybos::syntax
