#include "command.hpp"

namespace kybos::cli {

Command dist_command() {
  return {"dist",
          "The exact distribution of each expression",
          "dist 4d6kh3 3d6",
          {expression_options(true)},
          [](Invocation& in) { return reports::dist(in.sweep(), in.control); }};
}

}  // namespace kybos::cli
