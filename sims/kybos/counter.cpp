#include "command.hpp"

namespace kybos::cli {

Command counter_command() {
  return {
      "counter",
      "The die that beats all of several opponents",
      "counter grime --opponents 2 --dice 1,2",
      {set_options(),
       {{"--opponents", "K", "How many opponents each pick a die first", Option::Takes::value,
         true},
        {"--dice", "M,...",
         "The numbers of dice that the last player may choose from (default 1)"}},
       rule_option()},
      [](Invocation& in) {
        const std::vector<Value> dice =
            in.has("--dice") ? in.values("--dice") : std::vector<Value>{1};
        return reports::counter(*in.set(), {*in.count("--opponents"), dice, in.rule()}, in.control);
      }};
}

}  // namespace kybos::cli
