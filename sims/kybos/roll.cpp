#include "command.hpp"

namespace kybos::cli {

Command roll_command() {
  return {"roll",
          "Roll, and show each result",
          "roll 4d6kh3 --times 6",
          {expression_options(true),
           {{"--times", "N", "How many rolls (default 1)"},
            {"--engine", "vector|boost", "The fast engine (default), or the plain reference"}},
           seed_option()},
          [](Invocation& in) {
            return reports::roll(
                in.sweep(), {in.count("--times").value_or(1), in.seed(), in.engine()}, in.control);
          }};
}

}  // namespace kybos::cli
