// A small edge in one roll becomes a large one in a match of many rounds.

#include "study.hpp"

namespace {

kybos::Report multi_roll() {
  const kybos::Expression green = kybos::parse("rowett.Green");
  const kybos::Expression red = kybos::parse("rowett.Red");
  kybos::Report report{"The edge as the rounds grow"};
  std::vector<std::vector<kybos::Cell>> rows;
  for (const kybos::Value rounds : {1, 2, 3, 5, 10, 20, 50, 100}) {
    const kybos::Duel exact = kybos::duel(green, red, {.rounds = rounds});
    const kybos::Tally played = kybos::play(green, red, {.rounds = rounds}, {.seed = rows.size()});
    const kybos::Fit fit = kybos::chi_square(played, kybos::distribution(exact));
    const double edge = kybos::to_double(exact.win - exact.loss);
    rows.push_back({whole(rounds), kybos::to_double(exact.win), kybos::to_double(exact.tie), edge,
                    edge_of(played), fit.p_value});
    report.rejected = report.rejected || fit.verdict == kybos::Verdict::rejected;
    if (rounds == 1) std::cout << "Green's edge over Red is " << edge << " in one round";
    if (rounds == 10) std::cout << ", and " << edge << " in a match of ten.\n";
  }
  report.tables = {
      table_of("multi_roll", {"rounds", "win", "tie", "edge", "simulated_edge", "p_value"}, rows)};
  return report;
}

}  // namespace

int main(int argc, char** argv) { return run_study(argc, argv, "sim_multi_roll", multi_roll); }
