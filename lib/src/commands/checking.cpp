#include "commands/checking.hpp"

#include <algorithm>

#include "sample/streams.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"

namespace kybos::reports {

Cells fit_cells(const Fit& fit) { return {fit.statistic, fit.df, PValue{fit.log_p}}; }

Cell verdict_cell(const Fit& fit) { return std::string(to_string(fit.verdict)); }

Cells share_cells(const Tally& tally, Value value, double alpha) {
  const Interval bounds = interval(tally.count(value), tally.trials(), alpha);
  return {as_double(tally.count(value)) / as_double(tally.trials()), bounds.low, bounds.high};
}

Sampling sampling_for(const Checking& checking, std::uint64_t index) {
  stats::check_level(checking.alpha);
  return {checking.trials, sample::derive_seed(checking.seed, index), checking.engine};
}

std::vector<Check*> pointers_to(std::vector<Check>& checks) {
  std::vector<Check*> pointers;
  for (Check& check : checks) pointers.push_back(&check);
  return pointers;
}

bool apply_holm_correction(const std::vector<Check*>& checks, double alpha) {
  std::vector<Fit*> fits;
  for (Check* check : checks) fits.push_back(&check->fit);
  const std::vector<double> adjusted = stats::correct_family(fits, alpha);
  for (std::size_t i = 0; i < checks.size(); ++i) checks[i]->adjusted = {adjusted[i]};
  return std::ranges::any_of(fits,
                             [](const Fit* fit) { return fit->verdict == Verdict::rejected; });
}

std::string agreement(const std::vector<Check*>& checks, const Checking& checking) {
  const auto with = [&](Verdict verdict) {
    return std::ranges::count(checks, verdict,
                              [](const Check* check) { return check->fit.verdict; });
  };
  std::string text = fmt::format(
      "Rolling agrees with the exact values in {} of {}, of {} each (seed {}, level {:g} for all "
      "together).",
      grouped(with(Verdict::consistent)), counted(checks.size(), "test"),
      counted(checking.trials, "trial"), checking.seed, checking.alpha);
  if (const auto count = with(Verdict::rejected); count > 0)
    text += fmt::format(" {} REJECTED.", counted(count, "is", "are"));
  if (const auto count = with(Verdict::too_few_rolls); count > 0)
    text += fmt::format(" {} too few rolls to tell.", counted(count, "has", "have"));
  return text;
}

}  // namespace kybos::reports
