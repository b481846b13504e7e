#include "kybos/dice_set.hpp"

#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"

namespace kybos {
namespace {

Expression roll_of(std::vector<syntax::Face> faces) {
  if (faces.empty()) fail("a die needs at least one face.");
  return ExpressionAccess::make(syntax::make_dice(1, syntax::make_die(std::move(faces))));
}

std::vector<syntax::Face> faces_of(const std::vector<Value>& values) {
  std::vector<syntax::Face> faces;
  faces.reserve(values.size());
  for (const Value value : values) faces.push_back({.values = {value, value}});
  return faces;
}

std::vector<syntax::Face> faces_of(const Distribution& weights) {
  std::vector<syntax::Face> faces;
  for (const auto& [value, weight] : weights)
    faces.push_back({.values = {value, value}, .weight = weight});
  return faces;
}

}  // namespace

Die::Die(std::string name, Expression roll) : name_(std::move(name)), roll_(std::move(roll)) {
  if (trim(name_).empty()) fail("a die needs a name.");
  static_cast<void>(tree(roll_));  // It must give one number.
}

Die::Die(std::string name, const std::vector<Value>& faces)
    : Die(std::move(name), roll_of(faces_of(faces))) {}

Die::Die(std::string name, const Distribution& faces)
    : Die(std::move(name), roll_of(faces_of(faces))) {}

std::string Die::faces() const {
  constexpr int most_written_out = 120;  // The faces of the largest die that is sold
  const syntax::Die* die = syntax::plain_die(*tree(roll_));
  if (die == nullptr || std::ranges::any_of(die->faces, [](const syntax::Face& face) {
        return face.roll || face.values.low != face.values.high;
      })) {
    return roll_.notation();
  }
  const bool written_out = die->total() <= most_written_out || die->total() == die->faces.size();
  std::vector<std::string> pieces;
  for (const syntax::Face& face : die->faces) {
    const std::string value = std::to_string(face.values.low);
    if (written_out) {
      pieces.insert(pieces.end(), to_count(face.weight), value);
    } else {
      pieces.push_back(value + ":" + face.weight.get_str());
    }
  }
  return join(pieces, " ");
}

DiceSet::DiceSet(std::string name, std::vector<Die> dice)
    : name_(std::move(name)), dice_(std::move(dice)) {
  if (dice_.empty()) fail("a set needs at least one die.");
  std::set<std::string_view> seen;
  for (const Die& die : dice_) {
    if (!seen.insert(die.name()).second)
      fail("two dice are named {}. Give each its own name.", quote(die.name()));
  }
}

std::vector<std::string> DiceSet::names() const {
  std::vector<std::string> result;
  for (const Die& die : dice_) result.push_back(die.name());
  return result;
}

std::size_t DiceSet::index(std::string_view name) const {
  const std::size_t place = place_among(names(), name);
  if (place == size()) {
    fail("{} has no die {}. Its dice are {}.", printable(name_), quote(name),
         printable(listing(names())));
  }
  return place;
}

}  // namespace kybos
