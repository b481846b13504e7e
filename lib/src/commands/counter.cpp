#include "commands/sweep.hpp"
#include "report/tables.hpp"

namespace kybos::reports {
namespace {

std::string coverage_finding(const Coverage& covered, std::size_t opponents) {
  const std::string text =
      fmt::format("{} of {} choices by {} can be beaten", count_text(covered.answered),
                  count_text(covered.choices), counted(opponents, "opponent"));
  return text +
         (covered.answered == covered.choices
              ? fmt::format(
                    ": the last of {} players always has a die that beats each of the others.",
                    opponents + 1)
              : ".");
}

}  // namespace

Report counter(const DiceSet& set, const CounterOptions& options, const Control& control) {
  const auto covered = computed_once([=] { return coverage(set, options, control); });
  const auto listed = computed_once([=] { return answers(set, options, control); });
  const Integer choices = binomial(set.size(), options.opponents);
  const Table list{"answers",
                   {"opponents", "die", "dice", "least_win"},
                   [=](const RowSink& sink) {
                     for (const Answer& answer : listed()) {
                       Cells row{join(names_of(set, answer.opponents), " ")};
                       append(row, answer.die ? Cells{set[*answer.die].name(), answer.dice,
                                                      exactly(answer.least_win)}
                                              : Cells(3));
                       if (!sink(row)) return;
                     }
                   },
                   choices > 1'000'000};
  const Table summary{"summary", {"opponents", "choices", "answered"}, [=](const RowSink& sink) {
                        sink({options.opponents, covered().choices, covered().answered});
                      }};
  Report report{set.name(), {list, summary}, notes_on(set, control)};
  present(report, [=] {
    View view{{}, {}, {coverage_finding(covered(), options.opponents)}};
    constexpr int most_listed = 20'000;
    if (choices > most_listed) return view;
    view.tables.push_back(show(list, {{"opponents"},
                                      {"die", ColumnStyle::plain, "answer"},
                                      {"dice"},
                                      {"least_win", ColumnStyle::chance, "wins at least"}}));
    std::vector<std::string> unanswered;
    for (const Answer& answer : listed()) {
      if (!answer.die)
        unanswered.push_back("{" + join(names_of(set, answer.opponents), ", ") + "}");
    }
    if (!unanswered.empty())
      view.findings.push_back(fmt::format("Nothing beats {}.", listing(unanswered, "or")));
    return view;
  });
  return report;
}

}  // namespace kybos::reports
