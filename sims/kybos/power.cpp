#include "base/fail.hpp"
#include "command.hpp"

namespace kybos::cli {
namespace {

Report run_power(Invocation& in) {
  in.exclude("--actual", "--bias");
  PowerOptions options;
  options = {in.number("--alpha").value_or(options.alpha),
             in.number("--power").value_or(options.power)};
  const Expression model = *in.expression("--model");
  if (const auto actual = in.expression("--actual"))
    return reports::power(model, *actual, options, in.control);
  if (const auto bias = in.number("--bias"))
    return reports::power(model, *bias, options, in.control);
  fail("power needs --actual or --bias. Try kybos power --help.");
}

}  // namespace

Command power_command() {
  return {"power",
          "How many rolls it takes to catch a biased die",
          "power --model d6 --actual 'd{1..5,6:1.2}'",
          {{{"--model", "EXPR", "The die that it should be", Option::Takes::value, true},
            {"--actual", "EXPR", "The die that it really is"},
            {"--bias", "B", "Instead of --actual: every face is this far off, such as 0.1"},
            {"--alpha", "A", "The level of the test (default 0.05)"},
            {"--power", "P", "The wanted chance of catching it (default 0.8)"}},
           expression_options(false)},
          run_power};
}

}  // namespace kybos::cli
