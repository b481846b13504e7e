#include "commands/sweeps/sweep_view.hpp"

#include "base/text.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

// A terminal sets sentences and listings before the tables, so here they change places.
View sweep_for_terminal(const SweepAccount& account) {
  constexpr std::size_t most_rows = 100;
  View view = account.opening;
  for (ShownTable& table : view.tables) {
    table.cut = table.cut || table.rows.size() > most_rows;
    table.rows.resize(std::min(table.rows.size(), most_rows));
  }
  view.tables.insert(view.tables.end(), account.details.tables.begin(),
                     account.details.tables.end());
  append(view.findings, account.details.findings);
  append(view.findings, account.restated.lead);
  return view;
}

std::vector<Picture> pictures_of(const Charts& charts) {
  std::vector<Picture> pictures;
  for (const Chart& chart : charts) pictures.push_back({chart.name});
  return pictures;
}

}  // namespace

void present_sweep(Report& report, const std::function<SweepAccount()>& account,
                   const std::function<Charts()>& details) {
  const auto told = computed_once(account);
  const auto first_charts = computed_once([told] { return sweep_charts(told().summary); });
  const auto other_charts = computed_once([details] { return details ? details() : Charts(); });
  present(
      report, [told] { return sweep_for_terminal(told()); },
      [=] {
        return joined({first_charts(), other_charts()});
      });
  amend(report, [&](Presentation& presentation) {
    presentation.sweep_curves = [told] { return sweep_curves(told().summary); };
    presentation.pages = [=, title = report.title] {
      Page page{"index", title};
      page.passages = {{.rank = Passage::Rank::sweep,
                        .view = told().opening,
                        .pictures = pictures_of(first_charts())},
                       {.view = told().details, .pictures = pictures_of(other_charts())},
                       {.view = told().restated}};
      return std::vector{page};
    };
  });
}

}  // namespace kybos::reports
