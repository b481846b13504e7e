// A small edge in one roll becomes a large one in a match of many rounds.

#include <optional>
#include <sstream>

#include "study.hpp"

namespace {

// The winner and the loser of the pair with the smallest edge.
std::pair<kybos::Die, kybos::Die> closest_pair(const study::Setup& setup) {
  const kybos::WinMatrix wins = kybos::win_matrix(setup.dice, {}, setup.control);
  std::optional<std::pair<kybos::Die, kybos::Die>> closest;
  kybos::Rational smallest = 1;
  for (std::size_t a = 0; a < wins.rows(); ++a) {
    for (std::size_t b = 0; b < wins.rows(); ++b) {
      const kybos::Rational edge = study::edge_of(wins.duel(a, b));
      if (edge <= 0 || edge >= smallest) continue;
      smallest = edge;
      closest = {setup.dice[a], setup.dice[b]};
    }
  }
  if (!closest)
    throw setup.unsuitable(
        "it needs a die that beats another, though not in every roll. Try --with miwin.");
  return *closest;
}

study::Result multi_roll(const study::Setup& setup) {
  const auto [winner, loser] = closest_pair(setup);
  kybos::Experiment experiment{.question = winner.name() + " beats " + loser.name() +
                                           ". What becomes of its edge in a "
                                           "match, which goes to whoever wins more rounds?"};
  std::ostringstream prediction;
  prediction << "An edge is the share of wins less the share of losses. " << winner.name()
             << "'s edge over " << loser.name() << " is ";
  std::vector<study::Row> rows;
  for (const kybos::Value rounds : {1, 2, 3, 5, 10, 20, 50, 100}) {
    const kybos::Match match{.rounds = rounds};
    const kybos::Duel exact = kybos::duel(winner.roll(), loser.roll(), match, setup.control);
    const kybos::Measurement& measured = experiment.measurements.emplace_back(study::measure_edge(
        "The edge over " + std::to_string(rounds) + (rounds == 1 ? " round" : " rounds"),
        winner.roll(), loser.roll(), match, setup.sampling_of_row(rows.size()), setup.control));
    const double edge = kybos::to_double(measured.exact);
    const auto cell = [](const kybos::Rational& value, const kybos::Rational& error) {
      return kybos::Approximate{kybos::to_double(value), kybos::to_double(error)};
    };
    rows.push_back({study::whole(rounds), cell(exact.win, exact.error),
                    cell(exact.tie, exact.error), cell(measured.exact, measured.error),
                    study::edge_of(measured.tally), measured.fit.p_value});
    if (rounds == 1) prediction << edge << " in one round, and ";
    if (rounds == 10) prediction << edge << " in a match of ten.";
  }
  experiment.prediction = {prediction.str()};
  return {experiment,
          {"The edge as the rounds grow",
           {study::table_of("multi_roll",
                            {"rounds", "win", "tie", "edge", "simulated_edge", "p_value"}, rows)}}};
}

}  // namespace

int main(int argc, char** argv) {
  return study::run({.name = "sim_multi_roll",
                     .summary = "How the smallest edge in a set grows with the rounds of a match",
                     .default_set = "rowett",
                     .default_sampling = {.trials = 10'000'000, .seed = 0},
                     .conduct = multi_roll},
                    argc, argv);
}
