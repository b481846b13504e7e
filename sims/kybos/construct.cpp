#include "kybos/construct.hpp"

#include <fmt/format.h>

#include "command.hpp"
#include "report/tables.hpp"

namespace kybos::cli {
namespace {

Options positional(const char* name, const char* help) {
  return {{name, "", help, Option::Takes::value, true}};
}

Report run_construct_cycle(Invocation& in) {
  const std::size_t dice = *in.count("K", 0);
  const double tolerance = in.number("--tolerance").value_or(1e-4);
  const Report report = reports::dice(construct_cycle(dice, tolerance, in.control));
  return reports::introduced(
      report, {fmt::format("Each die beats the next with a chance within {:g} of {:.8f}, the best "
                           "possible. 4:61 is the face 4 with weight 61.",
                           tolerance, best_cycle_win(dice))});
}

}  // namespace

Command construct_command() {
  return {
      "construct",
      "Build dice by formula",
      "construct paley 7",
      {},
      {},
      {{"munoz-perera",
        "N dice of N faces, each beating the one before",
        "construct munoz-perera 5",
        {positional("N", "How many dice")},
        [](Invocation& in) {
          return reports::dice(construct_munoz_perera(*in.count("N", 0), in.control));
        }},
       {"paley",
        "Die i beats die j when j - i is a square modulo P",
        "construct paley 7",
        {positional("P", "A prime that leaves 3 when divided by 4")},
        [](Invocation& in) {
          return reports::dice(construct_paley(*in.count("P", 0), in.control));
        }},
       {"cycle",
        "Weighted dice in a cycle that is nearly the strongest possible",
        "construct cycle 3 --tolerance 0.001",
        {positional("K", "How many dice"),
         {{"--tolerance", "T", "How far below the best the weakest link may be (default 1e-4)"}}},
        run_construct_cycle},
       {"tournament",
        "Dice for any list of who beats whom",
        "construct tournament pairs.txt",
        {positional("FILE", "Lines such as 'A beats B', or - for standard input")},
        [](Invocation& in) {
          return reports::dice(construct_tournament(
              in.take(read_pairings(in.reads(*in.text("FILE")), in.control.limits)), in.control));
        }}}};
}

}  // namespace kybos::cli
