// Finds the die behind a log: the one that it names, or else the likeliest of the usual ones. So a
// d20 whose 20 never came up is not taken for a d19.

#include "audit/models.hpp"

#include "base/arithmetic.hpp"
#include "exact/answer.hpp"
#include "notation/print.hpp"
#include "readers/looks.hpp"
#include "table/grid.hpp"
#include "values/tail.hpp"

namespace kybos::audit {
namespace {

using readers::Likelihood;
using readers::Model;
using readers::overwhelming;

struct Fitted {
  const Model* model;
  Likelihood likelihood;
};

Likelihood likelihood_of(const Model& model, const RollLog& log, const LoggedDie& die) {
  if (log.typed && model.chances.size() != die.faces.size()) return {-HUGE_VAL, -HUGE_VAL, 1};
  readers::Counts rolls;
  auto outcome = model.chances.begin();
  for (const LoggedFace& face : die.faces) {
    const double value =
        log.typed ? outcome++->first : as_double(face.low == lowest_value ? face.high : face.low);
    // A tally of 2d6 may start with a 1 that never came up. One that lists a 4 is not of a d3.
    if (face.count > 0 || value > model.high()) rolls[value] = std::max(1.0, as_double(face.count));
  }
  // One that lists a face which never came up lists them all.
  if (!log.typed && !std::ranges::all_of(die.faces, &LoggedFace::count) &&
      model.low() < as_double(die.faces[0].low))
    rolls[-HUGE_VAL] = 1;
  return readers::likelihood(model, rolls);
}

// The likeliest comes first.
std::vector<Fitted> fitted(const std::vector<Model>& models, const RollLog& log,
                           const LoggedDie& die) {
  std::vector<Fitted> all;
  for (const Model& model : models) all.push_back({&model, likelihood_of(model, log, die)});
  std::ranges::stable_sort(all, std::greater{},
                           [](const Fitted& each) { return each.likelihood.any; });
  return all;
}

// Adds the roll, if the text is notation for one that takes no time to compute.
void add_model(std::vector<Model>& models, const std::string& text, double prior) {
  const Limits small{.memory = 1e7, .work = 1e7, .length = 40};
  try {
    const Expression roll = parse(text, {}, small);
    models.emplace_back(text.starts_with("10*") ? text : roll.notation(), prior,
                        exact::distribution_of(roll, {.limits = small}));
  } catch (const Error&) {
    return;
  }
}

// The rolls that a name may stand for: "1d20+5", or the d6 in "red d6-2". Each must be far likelier
// than those before it.
std::vector<Model> models_named(const std::string& name) {
  std::vector<std::string> found;
  for (const std::string& word : split(name, " _-()[],:=#")) {
    const auto dice = table::find_dice(word);
    if (!dice || dice->count.data() != word.data()) continue;
    const Value sides = table::cell_value(dice->sides).value_or(2);
    if (sides <= 16 || table::is_usual_die(as_double(sides)) || word == name) found.push_back(word);
  }
  std::vector<Model> models;
  if (name == "d{0,1}") add_model(models, name, 0);
  if (found.size() != 1) return models;  // As in "d6 against d8"
  const auto dice = *table::find_dice(name);
  const std::string rest = name.substr(dice.count.data() - name.data());
  // "d20-1" is more likely the first of some d20, and "1d20-1" is a d20 less 1.
  found.insert(
      dice.count.empty() && rest.find('-') != std::string::npos ? found.end() : found.begin(),
      rest);
  // Beside "2d6" a log may list each die, and some dice are numbered from 0 or in tens.
  found.push_back("d" + std::string(dice.sides));
  if (dice.sides == "2") found.emplace_back("d{0,1}");
  if (dice.sides == "10") found.emplace_back("d{0..9}");
  if (dice.sides == "100" || dice.sides == "%") append(found, {"d{0..99}", "10*d10", "10*d{0..9}"});
  for (const std::string& text : found)
    add_model(models, text, models.empty() ? 0 : -overwhelming - as_double(models.size()) / 100);
  return models;
}

// Whether a model would explain the rolls nearly as well as the best. A flat die that only adds
// faces which never came up is no reason to ask.
bool is_rival(const Fitted& other, const Fitted& best) {
  const bool only_larger = other.model->is_flat() && best.model->is_flat() &&
                           other.model->chances.size() >= best.model->chances.size();
  return other.model != best.model && other.likelihood.slips == 0 && !only_larger &&
         other.likelihood.fair > best.likelihood.any - overwhelming;
}

[[noreturn]] void ask_among(const RollLog& log, const LoggedDie& die,
                            const std::vector<Fitted>& all) {
  std::vector<Offer> offers;
  for (const Fitted& each : all) {
    if (&each != all.data() && !is_rival(each, all[0])) continue;
    const double odds = std::exp(all[0].likelihood.any - each.likelihood.any);
    offers.push_back(
        {mention("model", each.model->text),
         fmt::format("it shows {} to {}, and is {}", each.model->low(), each.model->high(),
                     &each == all.data() ? "the likeliest"
                                         : fmt::format("{:.3g} times less likely", odds))});
  }
  ask(fmt::format("{}: the rolls of {}, from {} to {}, are too few to tell which die it is.",
                  log.source, quote(die.name), die.faces.front().label, die.faces.back().label),
      offers);
}

// A die with as many sides as the highest roll, if it explains the rolls far better than the model.
std::string smaller_die(const RollLog& log, const LoggedDie& die, const Fitted& best) {
  std::vector<Model> models;
  if (log.typed || as_double(die.faces.back().low) >= best.model->high()) return {};
  add_model(models, syntax::print_sides(die.faces.back().low), best.model->prior);
  if (models.empty()) return {};
  const Likelihood found = likelihood_of(models[0], log, die);
  const bool fits =
      found.slips == 0 && found.fair > std::max(found.any - 1, best.likelihood.any + overwhelming);
  return fits ? models[0].text : "";
}

// Counts without faces are those of a die with as many, or of a usual sum with as many outcomes.
std::vector<Model> models_for_counts(std::size_t faces) {
  std::vector<Model> models;
  add_model(models, syntax::print_sides(Value(faces)), std::log(4e-4));
  for (const Model& model : readers::usual_models()) {
    if (!table::is_usual_die(as_double(faces)) && model.chances.size() == faces &&
        !model.is_flat() && model.low() != 0)
      models.push_back(model);
  }
  return models;
}

// `usual` is the model of most dice of the log. In a class, the pupil who happened to roll no 5 or
// 6 had the same die as the others.
Guess guess_model(const RollLog& log, const LoggedDie& die, const std::string& name,
                  const std::string& usual, bool may_ask) {
  std::vector<Model> own = models_named(name);
  const bool is_named = !own.empty();
  if (!is_named && log.typed && (own = models_for_counts(die.faces.size())).size() < 2)
    return {syntax::print_sides(std::ssize(die.faces))};
  const auto bin =
      std::ranges::find_if(die.faces, [](const LoggedFace& face) { return face.low != face.high; });
  if (!is_named && bin != die.faces.end())
    fail_at_face(
        log, *bin,
        fmt::format(
            "{} is a bin of faces, so the die cannot be guessed. Name it with {}, such as {}.",
            quote(bin->label), mention("model"), mention("model", "12d6cs>=5")));
  const std::vector<Fitted> all = fitted(own.empty() ? readers::usual_models() : own, log, die);
  const Fitted& best = all[0];
  const bool has_rolls = std::ranges::any_of(die.faces, &LoggedFace::count);
  for (const Fitted& each : all) {
    if (!is_named && each.model->text == usual && each.likelihood.slips == 0 &&
        each.likelihood.any > best.likelihood.any - overwhelming)
      return {usual};
  }
  if (may_ask && !is_named && has_rolls && best.likelihood.slips == 0 &&
      std::ranges::any_of(all, [&](const Fitted& each) { return is_rival(each, best); }))
    ask_among(log, die, all);
  return {best.model->text, is_named, has_rolls ? smaller_die(log, die, best) : ""};
}

}  // namespace

void fail_outside(const RollLog& log, const LoggedDie& die, const LoggedFace& face,
                  const std::string& model) {
  if (log.denominator != 1) {
    fail_at_face(log, face,
                 fmt::format("{} is not a face of {}. Correct it, or change {}.",
                             printable(face.label), model, mention("model")));
  }
  const std::vector<Fitted> all = fitted(readers::usual_models(), log, die);
  const auto holding =
      std::ranges::find(all, 0, [](const Fitted& each) { return each.likelihood.slips; });
  const Value low = die.faces.front().high;
  const Value high =
      die.faces.back().high == highest_value ? die.faces.back().low : die.faces.back().high;
  const std::string other = holding != all.end() ? holding->model->text
                            : low > 0            ? syntax::print_sides(high)
                                                 : fmt::format("d{{{}..{}}}", low, high);
  fail_at_face(
      log, face,
      fmt::format(
          "{} is not a face of {}. Correct it, or name the die with {}, such as {}{}.",
          printable(face.label), model, mention("model"), mention("model", other),
          log.dice.size() > 1 ? ", or the column of the rolls with " + mention("column") : ""));
}

std::optional<std::string> usual_model(const std::vector<std::string>& models) {
  std::map<std::string, std::size_t> uses;
  for (const std::string& model : models) {
    if (2 * ++uses[model] > models.size() && models.size() > 2) return model;
  }
  return {};
}

std::vector<Guess> guess_models(const RollLog& log) {
  if (log.denominator != 1) fail("a die with decimal faces needs {}.", mention("model"));
  if (!log.labels.empty())
    return std::vector(log.dice.size(), Guess{syntax::print_sides(std::ssize(log.labels))});
  // Beside d1, the names d2 and d6 are those of the second and the sixth die.
  const bool numbered = std::ranges::any_of(log.dice, [](const LoggedDie& die) {
    const auto word = table::find_dice(die.name);
    return word && word->count.empty() && table::cell_value(word->sides) <= 1 &&
           is_digit(word->sides[0]);
  });
  const auto name_of = [&](const LoggedDie& die) {
    return numbered ? "" : die.kind.empty() ? die.name : die.kind;
  };
  std::vector<std::string> likeliest;
  for (const LoggedDie& die : log.dice)
    likeliest.push_back(guess_model(log, die, name_of(die), {}, false).model);
  const std::string usual = usual_model(likeliest).value_or("");
  std::vector<Guess> guesses;
  for (const LoggedDie& die : log.dice)
    guesses.push_back(guess_model(log, die, name_of(die), usual, true));
  return guesses;
}

}  // namespace kybos::audit
