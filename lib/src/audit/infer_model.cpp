// Guesses the die behind a log: the one that it names, a die that is sold, or a usual sum. So a d20
// whose 20 never came up is not taken for a d19.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "audit/models.hpp"
#include "base/arithmetic.hpp"
#include "notation/print.hpp"
#include "table/cells.hpp"
#include "table/grid.hpp"
#include "values/tail.hpp"

namespace kybos::audit {
namespace {

using table::usual_sides;

double rolls_where(const LoggedDie& die, auto holds) {
  double rolls = 0;
  for (const LoggedFace& face : die.faces) rolls += holds(face.low) ? as_double(face.count) : 0;
  return rolls;
}

double rolls_of(const LoggedDie& die) {
  return rolls_where(die, [](Value) { return true; });
}

// The rolls that a name may stand for, the likeliest first: "1d20+5", or the d6 in "red d6-2".
std::vector<std::string> notations_in(const std::string& name) {
  std::vector<std::string> found;
  for (const std::string& word : split(name, " _-()[],:=#")) {
    const auto dice = table::find_dice(word);
    if (!dice || dice->count.data() != word.data()) continue;
    const Value sides = table::cell_value(dice->sides).value_or(2);
    const bool is_sold = sides <= 16 || std::ranges::count(usual_sides, sides) > 0;
    if (is_sold || word == name) found.push_back(word);
  }
  if (found.size() != 1) return {};  // As in "d6 against d8"
  const auto dice = *table::find_dice(name);
  const std::string rest = name.substr(dice.count.data() - name.data());
  // "d20-1" is more likely the first of some d20, and "1d20-1" is a d20 less 1.
  found.insert(
      dice.count.empty() && rest.find('-') != std::string::npos ? found.end() : found.begin(),
      rest);
  // Beside "2d6" a log may list each die.
  found.push_back("d" + std::string(dice.sides));
  return found;
}

// Of those that hold all but a few slips, the first with the fewest. The slips are then reported.
Guess named_guess(Models& models, const LoggedDie& die) {
  Guess guess;
  double fewest = rolls_of(die) / 20;
  for (const std::string& text : notations_in(die.kind.empty() ? die.name : die.kind)) {
    const auto roll = models.small_roll(text);
    if (!roll) continue;
    const Distribution& exact = models.distribution_of(*roll);
    const auto is_outside = [&](Value face) {
      return face != lowest_value && !may_occur(exact, face);
    };
    // A d10 and a d100 may be numbered from 0.
    const bool from_zero = die.faces.front().low == 0 && is_outside(0);
    if (const double slips = rolls_where(die, is_outside); !from_zero && slips < fewest) {
      fewest = slips;
      guess = {roll->notation(), roll->notation()};
    }
    if (guess.named.empty()) guess.named = roll->notation();
  }
  return guess;
}

// The smallest usual die that holds all but a few slips. Those are then reported by their lines.
std::optional<Value> usual_sides_for(const LoggedDie& die) {
  const double rolls = rolls_of(die);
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

std::optional<std::string> percentile_die(const LoggedDie& die) {
  const Value high = die.faces.back().low;
  const auto is_ten = [](const LoggedFace& face) { return face.low % 10 == 0; };
  if (die.faces.front().low < 0 || high < 20 || high > 100 ||
      !std::ranges::all_of(die.faces, is_ten))
    return {};
  return high == 100 ? "10*d10" : "10*d{0..9}";
}

// From the rolls alone. It is empty if no usual die comes near them.
std::string usual_die_for(const LoggedDie& die) {
  if (auto tens = percentile_die(die)) return *tens;
  const Value low = die.faces.front().low;
  const Value high = die.faces.back().low;
  const double rolls = rolls_of(die);
  const bool has_zero = rolls_where(die, [](Value face) { return face <= 0; }) >
                        (rolls >= 100 && high < 10 ? rolls / 100 : 0);
  if (low == -1 && high <= 1) return "dF";
  if (low == 0 && has_zero && (high <= 1 || (high > 6 && high <= 9) || (high > 30 && high <= 99)))
    return high <= 1 ? "d{0,1}" : high <= 9 ? "d{0..9}" : "d{0..99}";
  if (high == 3 && low == 1 && rolls >= 30) return "d3";
  const auto sides = usual_sides_for(die);
  return sides ? fmt::format("d{}", *sides) : "";
}

Guess guess_model(Models& models, const LoggedDie& die, bool trusts_names) {
  const RollLog& log = models.log();
  if (!log.labels.empty()) return {syntax::print_sides(std::ssize(log.labels))};
  if (log.typed) return {syntax::print_sides(std::ssize(die.faces))};
  if (die.faces.empty()) return {"d6"};
  Guess guess = trusts_names ? named_guess(models, die) : Guess();
  if (!guess.model.empty() && !(guess.model == "d100" && rolls_of(die) > 3 && percentile_die(die)))
    return guess;
  const auto is_bin = [](const LoggedFace& face) { return face.low != face.high; };
  if (const auto bin = std::ranges::find_if(die.faces, is_bin); bin != die.faces.end())
    fail_at_face(
        log, *bin,
        fmt::format(
            "{} is a bin of faces, so the die cannot be guessed. Name it with {}, such as {}.",
            quote(bin->label), mention("model"), mention("model", "12d6cs>=5")));
  guess.model = usual_die_for(die);
  if (!guess.model.empty() && models.holds(die, guess.model)) return guess;
  // A few rolls fit many things, and are better reported as slips.
  const auto other = rolls_of(die) >= 20 ? models.fitting(die, Others::sums) : std::nullopt;
  if (other) return {*other, guess.named, guess.model};
  if (!guess.named.empty()) guess.model = guess.named;
  if (guess.model.empty())
    fail_at_face(
        log, die.faces.back(),
        fmt::format("no usual die shows {}. Name the die with {}, such as {}. If each digit is a "
                    "roll, give {}.",
                    die.faces.back().low, mention("model"),
                    mention("model", models.suggestion(die)), mention("layout", "digits")));
  return guess;
}

// Whether a fair die of these sides could well have missed all its higher faces.
bool could_be(const LoggedDie& die, Value sides) {
  if (die.faces.empty()) return true;
  const Value high = die.faces.back().low;
  return die.faces.front().low >= 1 && high <= sides &&
         std::pow(as_double(high) / as_double(sides), rolls_of(die)) > 1e-4;
}

}  // namespace

std::optional<std::string> usual_model(const std::vector<std::string>& models) {
  std::map<std::string, std::size_t> uses;
  for (const std::string& model : models) {
    if (2 * ++uses[model] > models.size() && models.size() > 2) return model;
  }
  return {};
}

std::vector<Guess> guess_models(Models& models) {
  const std::vector<LoggedDie>& dice = models.log().dice;
  // Beside d1, the names d2 and d6 are those of the second and the sixth die.
  const bool numbered = std::ranges::any_of(dice, [](const LoggedDie& die) {
    const auto word = table::find_dice(die.name);
    return word && word->count.empty() && table::cell_value(word->sides) <= 1 &&
           is_digit(word->sides[0]);
  });
  std::vector<Guess> guesses;
  std::vector<std::string> texts;
  for (const LoggedDie& die : dice)
    texts.push_back(guesses.emplace_back(guess_model(models, die, !numbered)).model);
  // In a class, the pupil who happened to roll no 5 or 6 had the same die as the others.
  const auto usual = usual_model(texts);
  const auto sides = usual ? table::cell_value(usual->substr(1)) : std::nullopt;
  for (std::size_t i = 0; sides && i < dice.size(); ++i) {
    if (!guesses[i].is_named() && guesses[i].set_aside.empty() && could_be(dice[i], *sides))
      guesses[i].model = *usual;
  }
  return guesses;
}

bool reconsider(Models& models, const std::vector<DieAudit>& audits, std::vector<Guess>& guesses) {
  const std::vector<LoggedDie>& dice = models.log().dice;
  if (!models.log().labels.empty()) return false;
  std::set<std::string> found;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    Guess& guess = guesses[i];
    if (!guess.set_aside.empty()) found.insert(guess.model);
    if (audits[i].pearson.verdict != Verdict::rejected || !guess.set_aside.empty()) continue;
    const auto other =
        guess.is_named() ? std::nullopt : models.fitting(dice[i], Others::usual, guess.model);
    if (other) {
      found.insert(*other);
      continue;
    }
    guess.also_fits = models.fitting(dice[i], Others::any_size, guess.model).value_or("");
    // The rolls of a d20 with a bonus added are not those of a d30 that is unfair.
    const LoggedFace& highest = dice[i].faces.back();
    const Value top = guess.named.empty()
                          ? highest.low
                          : listed_range(models.distribution_of(parse(guess.named))).high;
    if (highest.low > top && top > 4) models.fail_outside(dice[i], highest, guess.named);
  }
  // What explains one die of a log explains its fellows, even those with too few rolls to show it.
  bool changed = false;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    Guess& guess = guesses[i];
    for (const std::string& other : found) {
      if (guess.is_named() ||
          models.likelihood(dice[i], other) <= models.likelihood(dice[i], guess.model))
        continue;
      guess = {other, guess.named, guess.set_aside.empty() ? guess.model : guess.set_aside};
      changed = true;
    }
  }
  return changed;
}

}  // namespace kybos::audit
