#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/expression.hpp"

namespace kybos {

/// A named die. Any expression that gives a number, whole or decimal, can serve as one.
class Die {
 public:
  /// A die that shows the result of a roll.
  Die(std::string name, Expression roll);
  /// A die with equally likely faces. With a denominator of 10, 25 is the face 2.5.
  Die(std::string name, const std::vector<Value>& faces, Value denominator = 1);
  /// A die with a weight on each face.
  Die(std::string name, const Distribution& faces);

  /// The name, and what is rolled.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Expression& roll() const { return roll_; }
  /// The faces as a set file holds them: "1 2.5 4", "1:1 4:500", or else the expression.
  [[nodiscard]] std::string faces() const;

 private:
  std::string name_;
  Expression roll_;
};

/// One or more dice with different names, in a fixed order.
class DiceSet {
 public:
  /// Fails if there is no die, or if two share a name.
  DiceSet(std::string name, std::vector<Die> dice);

  /// The name of the set, and its dice as a range.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return dice_.size(); }
  [[nodiscard]] const Die* begin() const { return dice_.data(); }
  [[nodiscard]] const Die* end() const { return begin() + size(); }
  [[nodiscard]] const Die& operator[](std::size_t index) const { return dice_.at(index); }
  /// The names of the dice, in order.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The place of the die with this name. Letter case matters only where two names differ by it.
  [[nodiscard]] std::size_t index(std::string_view name) const;
  /// The least common multiple of the denominators of its dice's rolls.
  [[nodiscard]] Value denominator() const;

 private:
  std::string name_;
  std::vector<Die> dice_;
};

}  // namespace kybos
