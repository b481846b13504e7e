// kybos power: how many rolls it takes to catch a biased die.

#include "stats/power.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "exact/answer.hpp"

namespace kybos::reports::power_command {
namespace {

constexpr Parameter<Expression> model_die{.name = "model",
                                          .placeholder = "EXPR",
                                          .help = "The die that it should be",
                                          .by_place_in_python = true};
constexpr Parameter<std::optional<Expression>> actual_die{.name = "actual",
                                                          .placeholder = "EXPR",
                                                          .help = "The die that it really is",
                                                          .by_place_in_python = true};
constexpr Parameter<std::optional<double>> even_bias{
    .name = "bias",
    .placeholder = "B",
    .help = "Instead of that: every face is this far off, such as 0.1"};

constexpr TableLayout power_layout{.name = "power", .columns = "alpha, power, rolls"};

// `truth` says what the die is really like.
Report power_report(const Sweep& sweep, const PowerOptions& options, std::uint64_t rolls,
                    const std::string& truth) {
  Report report{"Power",
                {table_of(power_layout, {cells(options.alpha, options.power, rolls)})},
                sweep.notes()};
  present(report, [=] {
    View view = sweep.restated();
    view.findings = {fmt::format("If {}, about {} reject {} at the {:g}% level, {:g} times in 100.",
                                 truth, counted(rolls, "roll"), sweep.label(0), 100 * options.alpha,
                                 100 * options.power),
                     "That is about the fewest that do. Counts are whole, so a few more can do "
                     "slightly worse."};
    return view;
  });
  return report;
}

Report answer(const Expression& model, const Expression& actual, const PowerOptions& options,
              const Control& control) {
  const OneJob job;
  const Sweep sweep({model, actual});
  stats::PowerStudy study(exact::distribution_of(model, control), options, control);
  return power_report(sweep, options, study.rolls_needed(exact::distribution_of(actual, control)),
                      "the die is really " + sweep.label(1));
}

Report answer(const Expression& model, double bias, const PowerOptions& options,
              const Control& control) {
  const OneJob job;
  const Sweep sweep({model});
  stats::PowerStudy study(exact::distribution_of(model, control), options, control);
  return power_report(sweep, options, study.rolls_needed(bias),
                      fmt::format("every face is off by {:g}%", 100 * bias));
}

Report run(Invocation& in) {
  in.exclude(actual_die, even_bias);
  const PowerOptions options{in.get(shared::fairness_alpha), in.get(shared::power)};
  const Expression model = in.get(model_die);
  if (const auto actual = in.get(actual_die)) return answer(model, *actual, options, in.control());
  if (const auto bias = in.get(even_bias)) return answer(model, *bias, options, in.control());
  fail("power needs {} or {}.", mention(actual_die.name), mention(even_bias.name));
}

}  // namespace

Command declare() {
  return {.name = "power",
          .topic = Topic::real_dice,
          .summary = "How many rolls it takes to catch a biased die",
          .example = "power --model d6 --actual 'd{1..5,6:1.2}'",
          .parameters = {model_die, actual_die, even_bias, shared::fairness_alpha, shared::power},
          .tables = {power_layout},
          .run = run};
}

}  // namespace kybos::reports::power_command
