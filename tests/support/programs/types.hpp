#pragma once

#include <algorithm>
#include <vector>

// What the maker of random programs knows about a value. It is enough to avoid the errors that are
// found before anything is rolled, such as a comparison with a label that cannot be there.
namespace kybos::test::programs {

// Each of the first five may stand for those after it, and the last two for `loose`.
enum class Grade {
  sides,    // 1 to 3
  count,    // 0 to 4
  whole,    // Any whole number
  decimal,  // Any number
  loose,    // Any number or label. No label need be possible, so it is never compared with one.
  token,    // A number, "win" and "loss" can all flow here, and so may another label.
  label,    // The same without numbers
};

enum class Shape { scalar, pool, list, tuple, record };

struct Type {
  // A grade stands for the type of one such value.
  Type(Grade of = Grade::whole, Shape as = Shape::scalar) : grade(of), shape(as) {}

  Grade grade;  // Of a scalar, or of a pool's dice
  Shape shape;
  std::vector<Type> parts;  // A list has one, which is the type of all its members.
  int length = 0;           // Of a list
  bool may_be_longer = false;
};

inline Type pool_type(Grade grade) { return {grade, Shape::pool}; }

inline Type compound_type(Shape shape, const std::vector<Type>& parts, int length = 0) {
  Type type(Grade::whole, shape);
  type.parts = parts;
  type.length = length;
  return type;
}

inline Type list_type(const Type& member, int length) {
  return compound_type(Shape::list, {member}, length);
}

inline bool fits(Grade from, Grade to) {
  return from == to || to == Grade::loose || (from < to && to < Grade::loose);
}

// Whether a value of one type may stand for a value of the other.
inline bool fits(const Type& from, const Type& to) {
  return from.shape == to.shape && from.length == to.length &&
         from.may_be_longer == to.may_be_longer && fits(from.grade, to.grade) &&
         std::ranges::equal(from.parts, to.parts,
                            [](const Type& a, const Type& b) { return fits(a, b); });
}

// Whether the type, or any within it, passes the test.
template <typename Test>
bool has(const Type& type, const Test& test) {
  return test(type) ||
         std::ranges::any_of(type.parts, [&](const Type& part) { return has(part, test); });
}

// Whether all its values have the same lengths, so that one can replace another.
inline bool is_rigid(const Type& type) {
  return !has(type, [](const Type& part) { return part.may_be_longer; });
}

inline bool can_be_compared(const Type& type) {
  return is_rigid(type) && !has(type, [](const Type& part) { return part.grade == Grade::loose; });
}

// Whether sums of such tuples are of the type too.
inline bool can_be_added(const Type& type) {
  return !has(type, [](const Type& part) {
    return part.shape == Shape::list || part.grade < Grade::whole || part.grade > Grade::decimal;
  });
}

inline bool is_tuple(const Type& type) {
  return type.shape == Shape::tuple || type.shape == Shape::record;
}

// How many numbers and labels a rigid type holds.
inline int width_of(const Type& type) {
  int width = type.parts.empty() ? 1 : 0;
  for (const Type& part : type.parts) width += width_of(part) * std::max(type.length, 1);
  return width;
}

}  // namespace kybos::test::programs
