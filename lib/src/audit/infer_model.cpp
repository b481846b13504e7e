// Guesses the die behind a log. It only ever guesses a die that is sold, so that a d20 whose 20
// never came up is not taken for a d19.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "audit/audit.hpp"
#include "base/arithmetic.hpp"
#include "base/mention.hpp"
#include "base/text.hpp"

namespace kybos::audit {
namespace {

constexpr std::array<Value, 11> usual_sides{2, 4, 6, 8, 10, 12, 20, 24, 30, 100, 120};

double rolls_where(const LoggedDie& die, auto holds) {
  double rolls = 0;
  for (const LoggedFace& face : die.faces) rolls += holds(face.low) ? as_double(face.count) : 0;
  return rolls;
}

// A die named "d20" or "red d20" says what it is.
std::optional<std::string> named_model(const LoggedDie& die) {
  for (const std::string& word : split(lower(die.name), " _-()")) {
    const auto sides =
        word.starts_with('d') ? whole_value(try_number(word.substr(1))) : std::nullopt;
    // d2 and d4 may just be the second and fourth dice.
    if (sides && *sides > 4 && std::ranges::count(usual_sides, *sides) > 0 &&
        die.faces.front().low >= 1 && 2 * die.faces.back().low > *sides &&
        rolls_where(die, [&](Value face) { return face > *sides; }) * 20 <
            rolls_where(die, [](Value) { return true; })) {
      return word;
    }
  }
  return {};
}

// The smallest usual die that holds all but a few slips. Those are then reported by their lines.
std::optional<Value> usual_die(const LoggedDie& die) {
  const double rolls = rolls_where(die, [](Value) { return true; });
  for (const Value sides : usual_sides) {
    const double above = rolls_where(die, [&](Value face) { return face > sides; });
    const bool listed_above = std::ranges::any_of(
        die.faces, [&](const LoggedFace& face) { return face.low > sides && face.count == 0; });
    // A bound on the chance that a die with the highest face would show so few above these sides.
    const double fluke =
        rolls *
        std::pow(as_double(sides) / as_double(std::max(die.faces.back().low, sides * 6 / 5 + 1)),
                 rolls - 1);
    if (!listed_above && (above == 0 || (above <= std::max(1.0, rolls / 100) && fluke < 0.05)))
      return sides;
  }
  return {};
}

std::string infer_model(const RollLog& log, const LoggedDie& die) {
  if (!log.labels.empty()) return fmt::format("d{}", log.labels.size());
  if (log.typed) return fmt::format("d{}", die.faces.size());
  if (die.faces.empty()) return "d6";
  for (const LoggedFace& face : die.faces) {
    if (face.low != face.high)
      fail_at_face(
          log, face,
          fmt::format(
              "{} is a bin of faces, so the die cannot be guessed. Name it with {}, such as {}.",
              quote(face.label), mention("model"), mention("model", "12d6cs>=5")));
  }
  if (auto named = named_model(die)) return *named;
  const Value low = die.faces.front().low;
  const Value high = die.faces.back().low;
  const double rolls = rolls_where(die, [](Value) { return true; });
  const bool has_zero = rolls_where(die, [](Value face) { return face <= 0; }) >
                        (rolls >= 100 && high < 10 ? rolls / 100 : 0);
  if (low >= 0 && high >= 20 && high <= 100 &&
      std::ranges::all_of(die.faces, [](const LoggedFace& face) { return face.low % 10 == 0; })) {
    return high == 100 ? "10*d10" : "10*d{0..9}";
  }
  if (low == -1 && high <= 1) return "dF";
  if (low == 0 && has_zero && (high <= 1 || (high > 6 && high <= 9) || (high > 30 && high <= 99)))
    return high <= 1 ? "d{0,1}" : high <= 9 ? "d{0..9}" : "d{0..99}";
  if (high == 3 && low == 1 && rolls >= 30) return "d3";
  if (const auto sides = usual_die(die)) return fmt::format("d{}", *sides);
  fail_at_face(log, die.faces.back(),
               fmt::format("no usual die shows {0}. Name the die with {1}, such as {2}.", high,
                           mention("model"), mention("model", fmt::format("d{}", high))));
}

// Whether a fair die of these sides could well have missed all its higher faces.
bool could_be(const LoggedDie& die, Value sides) {
  if (die.faces.empty()) return true;
  const Value high = die.faces.back().low;
  return die.faces.front().low >= 1 && high <= sides &&
         std::pow(as_double(high) / as_double(sides),
                  rolls_where(die, [](Value) { return true; })) > 1e-4;
}

}  // namespace

std::optional<std::string> usual_model(const std::vector<std::string>& models) {
  std::map<std::string, std::size_t> uses;
  for (const std::string& model : models) {
    if (2 * ++uses[model] > models.size() && models.size() > 2) return model;
  }
  return {};
}

// In a class, the pupil who happened to roll no 5 or 6 had the same die as the others.
std::vector<std::string> infer_models(const RollLog& log) {
  std::vector<std::string> models;
  for (const LoggedDie& die : log.dice) models.push_back(infer_model(log, die));
  const auto usual = usual_model(models);
  const auto sides = usual ? whole_value(try_number(usual->substr(1))) : std::nullopt;
  for (std::size_t i = 0; sides && i < models.size(); ++i) {
    const LoggedDie& die = log.dice[i];
    if (could_be(die, *sides) && lower(die.name).find(models[i]) == std::string::npos)
      models[i] = *usual;
  }
  return models;
}

}  // namespace kybos::audit
