#include "command.hpp"

namespace kybos::cli {

Command report_command() {
  return {"report",
          "Analyse a set or the whole catalogue, and confirm it all by rolling",
          "report rowett --out reports",
          {set_options(false), checking_options("For each result (default 1e7)")},
          [](Invocation& in) {
            return reports::report(in.set(), in.checking(Sampling{}.trials), in.control);
          }};
}

}  // namespace kybos::cli
