#include "command.hpp"

namespace kybos::cli {

Command relabel_command() {
  return {"relabel",
          "Every set of dice with the same total as the given ones",
          "relabel 2d6 --min-face 0",
          {{{"EXPR", "", "A sum of dice, such as 2d6 or d4+d6", Option::Takes::value, true},
            {"--min-face", "N", "The lowest face allowed (default 1; 0 allows blanks)"},
            {"--sides", "A,B,...", "The sizes of the new dice (default: those of the given ones)"}},
           expression_options(false)},
          [](Invocation& in) {
            return reports::relabel(*in.expression("EXPR"),
                                    {in.value("--min-face"), in.values("--sides")}, in.control);
          }};
}

}  // namespace kybos::cli
