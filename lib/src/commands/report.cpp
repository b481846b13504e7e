#include "base/budget.hpp"
#include "catalog/catalog_files.hpp"
#include "catalog/claims.hpp"
#include "commands/checking.hpp"
#include "commands/study.hpp"
#include "commands/sweep.hpp"
#include "kybos/catalog.hpp"

namespace kybos::reports {
namespace {

struct Survey {
  Checking checking;
  std::vector<std::shared_ptr<Study>> studies{};
  std::vector<Check*> checks{};
  std::vector<std::pair<std::string, std::string>>
      labels{};  // The set and the subject of each check
  std::vector<std::pair<std::string, Claim>> claims{};
};

// A user's set may happen to have the name of a published one.
bool is_published(const DiceSet& set) {
  if (find_catalog_file(set.name()) == nullptr) return false;
  return std::ranges::equal(set, kybos::catalog(set.name()), [](const Die& a, const Die& b) {
    return a.name() == b.name() && a.faces() == b.faces();
  });
}

std::vector<std::string> survey_findings(const Survey& survey) {
  std::vector<std::string> findings{agreement(survey.checks, survey.checking)};
  for (std::size_t i = 0; i < survey.checks.size(); ++i) {
    if (survey.checks[i]->fit.verdict == Verdict::rejected)
      findings.push_back(
          fmt::format("REJECTED, in {}: {}.", survey.labels[i].first, survey.labels[i].second));
  }
  std::vector<std::string> sampled;
  std::vector<std::string> reversing;
  for (const auto& study : survey.studies) {
    if (study->is_sampled()) sampled.push_back(study->set().name());
    if (!study->reversal().empty()) reversing.push_back(study->set().name());
  }
  if (!sampled.empty())
    findings.push_back(fmt::format(
        "The pairs of {} are too many to simulate, so they were sampled.", listing(sampled)));
  if (!reversing.empty())
    findings.push_back(
        fmt::format("With two dice each, the strongest cycle reverses in {}.", listing(reversing)));
  const auto holding =
      std::ranges::count_if(survey.claims, [](const auto& entry) { return entry.second.holds; });
  if (!survey.claims.empty())
    findings.push_back(
        fmt::format("{} of {} hold.", holding, counted(survey.claims.size(), "published claim")));
  for (const auto& [set, claim] : survey.claims) {
    if (!claim.holds)
      findings.push_back(fmt::format("Fails, in {}: \"{}\". Published: {}. Computed: {}.", set,
                                     claim.text, claim.published, claim.computed));
  }
  return findings;
}

ShownTable survey_overview(const Survey& survey) {
  ShownTable table{"",
                   {"set", "dice", "tests", "weakest link", "strongest cycle"},
                   {ColumnStyle::plain, ColumnStyle::plain, ColumnStyle::plain, ColumnStyle::chance,
                    ColumnStyle::plain}};
  for (const auto& study : survey.studies) {
    const auto& cycle = study->structure().strongest;
    table.rows.push_back({study->set().name(), study->set().size(), study->checks().size(),
                          cycle ? exactly(cycle->least_win) : Cell(),
                          cycle ? shortened(describe(study->set(), *cycle), 44) : "none"});
  }
  return table;
}

}  // namespace

Report report(const std::optional<DiceSet>& set, const Checking& checking, const Control& control) {
  const OneJob job;
  const auto survey = make_shared_value(Survey{checking});
  if (checking.trials == 0) survey->checking.trials = Sampling{}.trials;
  std::vector<DiceSet> sets;
  if (set) sets.push_back(*set);
  for (const CatalogEntry& entry : set ? std::vector<CatalogEntry>{} : catalog_entries())
    sets.push_back(kybos::catalog(entry.name));

  Report result{set ? "Report on " + set->name() : "Published dice, computed and rolled"};
  std::uint64_t simulations = 0;
  for (const DiceSet& each : sets) {
    if (control.progress)
      control.progress({as_double(result.parts.size()) / as_double(sets.size()), each.name()});
    const auto& study = survey->studies.emplace_back(
        std::make_shared<Study>(each, survey->checking, simulations, control));
    for (const auto& [subject, check] : study->checks()) {
      survey->labels.emplace_back(each.name(), subject);
      survey->checks.push_back(check);
    }
    result.parts.push_back(Study::report(study));
    append(result.notes, notes_on(each, control));
    if (!is_published(each)) continue;
    for (Claim& claim : claims_of(each, control))
      survey->claims.emplace_back(each.name(), std::move(claim));
    const CatalogFile& file = *find_catalog_file(each.name());
    result.parts.back() = introduced(
        result.parts.back(),
        {fmt::format("{}. Source: {}.", file.field("title")[0], join(file.field("source"), "; "))});
  }
  result.failed = result.rejected = apply_holm_correction(survey->checks, checking.alpha);
  result.tables = {
      table_of("validation",
               {"set", "check", "trials", "statistic", "df", "p_value", "adjusted_p", "verdict"},
               survey->checks.size(),
               [survey](std::size_t i) {
                 const Check& check = *survey->checks[i];
                 Cells row{survey->labels[i].first, survey->labels[i].second, check.tally.trials()};
                 append(row, fit_cells(check.fit));
                 append(row, {check.adjusted, verdict_cell(check.fit)});
                 return row;
               }),
      table_of("claims", {"set", "claim", "published", "computed", "verdict"},
               survey->claims.size(),
               [survey](std::size_t i) {
                 const auto& [name, claim] = survey->claims[i];
                 return Cells{name, claim.text, claim.published, claim.computed,
                              claim.holds ? "holds" : "fails"};
               }),
      table_of("settings", {"trials", "seed", "alpha", "version"},
               {{survey->checking.trials, checking.seed, checking.alpha, KYBOS_VERSION}})};
  present(result, [survey] {
    return View{{}, {survey_overview(*survey)}, survey_findings(*survey)};
  });
  return result;
}

}  // namespace kybos::reports
