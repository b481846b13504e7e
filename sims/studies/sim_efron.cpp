// Both players pick one of Efron's dice at once. Optimal and naive strategies play each other.

#include "study.hpp"

namespace {

kybos::Report efron() {
  const kybos::DiceSet dice = kybos::catalog("efron");
  const kybos::Solution game = kybos::solve(kybos::win_matrix(dice).payoff());
  const std::vector<std::pair<std::string, kybos::Strategy>> strategies{
      {"optimal 1", game.row.front()},
      {"optimal 2", game.row.back()},
      {"uniform", kybos::Strategy(4, kybos::fraction(1, 4))},
      {"always A", {1, 0, 0, 0}},
      {"always C", {0, 0, 1, 0}}};

  kybos::Report report{"Efron's game"};
  std::vector<std::vector<kybos::Cell>> rows;
  for (const auto& [name, strategy] : strategies) {
    kybos::Rational worst = 1;
    for (const auto& [other, reply] : strategies) {
      const kybos::Duel exact = kybos::duel(kybos::Player{dice, strategy}, {dice, reply});
      const kybos::Tally played =
          kybos::play(kybos::Player{dice, strategy}, {dice, reply}, {}, {.seed = rows.size()});
      const kybos::Fit fit = kybos::chi_square(played, kybos::distribution(exact));
      rows.push_back(
          {name, other, kybos::to_double(exact.win - exact.loss), edge_of(played), fit.p_value});
      report.rejected = report.rejected || fit.verdict == kybos::Verdict::rejected;
      worst = std::min<kybos::Rational>(worst, exact.win - exact.loss);
    }
    std::cout << "The strategy '" << name << "' gains " << worst.get_str()
              << " against its worst opponent here.\n";
  }
  std::cout << "The value of the game is " << game.value.get_str()
            << ", and only an optimal strategy is sure of it.\n";
  report.tables = {
      table_of("efron", {"strategy", "against", "payoff", "simulated_payoff", "p_value"}, rows)};
  return report;
}

}  // namespace

int main(int argc, char** argv) { return run_study(argc, argv, "sim_efron", efron); }
