#include "kybos/dice_set.hpp"

#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"
#include "values/coding.hpp"
#include "values/faces.hpp"

namespace kybos {
namespace {

std::vector<FaceRun> runs_of(const std::vector<Value>& values, Value denominator) {
  if (denominator < 1) fail("a denominator must be at least 1.");
  std::vector<FaceRun> faces;
  faces.reserve(values.size());
  for (const Value value : values) faces.push_back({number_of(value, denominator)});
  return faces;
}

std::vector<FaceRun> runs_of(const Distribution& weights) {
  std::vector<FaceRun> faces;
  for (const auto& [value, weight] : weights)
    faces.push_back({.low = number_of(value, weights.denominator()), .weight = weight});
  return faces;
}

// Decimals are the translator's business, so such a die is written out and parsed.
Expression decimal_roll(const std::vector<FaceRun>& runs, const std::vector<syntax::Face>& weighed,
                        Limits limits) {
  std::vector<std::string> faces;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    std::string& face = faces.emplace_back(decimal_text(runs[i].low));
    if (face.find('/') != std::string::npos)
      fail(
          "{} is not a face, since its decimal places never end. Round it, or multiply the faces "
          "of all the dice by {}.",
          face, runs[i].low.get_den().get_str());
    if (runs[i].high != runs[i].low) face += ".." + decimal_text(runs[i].high);
    if (weighed[i].weight != 1) face += ":" + weighed[i].weight.get_str();
  }
  const std::string text = "d{" + join(faces, ",") + "}";
  limits.length = text.size();
  return parse(text, {}, limits);
}

}  // namespace

Expression roll_of(const std::vector<FaceRun>& faces, const Limits& limits) {
  std::vector<Rational> weights;
  for (const FaceRun& face : faces) weights.push_back(face.weight);
  if (std::ranges::any_of(weights, [](const Rational& weight) { return weight < 0; }))
    fail("a weight cannot be negative.");
  if (std::ranges::all_of(weights, [](const Rational& weight) { return weight == 0; }))
    fail("a die needs at least one face.");
  std::vector<syntax::Face> weighed(faces.size());
  syntax::weigh(weighed, weights, limits);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (faces[i].weight == 0) continue;
    if (faces[i].low.get_den() != 1) return decimal_roll(faces, weighed, limits);
    if (!fits_value(faces[i].low.get_num()))
      fail("{} is not a face, since it does not fit 64 bits.", faces[i].low.get_str());
    weighed[i].values = {to_value(faces[i].low.get_num()), to_value(faces[i].high.get_num())};
  }
  return ExpressionAccess::make(syntax::make_dice(1, syntax::make_die(std::move(weighed))));
}

const syntax::Die* plain_die(const Die& die) {
  return syntax::plain_die(*ExpressionAccess::roll(die.roll()));
}

Die::Die(std::string name, Expression roll) : name_(std::move(name)), roll_(std::move(roll)) {
  if (trim(name_).empty()) fail("a die needs a name.");
  check_gives_number(roll_);
  check_is_roll(roll_);
}

Die::Die(std::string name, const std::vector<Value>& faces, Value denominator)
    : Die(std::move(name), roll_of(runs_of(faces, denominator))) {}

Die::Die(std::string name, const Distribution& faces)
    : Die(std::move(name), roll_of(runs_of(faces))) {}

std::string Die::faces() const {
  constexpr int most_written_out = 120;  // The faces of the largest die that is sold
  const syntax::Die* die = plain_die(*this);
  if (die == nullptr || std::ranges::any_of(die->faces, [](const syntax::Face& face) {
        return face.roll || face.values.low != face.values.high;
      })) {
    return roll_.notation();
  }
  const bool written_out =
      die->total() <= most_written_out || die->total() == gmp_operand(die->faces.size());
  std::vector<std::string> pieces;
  for (const syntax::Face& face : die->faces) {
    const std::string value = roll_.outcome_text(face.values.low);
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

Value DiceSet::denominator() const {
  Value common = 1;
  for (const Die& die : dice_)
    common = program::common_denominator(common, die.roll().denominator());
  return common;
}

}  // namespace kybos
