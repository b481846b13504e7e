#include "command.hpp"

namespace kybos::cli {

Command same_command() {
  return {"same",
          "Whether two expressions have the same distribution",
          "same 2d6 sicherman.A+sicherman.B",
          {{{"FIRST", "", "An expression", Option::Takes::value, true},
            {"SECOND", "", "Another", Option::Takes::value, true}},
           expression_options(false)},
          [](Invocation& in) {
            return reports::same(*in.expression("FIRST"), *in.expression("SECOND"), in.control);
          }};
}

}  // namespace kybos::cli
