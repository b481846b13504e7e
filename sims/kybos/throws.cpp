#include "command.hpp"

namespace kybos::cli {

Command throws_command() {
  return {"throws",
          "Every pair of faces of two dice, by their sum",
          "throws sicherman.A sicherman.B --sum 8",
          {{{"FIRST", "", "An expression", Option::Takes::value, true},
            {"SECOND", "", "Another", Option::Takes::value, true}},
           {{"--sum", "N", "Only the throws that make N"}},
           expression_options(false)},
          [](Invocation& in) {
            return reports::throws(*in.expression("FIRST"), *in.expression("SECOND"),
                                   in.value("--sum"), in.control);
          }};
}

}  // namespace kybos::cli
