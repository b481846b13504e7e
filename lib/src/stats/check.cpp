#include "stats/check.hpp"

#include <algorithm>
#include <utility>

#include "stats/bins.hpp"

namespace kybos::stats {

Check make_check(Tally tally, const Distribution& model, double alpha) {
  Fit fit = chi_square(tally, model, alpha);
  return {std::move(tally), std::move(fit)};
}

void add_to_family(Family& family, std::vector<Check>& checks) {
  for (Check& check : checks) family.push_back(&check);
}

Family family_of(std::vector<Check>& checks) {
  Family family;
  add_to_family(family, checks);
  return family;
}

bool apply_holm_correction(const Family& family, double alpha) {
  std::vector<Fit*> fits;
  for (Check* check : family) fits.push_back(&check->fit);
  const std::vector<double> adjusted = adjust_by_holm(fits, alpha);
  for (std::size_t i = 0; i < family.size(); ++i) family[i]->adjusted_log_p = adjusted[i];
  return std::ranges::any_of(fits,
                             [](const Fit* fit) { return fit->verdict == Verdict::rejected; });
}

}  // namespace kybos::stats
