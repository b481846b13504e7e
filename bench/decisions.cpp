// Games with decisions, on one thread. A time runs from the text to the value of best play.

#include "kybos/decisions.hpp"

#include <set>
#include <string>

#include "bench.hpp"
#include "pig_by_hand.hpp"
#include "reference.hpp"

namespace {

constexpr const char* pig_against_hold_at_20 = R"(
  score = [0, 0]; player = 1;
  while max(score) < 100 {
    total = 0;
    while 1 {
      r = d6;
      if r == 1 { total = 0; break }
      total = total + r;
      if score[player] + total >= 100 or (player == 2 and total >= 20) { break }
      if player == 1 { choose move in ["roll", "hold"]; if move == "hold" { break } }
    }
    score[player] = score[player] + total; player = 3 - player
  }
  maximize score[1] >= 100)";

void measure_decisions(const std::string& work, const std::string& text,
                       kybos::Arithmetic arithmetic = kybos::Arithmetic::automatic) {
  measure("decide " + work, "kybos", [=](benchmark::State& state) {
    const kybos::Control control{.threads = 1, .arithmetic = arithmetic};
    kybos::Bounded found;
    for ([[maybe_unused]] auto pass : state) found = solve(kybos::parse(text), control).value();
    state.counters["answer"] = kybos::to_double(found.value);
  });
}

const bool decisions_registered = [] {
  std::set<std::string> measured;  // A game has a row for each play.
  for (const auto& [id, text] : reference_games("decisions.csv")) {
    if (!measured.insert(id).second) continue;
    measure_decisions(id, text);
    if (id != "solitaire-pig") continue;
    measure_decisions(id + ", in doubles", text, kybos::Arithmetic::floating);
    measure_decisions(id + ", exactly", text, kybos::Arithmetic::exact);
  }
  measure_decisions("pig against hold at 20", pig_against_hold_at_20);
  measure("decide pig", "a solver written by hand", [](benchmark::State& state) {
    for ([[maybe_unused]] auto pass : state)
      state.counters["answer"] = PigByHand().first_player_wins();
  });
  return true;
}();

}  // namespace
