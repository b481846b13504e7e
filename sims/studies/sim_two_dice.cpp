// With two dice each, Rowett's cycle runs the other way. A ready-made report does the work.

#include "study.hpp"

namespace {

kybos::Report two_dice() {
  const kybos::DiceSet dice = kybos::catalog("rowett");
  for (const kybos::Flip& flip : kybos::flips(kybos::win_matrices(dice, 2))) {
    std::cout << "Between " << dice[flip.a].name() << " and " << dice[flip.b].name() << ", "
              << (flip.winner ? dice[*flip.winner].name() : "nobody") << " takes the lead with "
              << flip.dice << " dice.\n";
  }
  return kybos::reports::reversal(dice, 2, kybos::Rule::margin,
                                  {.trials = 100'000'000, .seed = 2005});
}

}  // namespace

int main(int argc, char** argv) { return run_study(argc, argv, "sim_two_dice", two_dice); }
