// kybos report: everything about one set or about the catalogue, each result beside its simulation.
//
// Each set is a part of the report, and has a folder of its own. The checks of all the sets form
// one family, so the chance of any false alarm in the whole report is at most the level.

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "catalog/claims.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/sweep.hpp"
#include "commands/story/set_report.hpp"
#include "commands/story/survey.hpp"
#include "kybos/catalog.hpp"

namespace kybos::reports::report_command {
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
constexpr TableLayout records_layout{.name = "records",
                                     .columns = "set, dice, faces, public_faces, credit, command",
                                     .only_without = "set"};

using story::Survey;
using SurveyPtr = std::shared_ptr<const Survey>;

Table validation_table(const SurveyPtr& survey) {
  return table_of(validation_layout, survey->checks.size(), [survey](std::size_t i) {
    const stats::Check& check = *survey->checks[i];
    return cells(survey->labels[i].set, survey->labels[i].subject, check.tally.trials(),
                 fit_cells(check.fit), PValue{check.adjusted_log_p}, verdict_cell(check.fit));
  });
}

Table claims_table(const Survey& survey) {
  std::vector<Cells> rows;
  for (const auto& set : survey.sets) {
    for (const Claim& claim : set->publication().claims)
      rows.push_back(cells(set->name(), claim.text, claim.published, claim.computed,
                           claim.holds ? "holds" : "fails"));
  }
  return table_of(claims_layout, std::move(rows));
}

std::vector<std::string> set_findings(const Survey& survey) {
  std::vector<std::string> sampled;
  std::vector<std::string> reversing;
  for (const auto& set : survey.sets) {
    if (set->study().is_sampled()) sampled.push_back(set->name());
    if (set->study().reverses_with_two_dice()) reversing.push_back(set->name());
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

// The errors of one set's sources are told in full. Those of the catalogue would bury the verdict.
std::vector<std::string> claim_findings(const Survey& survey) {
  if (survey.claims().empty()) return {};
  std::vector<std::string> findings{claims_summary(survey.claims())};
  std::size_t errors = 0;
  for (const auto& set : survey.sets) errors += set->publication().errata.size();
  if (survey.sets.size() == 1) {
    for (const Erratum& erratum : survey.sets[0]->publication().errata)
      findings.push_back(fmt::format("{}. {}", erratum.heading, erratum.correction));
  } else if (errors > 0) {
    findings[0] += fmt::format(" The page corrects {} in their sources.", counted(errors, "error"));
  }
  return findings;
}

View survey_view(const Survey& survey) {
  ShownTable overview{"",
                      {"set", "dice", "tests", "weakest link", "strongest cycle"},
                      {ColumnStyle::plain, ColumnStyle::plain, ColumnStyle::plain,
                       ColumnStyle::chance, ColumnStyle::plain}};
  for (const auto& set : survey.sets) {
    Study& study = set->study();
    const auto& cycle = study.structure.strongest;
    overview.rows.push_back(cells(set->name(), study.set().size(), study.checks().size(),
                                  cycle ? to_cell(cycle->least_win) : Cell(),
                                  cycle ? shortened(describe(study.set(), *cycle), 44) : "none"));
  }
  View view{.tables = {overview}, .findings = set_findings(survey)};
  if (!survey.records.empty()) view.tables.push_back(survey.shown_records());
  view.findings.push_back(agreement(survey.checks, survey.checking));
  append(view.findings, survey.rejections());
  append(view.findings, claim_findings(survey));
  return view;
}

// Studies a set, adds it and its checks to the survey, and returns its part of the report.
Report add_set(Survey& survey, const DiceSet& set, Confirmation& confirmation,
               const Control& control) {
  const auto added = survey.sets.emplace_back(std::make_shared<story::SetStory>(
      std::make_shared<Study>(set, confirmation, control), survey.checking, control));
  for (const auto& [subject, check] : added->study().checks()) {
    survey.labels.push_back({set.name(), subject});
    survey.checks.push_back(check);
  }
  return story::set_report(added, survey.checking, control);
}

// A set's place decides its seeds, so sets that were added to the catalogue later come last. Those
// that are only records have their own table.
std::vector<DiceSet> studied_sets() {
  std::vector<DiceSet> sets;
  for (const CatalogFile& file : catalog_files()) {
    if (file.field("report").empty()) sets.push_back(kybos::catalog(file.name));
  }
  return sets;
}

Table records_table(const std::vector<Record>& all) {
  return table_of(records_layout, all.size(), [all](std::size_t i) {
    const Record& each = all[i];
    return cells(each.set, each.dice, each.faces, each.public_faces, each.credit, each.command);
  });
}

Report answer(const std::optional<DiceSet>& only_set, const Checking& checking,
              const Control& control) {
  const OneJob job;
  const std::vector<DiceSet> sets = only_set ? std::vector{*only_set} : studied_sets();
  Confirmation confirmation = confirmation_of(checking);
  Report report{only_set ? "Report on " + only_set->name() : "Published dice, computed and rolled"};
  const auto survey = make_shared_value(Survey{report.title, checking});
  for (const DiceSet& set : sets) {
    if (control.progress)
      control.progress({as_double(report.parts.size()) / as_double(sets.size()), set.name()});
    report.parts.push_back(add_set(*survey, set, confirmation, without_progress(control)));
    append(report.notes, notes_on(set));
  }
  report.failed = report.rejected = stats::apply_holm_correction(survey->checks, checking.alpha);
  report.tables = {validation_table(survey), claims_table(*survey),
                   table_of(settings_layout, {cells(checking.trials, checking.seed, checking.alpha,
                                                    KYBOS_VERSION)})};
  if (!only_set) report.tables.push_back(records_table(survey->records = records()));
  present(report, [survey] { return survey_view(*survey); });
  amend(report, [&](Presentation& presentation) {
    presentation.pages = [survey] { return survey->pages(); };
  });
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
          .tables = {validation_layout, claims_layout, settings_layout, records_layout},
          .part_tables = story::set_layouts(),
          .run = run,
          .default_folder = "reports"};
}

}  // namespace kybos::reports::report_command
