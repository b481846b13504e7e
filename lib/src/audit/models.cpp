#include "audit/models.hpp"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "exact/answer.hpp"
#include "notation/print.hpp"
#include "table/grid.hpp"
#include "values/tail.hpp"

namespace kybos::audit {
namespace {

// The list is short, since each entry is a way for a loaded die to pass as something else. For that
// reason too, a d6 that never shows 6 is not taken for a d5.
std::vector<std::string> others_for(const LoggedDie& die, Others others) {
  std::vector<std::string> models{"2d4",  "3d4", "2d6", "2d8",    "2d10",
                                  "2d12", "3d6", "4d6", "4d6kh3", "4dF"};
  const Value highest = die.faces.back().low;
  if (highest > 20)
    append(models, {"2d20", "3d8", "3d10", "4d8", "5d6", "6d6", "8d6", "10d6", "10*d6+d6"});
  if (die.faces.front().low <= 0) {
    for (int coins = 2; coins <= 10; ++coins) models.push_back(fmt::format("{}d{{0,1}}", coins));
    if (highest == 2 || table::is_usual_die(as_double(highest) + 1))
      models.push_back(fmt::format("d{{0..{}}}", highest));
  }
  if (others != Others::sums) append(models, {"d3", "d14", "d16"});
  if (others == Others::any_size && highest > 1 && highest <= table::usual_sides.back())
    models.push_back(syntax::print_sides(highest));
  return models;
}

// The counts by the model's outcomes. It is empty if the model lacks a face.
std::map<Value, std::uint64_t> counts_under(const RollLog& log, const LoggedDie& die,
                                            const Distribution& model) {
  std::map<Value, std::uint64_t> counts;
  if (log.typed && die.faces.size() != model.size()) return {};
  for (const LoggedFace& face : die.faces) {
    const Value value = log.typed ? model.begin()[counts.size()].value : face.low;
    // A tally of 2d6 may start with a 1 that never came up. One that lists a 4 is not of a d3.
    if (value > listed_range(model).high || (face.count > 0 && model.weight(value) == 0)) return {};
    counts[value] = face.count;
  }
  return counts;
}

}  // namespace

const Distribution& Models::distribution_of(const Expression& roll) {
  if (!known_.contains(roll.text()))
    known_.emplace(roll.text(), exact::distribution_of(roll, control_));
  return known_.at(roll.text());
}

std::optional<Expression> Models::small_roll(const std::string& text) {
  const Limits small{.memory = 1e7, .work = 1e7, .length = 40};
  try {
    Expression roll = parse(text, {}, small);
    if (!known_.contains(text))
      known_.emplace(text, exact::distribution_of(roll, {.limits = small}));
    return roll;
  } catch (const Error&) {
    return {};
  }
}

double Models::likelihood(const LoggedDie& die, const std::string& model) {
  const Distribution& exact =
      known_.contains(model) ? known_.at(model) : distribution_of(parse(model));
  const auto counts = counts_under(log_, die, exact);
  double sum = counts.empty() ? -HUGE_VAL : 0;
  for (const auto& [value, count] : counts) {
    if (count > 0)
      sum += as_double(count) * (log2_of(exact.weight(value)) - log2_of(exact.total()));
  }
  return sum;
}

bool Models::holds(const LoggedDie& die, const std::string& model) {
  const Distribution& exact = distribution_of(parse(model));
  return std::ranges::all_of(die.faces, [&](const LoggedFace& face) {
    return face.count == 0 || may_occur(exact, face.low);
  });
}

std::string Models::likeliest(const LoggedDie& die, const std::vector<std::string>& models) {
  // People roll these far more often than the other sums, which a few rolls could pass for.
  const auto score = [&](const std::string& model) {
    return likelihood(die, model) + (model == "2d6" || model == "3d6" ? std::log2(30) : 0);
  };
  const std::string& best = *std::ranges::max_element(models, {}, score);
  return std::isfinite(score(best)) ? best : "";
}

std::optional<std::string> Models::fitting(const LoggedDie& die, Others others,
                                           const std::string& rival) {
  // A d6 is so common that only a d3 stands in for it.
  const bool common = others == Others::usual && rival == "d6";
  const std::string best =
      likeliest(die, common ? std::vector<std::string>{"d3"} : others_for(die, others));
  const double odds = std::log2(20);
  if (best.empty() || (!rival.empty() && likelihood(die, best) < likelihood(die, rival) + odds))
    return {};
  const Distribution& exact = known_.at(best);
  auto counts = counts_under(log_, die, exact);
  std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
  const Fit fit =
      test_counts(Tally(counts), exact, {.trials = 9999, .seed = options_.seed}, control_);
  // A fair 2d6 is rejected now and then, and is still no d12.
  constexpr double level = 0.01;
  return fit.p_value >= std::min(options_.alpha, level) ? std::optional(best) : std::nullopt;
}

std::string Models::suggestion(const LoggedDie& die) {
  if (const auto other = fitting(die, Others::sums)) return *other;
  std::vector<std::string> models{"d{0..9}", "d{0..99}"};
  for (const int sides : table::usual_sides) models.push_back(fmt::format("d{}", sides));
  std::string usual = likeliest(die, models);
  const LoggedFace& low = die.faces.front();
  const LoggedFace& high = die.faces.back();
  const Value top = high.high == highest_value ? high.low : high.high;
  if (!usual.empty() && usual != "d{0..99}") return usual;
  return low.high > 0 ? syntax::print_sides(top) : fmt::format("d{{{}..{}}}", low.high, top);
}

void Models::fail_outside(const LoggedDie& die, const LoggedFace& face, const std::string& model) {
  const std::string or_column =
      log_.dice.size() > 1 ? ", or the column of the rolls with " + mention("column") : "";
  fail_at_face(
      log_, face,
      fmt::format("{} is not a face of {}. Correct it, or name the die with {}, such as {}{}.",
                  printable(face.label), model, mention("model"), mention("model", suggestion(die)),
                  or_column));
}

}  // namespace kybos::audit
