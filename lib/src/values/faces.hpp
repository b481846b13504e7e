#pragma once

#include <optional>
#include <vector>

#include "base/integers.hpp"
#include "kybos/distribution.hpp"

namespace kybos {

// The equally likely faces of a die, in rising order: each value as often as its weight says. Empty
// if there are more than `most`, or if the distribution does not list them all.
inline std::optional<std::vector<Value>> faces_of(const Distribution& die, std::size_t most) {
  if (die.tail().weight != 0 || die.total() > to_integer(most)) return {};
  std::vector<Value> faces;
  for (const Outcome& face : die) faces.insert(faces.end(), to_count(face.weight), face.value);
  return faces;
}

}  // namespace kybos
