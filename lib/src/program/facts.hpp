#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "program/term.hpp"

namespace kybos::program {

// What is known of the value in a slot, at one point of a program.
struct Fact {
  ScalarType type{};
  Range range{};  // Of its numerators, over the denominator of that type
};
using Facts = std::map<std::size_t, Fact>;

// The facts that hold where the translator stands. It can go back to where it stood before, as it
// must to take the other side of a branch.
class KnownFacts {
 public:
  [[nodiscard]] const Fact* find(std::size_t slot) const;
  [[nodiscard]] const Fact& at(std::size_t slot) const { return facts_.at(slot); }
  void set(std::size_t slot, Fact fact);

  using Mark = std::size_t;
  [[nodiscard]] Mark mark() const { return replaced_.size(); }
  // Returns what had been found since, of the slots that were known then.
  Facts go_back_to(Mark mark);

  // Takes it that the test holds, or does not. A slot that may be a number or a label then loses
  // those of its labels, or its numbers, for which that cannot be.
  void assume(const Node& test, bool holds, const syntax::Labels& labels);

 private:
  Facts facts_;
  std::vector<std::pair<std::size_t, std::optional<Fact>>> replaced_;
};

// What is known where two ways meet.
Fact either_fact(const Fact& a, const Fact& b, const Place& place);

}  // namespace kybos::program
