// With two dice each, Rowett's cycle runs the other way. A ready-made report gives the details.

#include "study.hpp"

namespace {

std::string sentence_on(const kybos::Flip& flip, const kybos::DiceSet& dice) {
  return "Between " + dice[flip.a].name() + " and " + dice[flip.b].name() + ", " +
         (flip.winner ? dice[*flip.winner].name() : "nobody") + " takes the lead with 2 dice.";
}

study::Result two_dice(const study::Setup& setup) {
  constexpr std::size_t most_dice = 20;
  constexpr std::size_t most_measured = 3;
  const kybos::DiceSet& dice = setup.dice;
  if (dice.size() > most_dice)
    throw setup.unsuitable("every pair is rolled, so it may have at most 20 dice.");
  const std::vector<kybos::WinMatrix> wins = kybos::win_matrices(dice, 2, setup.control);

  kybos::Experiment experiment{
      .question = "Does the better die stay better when each player rolls twice and adds?"};
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (const kybos::Flip& flip : kybos::flips(wins)) {
    if (!flip.is_decided) throw setup.unsuitable("the winner of some pair is undecided.");
    experiment.prediction.push_back(sentence_on(flip, dice));
    if (pairs.size() == most_measured) continue;
    pairs.push_back(wins[0].beats(flip.a, flip.b) ? std::pair{flip.a, flip.b}
                                                  : std::pair{flip.b, flip.a});
  }
  if (pairs.empty()) {
    const auto cycle = kybos::structure(wins[0]).strongest;
    if (!cycle)
      throw setup.unsuitable(
          "it has no cycle, and no winner changes with two dice. Try --with grime.");
    experiment.prediction = {"Yes: with these dice, no pair changes its winner."};
    pairs.emplace_back(cycle->dice[0], cycle->dice[1]);
  }

  for (const auto& [a, b] : pairs) {
    for (const kybos::Value count : {1, 2})
      experiment.measurements.push_back(study::measure_edge(
          dice[a].name() + "'s edge over " + dice[b].name() +
              (count == 1 ? ", one die each" : ", two dice each"),
          dice[a].roll(), dice[b].roll(), {.dice = count},
          setup.sampling_of_row(experiment.measurements.size()), setup.control));
  }
  experiment.findings = {
      "An edge is the share of wins less the share of losses, so a negative one means defeat. The "
      "table of all pairs has rolls of its own."};
  kybos::Report details = kybos::reports::reversal(
      dice, 2, kybos::Rule::margin, {.trials = setup.sampling.trials, .seed = setup.sampling.seed},
      setup.control);
  details.title = "One die or two: " + dice.name();
  return {experiment, details};
}

}  // namespace

int main(int argc, char** argv) {
  return study::run({.name = "sim_two_dice",
                     .summary = "Which winners change when each player rolls two dice",
                     .default_set = "rowett",
                     .default_sampling = {.trials = 100'000'000, .seed = 2005},
                     .conduct = two_dice},
                    argc, argv);
}
