// kybos report: everything about one set or about the catalogue, each result beside its simulation.
//
// Each set is a part of the report, and has a folder of its own. The checks of all the sets form
// one family, so the chance of any false alarm in the whole report is at most the level.

#include <fmt/core.h>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "catalog/claims.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/study.hpp"
#include "commands/shared/sweep.hpp"
#include "kybos/catalog.hpp"
#include "kybos/reports.hpp"

namespace kybos::reports {
namespace report_command {
namespace {

constexpr Parameter<std::uint64_t> trials{
    .name = "trials", .placeholder = "N", .help = "Trials for each result", .default_text = "1e7"};

constexpr TableLayout validation_layout{
    .name = "validation",
    .columns = "set, check, trials, statistic, df, p_value, adjusted_p, verdict"};
constexpr TableLayout claims_layout{.name = "claims",
                                    .columns = "set, claim, published, computed, verdict"};
constexpr TableLayout settings_layout{.name = "settings",
                                      .columns = "trials, seed, alpha, version"};

// What the report finds across its sets.
struct Survey {
  struct Label {
    std::string set;
    std::string subject;
  };
  struct SetClaim : Claim {
    std::string set;
  };

  Checking checking;
  std::vector<std::shared_ptr<Study>> studies{};
  stats::Family checks{};
  std::vector<Label> labels{};  // One for each check
  std::vector<SetClaim> claims{};
};
using SurveyPtr = std::shared_ptr<const Survey>;

Table validation_table(const SurveyPtr& survey) {
  return table_of(validation_layout, survey->checks.size(), [survey](std::size_t i) {
    const stats::Check& check = *survey->checks[i];
    return cells(survey->labels[i].set, survey->labels[i].subject, check.tally.trials(),
                 fit_cells(check.fit), PValue{check.adjusted_log_p}, verdict_cell(check.fit));
  });
}

Table claims_table(const SurveyPtr& survey) {
  return table_of(claims_layout, survey->claims.size(), [survey](std::size_t i) {
    const Survey::SetClaim& claim = survey->claims[i];
    return cells(claim.set, claim.text, claim.published, claim.computed,
                 claim.holds ? "holds" : "fails");
  });
}

std::vector<std::string> check_findings(const Survey& survey) {
  std::vector<std::string> findings{agreement(survey.checks, survey.checking)};
  for (std::size_t i = 0; i < survey.checks.size(); ++i) {
    if (survey.checks[i]->fit.verdict == Verdict::rejected)
      findings.push_back(
          fmt::format("REJECTED, in {}: {}.", survey.labels[i].set, survey.labels[i].subject));
  }
  return findings;
}

std::vector<std::string> set_findings(const Survey& survey) {
  std::vector<std::string> sampled;
  std::vector<std::string> reversing;
  for (const auto& study : survey.studies) {
    if (study->is_sampled()) sampled.push_back(study->set().name());
    if (study->reverses_with_two_dice()) reversing.push_back(study->set().name());
  }
  std::vector<std::string> findings;
  if (!sampled.empty())
    findings.push_back(fmt::format(
        "The pairs of {} are too many to simulate, so they were sampled.", listing(sampled)));
  if (!reversing.empty())
    findings.push_back(
        fmt::format("With two dice each, the strongest cycle reverses in {}.", listing(reversing)));
  return findings;
}

std::vector<std::string> claim_findings(const std::vector<Survey::SetClaim>& claims) {
  if (claims.empty()) return {};
  std::vector<std::string> findings{fmt::format("{} of {} hold.",
                                                std::ranges::count(claims, true, &Claim::holds),
                                                counted(claims.size(), "published claim"))};
  for (const Survey::SetClaim& claim : claims) {
    if (!claim.holds)
      findings.push_back(fmt::format("Fails, in {}: \"{}\". Published: {}. Computed: {}.",
                                     claim.set, claim.text, claim.published, claim.computed));
  }
  return findings;
}

View survey_view(const Survey& survey) {
  ShownTable overview{"",
                      {"set", "dice", "tests", "weakest link", "strongest cycle"},
                      {ColumnStyle::plain, ColumnStyle::plain, ColumnStyle::plain,
                       ColumnStyle::chance, ColumnStyle::plain}};
  for (const auto& study : survey.studies) {
    const auto& cycle = study->structure.strongest;
    overview.rows.push_back(cells(study->set().name(), study->set().size(), study->checks().size(),
                                  cycle ? to_cell(cycle->least_win) : Cell(),
                                  cycle ? shortened(describe(study->set(), *cycle), 44) : "none"));
  }
  View view{.tables = {overview}, .findings = check_findings(survey)};
  append(view.findings, set_findings(survey));
  append(view.findings, claim_findings(survey.claims));
  return view;
}

// Studies a set, adds its checks and its claims to the survey, and returns its part of the report.
Report add_set(Survey& survey, const DiceSet& set, Confirmation& confirmation,
               const Control& control) {
  const auto study = std::make_shared<Study>(set, confirmation, without_progress(control));
  survey.studies.push_back(study);
  for (const auto& [subject, check] : study->checks()) {
    survey.labels.push_back({set.name(), subject});
    survey.checks.push_back(check);
  }
  Report part = study_report(study, survey.checking, without_progress(control));
  if (!is_published(set)) return part;
  for (const Claim& claim : claims_of(set, control)) survey.claims.push_back({claim, set.name()});
  const CatalogFile& file = *find_catalog_file(set.name());
  introduce(part, {fmt::format("{}. Source: {}.", file.field("title")[0],
                               join(file.field("source"), "; "))});
  return part;
}

std::vector<DiceSet> whole_catalog() {
  std::vector<DiceSet> sets;
  for (const CatalogEntry& entry : catalog_entries()) sets.push_back(kybos::catalog(entry.name));
  return sets;
}

Report answer(const std::optional<DiceSet>& only_set, const Checking& checking,
              const Control& control) {
  const OneJob job;
  const std::vector<DiceSet> sets = only_set ? std::vector{*only_set} : whole_catalog();
  const auto survey = make_shared_value(Survey{checking});
  Confirmation confirmation = confirmation_of(checking);
  Report report{only_set ? "Report on " + only_set->name() : "Published dice, computed and rolled"};
  for (const DiceSet& set : sets) {
    if (control.progress)
      control.progress({as_double(report.parts.size()) / as_double(sets.size()), set.name()});
    report.parts.push_back(add_set(*survey, set, confirmation, control));
    append(report.notes, notes_on(set, control));
  }
  report.failed = report.rejected = stats::apply_holm_correction(survey->checks, checking.alpha);
  report.tables = {validation_table(survey), claims_table(survey),
                   table_of(settings_layout, {cells(checking.trials, checking.seed, checking.alpha,
                                                    KYBOS_VERSION)})};
  present(report, [survey] { return survey_view(*survey); });
  return report;
}

Report run(Invocation& in) {
  const auto set = in.get(shared::optional_set);
  return answer(set, checking_of(in, in.get(trials)), in.control());
}

}  // namespace

Command declare() {
  return {.name = "report",
          .topic = Topic::reports,
          .summary = "Analyse a set or the whole catalogue, and confirm it all by rolling",
          .example = "report rowett --out reports",
          .parameters = {shared::optional_set, trials, shared::seed, shared::engine, shared::alpha,
                         shared::check},
          .tables = {validation_layout, claims_layout, settings_layout},
          .part_tables = study_layouts(),
          .run = run,
          .default_folder = "reports"};
}

}  // namespace report_command

Report report(const std::optional<DiceSet>& set, const Checking& checking, const Control& control) {
  Checking with_trials = checking;
  if (checking.trials == 0) with_trials.trials = Sampling{}.trials;
  return report_command::answer(set, with_trials, control);
}

}  // namespace kybos::reports
