#include "base/fail.hpp"
#include "command.hpp"

namespace kybos::cli {
namespace {

Report run_game(Invocation& in) {
  for (const char* option : {"SET", "--against", "--dice", "--rounds"})
    in.exclude(option, "--payoff");
  if (!in.has("SET") && !in.has("--payoff"))
    fail("game needs a set of dice, or --payoff FILE. Try kybos game --help.");
  const auto set = in.set();
  const reports::GameOptions options{in.set("--against"), in.match(),
                                     in.text("--strategy").value_or(""), in.checking()};
  if (set) return reports::game(*set, options, in.control);
  return reports::game(in.take(read_payoffs(in.reads(*in.text("--payoff")), in.control.limits)),
                       options, in.control);
}

}  // namespace

Command game_command() {
  return {
      "game",
      "The value and the optimal strategies of a zero-sum game",
      "game efron --strategy uniform",
      {set_options(false),
       {{"--against", "SET", "The column player's dice, if they are others", Option::Takes::many},
        {"--payoff", "FILE", "Instead of dice: a table of the row player's gains"},
        {"--strategy", "MIX",
         "See how far your own mix can be exploited: 1,1,2 or A:0.5,C:0.5 or uniform"}},
       match_options(),
       checking_options("Also play the strategies out N times, and test the results")},
      run_game};
}

}  // namespace kybos::cli
