// The commands for more than two players: counter and contest.

#include "reports/tables.hpp"

namespace kybos::reports {
namespace {

std::vector<std::string> names_of(const DiceSet& set, const std::vector<std::size_t>& dice) {
  std::vector<std::string> names;
  for (const std::size_t die : dice) names.push_back(set[die].name());
  return names;
}

std::string coverage_finding(const Coverage& covered, std::size_t opponents) {
  const auto count = [](const Integer& number) {
    return number.fits_ulong_p() ? grouped(number.get_ui()) : number.get_str();
  };
  const std::string text =
      fmt::format("{} of {} choices by {} can be beaten", count(covered.answered),
                  count(covered.choices), counted(opponents, "opponent"));
  return text +
         (covered.answered == covered.choices
              ? fmt::format(
                    ": the last of {} players always has a die that beats each of the others.",
                    opponents + 1)
              : ".");
}

}  // namespace

Report counter(const DiceSet& set, const CounterOptions& options, const Control& control) {
  const auto covered = once([=] { return coverage(set, options, control); });
  const auto listed = once([=] { return answers(set, options, control); });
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
                                      {"die", Look::plain, "answer"},
                                      {"dice"},
                                      {"least_win", Look::chance, "wins at least"}}));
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

Report contest(const DiceSet& set, const ContestOptions& options, const Checking& checking,
               const Control& control) {
  const std::vector<Share> shares = kybos::contest(set, options, control);
  std::vector<std::string> columns{"die", "outright", "shared"};
  std::vector<Cells> rows;
  std::vector<Rational> outcomes;
  Rational tied = 1;
  for (std::size_t i = 0; i < set.size(); ++i) {
    rows.push_back({set[i].name(), exactly(shares[i].outright), exactly(shares[i].shared)});
    tied -= outcomes.emplace_back(shares[i].outright);
  }
  outcomes.push_back(tied);
  std::vector<std::string> leaders;
  const Rational best = std::ranges::max_element(shares, {}, &Share::shared)->shared;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (shares[i].shared == best) leaders.push_back(set[i].name());
  }
  std::vector<std::string> findings{fmt::format(
      "{} {} most often: {}, with ties split. First place is tied {} of the time.",
      listing(leaders), leaders.size() > 1 ? "win" : "wins", chance(best), chance(tied))};
  Report report{set.name(), {}, notes_on(set, control)};
  if (checking.trials > 0) {
    validate::Check check{validate::play_contest(set, options, sampling_for(checking, 0), control)};
    check.fit = chi_square(check.tally, validate::distribution_of(outcomes), checking.alpha);
    report.rejected = correct({&check}, checking.alpha);
    append(columns, {"simulated_outright", "low", "high", "p_value", "verdict"});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      append(rows[i], share_cells(check.tally, static_cast<Value>(i), checking.alpha));
      append(rows[i], {PValue{check.fit.log_p}, verdict_cell(check.fit)});
    }
    findings.push_back(agreement({&check}, checking));
  }
  report.tables = {table_of("players", columns, std::move(rows))};
  present(report, [=, table = report.tables[0]] {
    return View{{fmt::format("{}: all roll at once, with {}. The {} roll wins.", set.name(),
                             describe(options.match), options.lowest ? "lowest" : "highest")},
                {show(table, {{"die"},
                              {"outright", Look::chance},
                              {"shared", Look::chance, "with ties split"},
                              {"simulated_outright", Look::percent, "won outright"}})},
                findings};
  });
  return report;
}

}  // namespace kybos::reports
