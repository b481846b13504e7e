#pragma once

#include <string>
#include <vector>

#include "report/chart.hpp"
#include "values/coding.hpp"

// Charts with a square for each pair of faces of two dice.
namespace kybos::reports {

// A die has no such chart if it has more faces.
inline constexpr std::size_t most_faces_drawn = 100;

struct NamedFaces {
  std::string name;
  std::vector<Value> faces;
  Value denominator = 1;  // Of the faces. The two dice of a chart have the same.

  // Of a face, or of a sum of two.
  [[nodiscard]] Rational number(Value face) const { return number_of(face, denominator); }
  [[nodiscard]] std::string text(Value face) const { return decimal_text(number(face)); }
};

Chart winner_grid(const std::string& name, const NamedFaces& first, const NamedFaces& second);
// The sums must fit a Value.
Chart sum_grid(const std::string& name, const NamedFaces& first, const NamedFaces& second);

}  // namespace kybos::reports
