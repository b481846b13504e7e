// Sicherman's dice roll the same totals as two ordinary dice. One misprinted face spoils it.

#include "study.hpp"

namespace {

kybos::Report sicherman() {
  const kybos::Distribution ordinary = kybos::distribution(kybos::parse("2d6"));
  std::vector<std::vector<kybos::Cell>> rows;
  for (const std::string pair : {"sicherman.A + sicherman.B", "d{1,2,2,3,2,4} + sicherman.B"}) {
    const kybos::Expression roll = kybos::parse(pair);
    const kybos::Rational apart = kybos::distance(kybos::distribution(roll), ordinary);
    const kybos::Tally tally = kybos::simulate(roll, {.trials = 100'000'000, .seed = 1978});
    const kybos::Fit fit = kybos::chi_square(tally, ordinary);
    const std::string verdict(to_string(fit.verdict));
    std::cout << pair << " is at distance " << apart.get_str() << " from 2d6, and its rolls are "
              << verdict << ".\n";
    rows.push_back({pair, kybos::to_double(apart), whole(tally.trials()), fit.statistic,
                    kybos::PValue{fit.log_p}, verdict});
  }
  return {"Sicherman's dice",
          {table_of("sicherman", {"pair", "distance", "trials", "statistic", "p_value", "verdict"},
                    rows)}};
}

}  // namespace

int main(int argc, char** argv) { return run_study(argc, argv, "sim_sicherman", sicherman); }
