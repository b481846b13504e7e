#include "base/mention.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

Report relabel(const Expression& sum, const RelabelOptions& options, const Control& control) {
  const auto sets = computed_once([=] { return kybos::relabel(sum, options, control); });
  const auto count = computed_once([=] { return count_relabelings(sum, options, control); });
  const Table list{"sets", {"set", "die", "faces"}, [sets](const RowSink& sink) {
                     for (std::size_t i = 0; i < sets().size(); ++i) {
                       if (!std::ranges::all_of(sets()[i], [&](const Die& die) {
                             return sink({i + 1, die.name(), die.faces()});
                           }))
                         return;
                     }
                   }};
  Report report{"Relabelings of " + sum.text(),
                {list, {"summary", {"count"}, [count](const RowSink& sink) { sink({count()}); }}}};
  present(report, [=] {
    constexpr std::uint64_t most_listed = 1000;
    View view{{},
              {},
              {fmt::format("{} the same totals as {}, counting the given dice if they qualify.",
                           counted(count(), "set of dice has", "sets of dice have"),
                           shortened(sum.text(), 60))}};
    if (count() <= most_listed)
      view.tables.push_back(show(list, {{"set"}, {"die"}, {"faces"}}));
    else
      view.findings.emplace_back(mention("format", "csv") + " lists them.");
    return view;
  });
  return report;
}

}  // namespace kybos::reports
