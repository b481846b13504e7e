#include "commands/shared/guessed_models.hpp"

#include <fmt/format.h>

#include <map>

#include "base/mention.hpp"
#include "base/text.hpp"
#include "table/grid.hpp"

namespace kybos::reports {
namespace {

using audit::DieAudit;

// The names of the dice that have the same key, which is two models. Empty keys are left out.
template <typename Key>
auto names_by(const std::vector<DieAudit>& dice, Key key_of) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> names;
  for (const DieAudit& die : dice) {
    const std::string key = die.guess ? key_of(*die.guess) : "";
    if (!key.empty()) names[{die.model_text, key}].push_back(die.name);
  }
  return names;
}

// One mistyped roll can make a die look like a larger one.
std::vector<std::string> odd_model_notes(const std::vector<DieAudit>& dice) {
  std::vector<std::string> models;
  for (const DieAudit& die : dice) models.push_back(die.model_text);
  const auto usual = audit::usual_model(models);
  std::vector<std::string> odd;
  for (const DieAudit& die : dice) {
    if (usual && die.model_text != *usual && !die.guess->is_named)
      odd.push_back(fmt::format("{} as {}", die.name, die.model_text));
  }
  if (odd.empty()) return {};
  return {fmt::format(
      "tested most dice as {0}, but {1}. If all are the same, {2} finds any mistyped roll.", *usual,
      listing(odd), mention("model", *usual))};
}

}  // namespace

std::vector<std::string> inference_sentences(const std::vector<DieAudit>& dice) {
  const auto verb = [](const audit::Guess& guess) {
    return guess.is_named ? "The log names" : "Inferred";
  };
  std::vector<std::string> sentences;
  for (const auto& [key, names] : names_by(dice, verb))
    sentences.push_back(fmt::format("{} the model {} for {}. {} names another.", key.second,
                                    key.first, listing(names), mention("model")));
  return sentences;
}

std::vector<std::string> model_notes(const std::vector<DieAudit>& dice) {
  std::vector<std::string> notes = odd_model_notes(dice);
  const auto is_unusual = [](const audit::Guess& guess) {
    const bool is_sold =
        guess.model[0] == 'd' &&
        table::is_usual_die(table::cell_magnitude(guess.model.substr(1)).value_or(0));
    return guess.is_named || is_sold ? "" : "inferred";
  };
  for (const auto& [models, names] : names_by(dice, is_unusual))
    notes.push_back(fmt::format("tested {} as {}, which fits the rolls best. {} names another die.",
                                listing(names), models.first, mention("model")));
  for (const auto& [models, names] : names_by(dice, [](auto& guess) { return guess.also_fits; }))
    notes.push_back(fmt::format(
        "the rolls of {0} do not fit the model {1}, but they fit {2}. If that is what was rolled, "
        "give {3}.",
        listing(names), models.first, models.second, mention("model", models.second)));
  return notes;
}

}  // namespace kybos::reports
