#include "command.hpp"

namespace kybos::cli {

Command census_command() {
  return {"census",
          "Count ties and cycles among all dice of a kind",
          "census --faces 6 --max-value 6 --sum 21",
          {{{"--faces", "F", "Faces on each die", Option::Takes::value, true},
            {"--max-value", "V", "Faces run from 1 to V", Option::Takes::value, true},
            {"--sum", "S", "Only dice whose faces sum to S"},
            {"--trials", "N", "Estimate from N random triples instead of counting"},
            {"--alpha", "A", "The chance that an interval misses (default 1e-4)"}},
           rule_option(),
           seed_option()},
          [](Invocation& in) {
            return reports::census(
                {*in.value("--faces"), *in.value("--max-value"), in.value("--sum"), in.rule()},
                in.checking(), in.control);
          }};
}

}  // namespace kybos::cli
