// kybos counter: the die with which the last player beats each of several opponents.

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"

namespace kybos::reports::counter_command {
namespace {

constexpr Parameter<std::uint64_t> opponents{.name = "opponents",
                                             .placeholder = "K",
                                             .help = "How many opponents each pick a die first",
                                             .by_place_in_python = true};
constexpr Parameter<Values> dice_counts{
    .name = "dice",
    .placeholder = "M,...",
    .help = "The numbers of dice that the last player may choose from",
    .default_text = "1"};

constexpr TableLayout summary_layout{.name = "summary", .columns = "opponents, choices, answered"};

std::string coverage_finding(const Coverage& covered, std::size_t rivals) {
  const std::string text =
      fmt::format("{} of {} choices by {} can be beaten", count_text(covered.answered),
                  count_text(covered.choices), counted(rivals, "opponent"));
  if (covered.answered != covered.choices) return text + ".";
  return fmt::format("{}: the last of {} players always has a die that beats each of the others.",
                     text, rivals + 1);
}

void add_unanswered(View& view, const DiceSet& set, const std::vector<Answer>& all) {
  std::vector<std::string> unanswered;
  for (const Answer& each : all) {
    if (!each.die) unanswered.push_back("{" + join(names_of(set, each.opponents), ", ") + "}");
  }
  if (!unanswered.empty())
    view.findings.push_back(fmt::format("Nothing beats {}.", listing(unanswered, "or")));
}

// Counting the answers is far quicker than listing them, so each is done only if it is asked for.
Report answer(const DiceSet& set, const CounterOptions& options, const Control& control) {
  const auto covered = computed_once([=] { return coverage(set, options, control); });
  const auto listed = computed_once([=] { return answers(set, options, control); });
  const Integer choices = binomial(set.size(), options.opponents);
  Table list = answers_table(answers_layout, set, listed);
  list.on_request = choices > 1'000'000;
  const Table summary = table_of(summary_layout, [=](const RowSink& sink) {
    sink(cells(options.opponents, covered().choices, covered().answered));
  });
  Report report{set.name(), {list, summary}, notes_on(set)};
  present(report, [=] {
    View view{.findings = {coverage_finding(covered(), options.opponents)}};
    constexpr int most_listed = 20'000;
    if (choices > most_listed) {
      view.findings.push_back(fmt::format("The answers are too many to show. {} lists them.",
                                          mention("table", "answers")));
      return view;
    }
    view.tables.push_back(show(list, {{"opponents"},
                                      {"die", ColumnStyle::plain, "answer"},
                                      {"dice"},
                                      {"least_win", ColumnStyle::chance, "wins at least"}}));
    add_unanswered(view, set, listed());
    return view;
  });
  return report;
}

Report run(Invocation& in) {
  const CounterOptions options{to_size(in.get(opponents)), in.get(dice_counts).list,
                               in.get(shared::rule)};
  return answer(in.get(shared::set), options, in.control());
}

}  // namespace

Command declare() {
  return {.name = "counter",
          .topic = Topic::sets,
          .summary = "The die that beats all of several opponents",
          .example = "counter grime --opponents 2 --dice 1,2",
          .parameters = {shared::set, opponents, dice_counts, shared::rule},
          .tables = {answers_layout, summary_layout},
          .run = run};
}

}  // namespace kybos::reports::counter_command
