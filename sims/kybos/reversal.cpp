#include "command.hpp"

namespace kybos::cli {

Command reversal_command() {
  return {"reversal",
          "Where the winner changes as more dice are rolled",
          "reversal rowett --max-dice 3",
          {set_options(),
           {{"--max-dice", "M", "Try from 1 to M dice each (default 10)"}},
           rule_option(),
           checking_options("Also play each pair out N times, and test the results")},
          [](Invocation& in) {
            return reports::reversal(*in.set(), in.value("--max-dice").value_or(10), in.rule(),
                                     in.checking(), in.control);
          }};
}

}  // namespace kybos::cli
