#pragma once

#include <optional>
#include <vector>

#include "base/integers.hpp"
#include "kybos/dice_set.hpp"
#include "notation/tree.hpp"

namespace kybos {

// One face, which may be a decimal, or a run of whole ones that each have the weight.
struct FaceRun {
  Rational low;
  Rational high = low;
  Rational weight = 1;
};

// One roll of a die with these faces.
Expression roll_of(const std::vector<FaceRun>& faces, const Limits& limits = {});

// Null unless the die is a list of faces. They are numerators over the denominator of its roll.
const syntax::Die* plain_die(const Die& die);

// The equally likely faces of a die, in rising order: each value as often as its weight says. Empty
// if there are more than `most`, or if the distribution does not list them all.
inline std::optional<std::vector<Value>> faces_of(const Distribution& die, std::size_t most) {
  if (die.tail().weight != 0 || die.total() > to_integer(most)) return {};
  std::vector<Value> faces;
  for (const Outcome& face : die) faces.insert(faces.end(), to_count(face.weight), face.value);
  return faces;
}

}  // namespace kybos
