#include <map>

#include "algebra/polynomial.hpp"
#include "base/budget.hpp"
#include "commands/sweep.hpp"
#include "kybos/exact.hpp"
#include "notation/tree.hpp"
#include "report/tables.hpp"

namespace kybos::reports {
namespace {

using FacePair = std::pair<const Outcome*, const Outcome*>;

// The pairs of values for each sum, the first rising.
std::map<Value, std::vector<FacePair>> throws_by_sum(const Distribution& first,
                                                     const Distribution& second,
                                                     std::optional<Value> sum,
                                                     const Control& control) {
  if (!sum) check_rows(Integer(first.total() * second.total()).get_d(), control.limits);
  const double pairs = as_double(first.size()) * (sum ? 1 : as_double(second.size()));
  Budget budget(control);
  budget.reserve(24 * pairs + 100 * as_double(first.size() + second.size()));
  budget.spend(100 * pairs);
  std::map<Value, std::vector<FacePair>> by_sum;
  Integer rows;
  for (const Outcome& a : first) {
    const Outcome* b = second.begin();
    if (sum)
      b = std::partition_point(
          b, second.end(), [&](const Outcome& face) { return Wide{a.value} + face.value < *sum; });
    for (; b != second.end() && (!sum || Wide{a.value} + b->value == *sum); ++b) {
      by_sum[syntax::Place{}.fit(Wide{a.value} + b->value)].emplace_back(&a, b);
      rows += a.weight * b->weight;
    }
  }
  check_rows(rows.get_d(), control.limits);
  return by_sum;
}

ShownTable throws_listing(const Table& throws) {
  constexpr std::size_t most_sums = 60;
  constexpr std::size_t longest = 80;
  ShownTable table{"", {"sum", "ways", "throws"}, std::vector(3, ColumnStyle::plain)};
  throws.fill([&](const Cells& row) {
    if (table.rows.empty() ||
        std::get<Integer>(table.rows.back()[0]) != std::get<Integer>(row[0])) {
      table.cut = table.rows.size() == most_sums;
      if (table.cut) return false;
      table.rows.push_back({row[0], 0, ""});
    }
    ++std::get<Integer>(table.rows.back()[1]);
    auto& text = std::get<std::string>(table.rows.back()[2]);
    if (text.size() < longest)
      text += fmt::format("{}+{} ", std::get<Integer>(row[1]).get_str(),
                          std::get<Integer>(row[2]).get_str());
    else if (!text.ends_with("..."))
      text += "...";
    return true;
  });
  return table;
}

}  // namespace

Report throws(const Expression& first, const Expression& second, std::optional<Value> sum,
              const Control& control) {
  const OneJob job;
  Budget budget(control);
  const Sweep sweep({first, second}, control);
  const Distribution a = distribution(first, control);
  HeldMemory held(budget, algebra::bytes_of(a));
  const Distribution b = distribution(second, control);
  held.add(algebra::bytes_of(b));
  // The pairs point into the distributions, which copies of them keep alive.
  const auto by_sum = make_shared_value(throws_by_sum(a, b, sum, control));
  const Table table{"throws", {"sum", "first", "second"}, [by_sum, a, b](const RowSink& sink) {
                      for (const auto& [total, pairs] : *by_sum) {
                        for (const auto& [x, y] : pairs) {
                          for (Integer left = x->weight * y->weight; left > 0; --left) {
                            if (!sink({total, x->value, y->value})) return;
                          }
                        }
                      }
                    }};
  Report report{"Throws", {table}, sweep.notes()};
  present(report, [=] {
    View view{sweep.restated(), {throws_listing(table)}};
    if (by_sum->empty())
      view.findings.push_back(fmt::format("No throw makes {}.", sum.value_or(0)));
    return view;
  });
  return report;
}

}  // namespace kybos::reports
