// The test of whether a roll depends on the one before: a table of consecutive pairs, tested for
// independence (Anderson and Goodman, 1957). With few rolls the log is shuffled instead, which is
// right whatever the die's bias.

#include <algorithm>
#include <array>
#include <boost/random/uniform_int_distribution.hpp>
#include <utility>

#include "base/fail.hpp"
#include "stats/laws.hpp"
#include "stats/resample.hpp"
#include "stats/test_counts.hpp"

namespace kybos::stats {
namespace {

constexpr std::size_t most_classes = 40;

// Neighbouring faces are classed together until each class has a fortieth of the rolls. A log that
// is too short or too even to test has no classes.
std::vector<Bin> classes_of(const Tally& tally) {
  constexpr std::uint64_t fewest_rolls = 10;
  if (tally.trials() < fewest_rolls) return {};
  const double rolls = as_double(tally.trials());
  const auto classes = pool(chances_of(as_distribution(tally)), rolls, rolls / most_classes);
  return classes.size() > 1 ? classes : std::vector<Bin>{};
}

bool has_full_cells(const std::vector<Bin>& classes, std::uint64_t rolls) {
  constexpr double least_expected = 10;
  const double rarest = std::ranges::min(classes, {}, &Bin::expected).expected;
  return rolls >= 1000 && rarest * rarest / as_double(rolls) >= least_expected;
}

// What the cells expect, but for the row and column of the commonest class, which the margins fix.
std::vector<double> free_cells(const std::vector<Bin>& classes, std::uint64_t rolls) {
  std::vector<double> margins = expected_in(classes);
  margins.erase(std::ranges::max_element(margins));
  std::vector<double> cells;
  for (const double row : margins) {
    for (const double column : margins) cells.push_back(row * column / as_double(rolls));
  }
  return cells;
}

double independence_statistic(const std::vector<double>& table, std::size_t classes,
                              Statistic statistic) {
  std::array<double, most_classes> rows{};
  std::array<double, most_classes> columns{};
  double pairs = 0;
  for (std::size_t row = 0; row < classes; ++row) {
    for (std::size_t column = 0; column < classes; ++column) {
      rows[row] += table[row * classes + column];
      columns[column] += table[row * classes + column];
    }
    pairs += rows[row];
  }
  double sum = 0;
  for (std::size_t row = 0; row < classes; ++row) {
    for (std::size_t column = 0; column < classes; ++column) {
      const double expected = rows[row] * columns[column] / pairs;
      if (expected > 0) sum += deviation(statistic, table[row * classes + column], expected);
    }
  }
  return sum;
}

// A long log is shuffled fewer times than were asked for, to bound the work.
struct Shuffles {
  Shuffles(std::uint64_t rolls, std::size_t classes, std::uint64_t trials)
      : count(std::min<std::uint64_t>(trials, 20'000'000 / (rolls + classes * classes))),
        steps_each(6 * as_double(rolls + classes * classes)) {}

  std::uint64_t count;
  double steps_each;
};

Tail shuffled_tail(const std::vector<Bin>& classes, double observed, const TestOptions& options,
                   const Control& control) {
  const std::size_t size = classes.size();
  std::vector<std::uint32_t> log;
  for (std::uint32_t c = 0; c < size; ++c)
    log.insert(log.end(), std::llround(classes[c].expected), c);
  const Shuffles shuffles(log.size(), size, options.trials);
  Budget budget(control);
  Generator generator = generator_for(options.seed);
  std::vector<double> table(size * size);
  std::uint64_t hits = 0;
  for (std::uint64_t shuffle = 0; shuffle < shuffles.count; ++shuffle) {
    budget.spend(shuffles.steps_each);
    for (std::uint32_t i = 1; i < log.size(); ++i)
      std::swap(log[i],
                log[boost::random::uniform_int_distribution<std::uint32_t>(0, i)(generator)]);
    std::ranges::fill(table, 0);
    for (std::size_t i = 1; i < log.size(); ++i) ++table[log[i - 1] * size + log[i]];
    hits += as_extreme(independence_statistic(table, size, options.statistic), observed) ? 1 : 0;
  }
  return {simulated_log_p(hits, shuffles.count), Method::simulated};
}

}  // namespace

double steps_to_test_order(const Tally& tally, std::uint64_t trials) {
  const std::vector<Bin> classes = classes_of(tally);
  if (classes.empty() || has_full_cells(classes, tally.trials())) return 0;
  const Shuffles shuffles(tally.trials(), classes.size(), trials);
  return as_double(shuffles.count) * shuffles.steps_each;
}

}  // namespace kybos::stats

namespace kybos {

Fit test_order(const Tally& tally, const Transitions& transitions, const TestOptions& options,
               const Control& control) {
  using namespace stats;
  check_level(options.alpha);
  const std::vector<Bin> classes = classes_of(tally);
  if (classes.empty()) return {};
  const std::size_t size = classes.size();
  const auto class_of = [&](Value value) {
    if (tally.count(value) == 0) fail("{} is among the transitions, but not in the tally.", value);
    return static_cast<std::size_t>(std::ranges::lower_bound(classes, value, {}, &Bin::high) -
                                    classes.begin());
  };
  std::vector<double> table(size * size);
  for (const auto& [pair, count] : transitions)
    table[class_of(pair.first) * size + class_of(pair.second)] += as_double(count);
  Fit fit{.statistic = independence_statistic(table, size, options.statistic),
          .df = (size - 1) * (size - 1)};
  const Tail tail =
      has_full_cells(classes, tally.trials())
          ? tail_of_table(free_cells(classes, tally.trials()), options.statistic, fit.statistic)
          : shuffled_tail(classes, fit.statistic, options, control);
  conclude(fit, tail.log_p, tail.method, options.alpha);
  return fit;
}

}  // namespace kybos
