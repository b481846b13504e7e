#include "command.hpp"

namespace kybos::cli {

Command matrix_command() {
  return {"matrix",
          "Who beats whom in a set, and its cycles",
          "matrix efron --rounds 10 --trials 1e6",
          {set_options(), match_options(), rule_option(),
           checking_options("Also play each pair out N times, and test the results")},
          [](Invocation& in) {
            return reports::matrix(*in.set(), in.match(), in.rule(), in.checking(), in.control);
          }};
}

}  // namespace kybos::cli
