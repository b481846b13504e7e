#include "command.hpp"

namespace kybos::cli {

Command contest_command() {
  return {"contest",
          "Each die's chance of winning when all roll at once",
          "contest oskar.A oskar.B oskar.G --trials 1e6",
          {set_options(),
           match_options(),
           {{"--lowest", "", "The lowest roll wins", Option::Takes::nothing}},
           checking_options("Also play the contest out N times, and test the results")},
          [](Invocation& in) {
            return reports::contest(*in.set(), {in.match(), in.has("--lowest")}, in.checking(),
                                    in.control);
          }};
}

}  // namespace kybos::cli
