// Both players pick one of Efron's dice at once. Optimal and naive strategies play each other, and
// each of them meets its best reply.

#include <algorithm>

#include "study.hpp"

namespace {

struct Plan {
  std::string name;
  kybos::Strategy strategy;
  bool operator==(const Plan&) const = default;
};

struct Game {
  kybos::DiceSet dice;
  kybos::RationalMatrix payoff;

  [[nodiscard]] Plan always(std::size_t die) const {
    Plan plan{"always " + dice[die].name(), kybos::Strategy(dice.size())};
    plan.strategy[die] = 1;
    return plan;
  }
  // No mixture does better against a plan than the best single die.
  [[nodiscard]] Plan best_reply(const Plan& plan) const {
    const std::vector<kybos::Rational> gains = kybos::payoffs(payoff, plan.strategy);
    return always(std::ranges::min_element(gains) - gains.begin());
  }
  [[nodiscard]] kybos::Rational least_gain(const Plan& plan) const {
    return std::ranges::min(kybos::payoffs(payoff, plan.strategy));
  }
};

Game game_of(const study::Setup& setup) {
  constexpr std::size_t most_dice = 100;
  if (setup.dice.size() > most_dice) throw setup.unsuitable("it may have at most 100 dice.");
  Game game{setup.dice, kybos::win_matrix(setup.dice, {}, setup.control).payoff()};
  for (std::size_t die = 0; die < game.dice.size(); ++die) {
    if (game.least_gain(game.always(die)) == 0)
      throw setup.unsuitable("no die beats " + game.dice[die].name() +
                             ", so there is no need to mix. Try --with grime.");
  }
  return game;
}

std::vector<Plan> plans_for(const Game& game, const kybos::Solution& solution) {
  std::vector<Plan> plans{{"optimal 1", solution.row.front()}};
  if (solution.row.size() > 1) plans.push_back({"optimal 2", solution.row.back()});
  const std::size_t size = game.dice.size();
  const Plan uniform{"uniform", kybos::Strategy(size, kybos::fraction(1, study::whole(size)))};
  plans.insert(plans.end(), {uniform, game.always(0)});
  if (game.best_reply(uniform) != plans.back()) plans.push_back(game.best_reply(uniform));
  return plans;
}

// Every plan against every other, and then against the best replies that are not among them.
std::vector<std::pair<Plan, Plan>> matchups_of(const Game& game, const std::vector<Plan>& plans) {
  std::vector<std::pair<Plan, Plan>> matchups;
  for (const Plan& plan : plans) {
    for (const Plan& other : plans) matchups.emplace_back(plan, other);
  }
  for (const Plan& plan : plans) {
    const Plan reply = game.best_reply(plan);
    if (std::ranges::count(plans, reply) == 0) matchups.emplace_back(plan, reply);
  }
  return matchups;
}

std::string prediction_for(const Game& game, const Plan& plan) {
  std::string mix;
  for (std::size_t die = 0; die < game.dice.size() && plan.name.starts_with("optimal"); ++die) {
    if (plan.strategy[die] != 0)
      mix += (mix.empty() ? " It picks " : ", ") + game.dice[die].name() + " with chance " +
             plan.strategy[die].get_str();
  }
  return "The strategy '" + plan.name + "' gains " + game.least_gain(plan).get_str() +
         " against its best reply, '" + game.best_reply(plan).name + "'." +
         (mix.empty() ? "" : mix + ".");
}

study::Result efron(const study::Setup& setup) {
  const Game game = game_of(setup);
  const std::vector<Plan> plans = plans_for(game, kybos::solve(game.payoff, setup.control));
  kybos::Experiment experiment{
      .question =
          "Both players pick a die at once. Which way of picking is safe, even against an "
          "opponent who knows it?",
      .prediction = {
          "A strategy gains its share of wins less its share of losses. The value of the "
          "game is 0, and only an optimal strategy is sure of it."}};
  for (const Plan& plan : plans) experiment.prediction.push_back(prediction_for(game, plan));

  kybos::Report details{"Picking a die at once: " + game.dice.name()};
  std::vector<study::Row> rows;
  std::vector<double> p_values;
  for (const auto& [plan, other] : matchups_of(game, plans)) {
    const kybos::Measurement measured = study::measure_edge(
        plan.name + " against " + other.name, kybos::Player{game.dice, plan.strategy},
        {game.dice, other.strategy}, {}, setup.sampling_of_row(rows.size()), setup.control);
    rows.push_back({plan.name, other.name, kybos::to_double(measured.exact),
                    study::edge_of(measured.tally), measured.fit.p_value,
                    measured.exact == game.least_gain(plan)});
    if (other == game.best_reply(plan)) experiment.measurements.push_back(measured);
    if (measured.fit.verdict != kybos::Verdict::too_few_rolls)
      p_values.push_back(measured.fit.p_value);
  }
  details.rejected = std::ranges::any_of(
      kybos::holm(p_values), [&](double adjusted) { return adjusted <= experiment.alpha; });
  details.tables = {study::table_of(
      "efron", {"strategy", "against", "payoff", "simulated_payoff", "p_value", "best_reply"},
      rows)};
  return {experiment, details};
}

}  // namespace

int main(int argc, char** argv) {
  return study::run({.name = "sim_efron",
                     .summary = "Ways of picking a die, each played against its best reply",
                     .default_set = "efron",
                     .default_sampling = {.trials = 10'000'000, .seed = 0},
                     .conduct = efron},
                    argc, argv);
}
