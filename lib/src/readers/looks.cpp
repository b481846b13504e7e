// A die is fair or, one time in twenty, loaded. A loaded die's chances follow a Dirichlet law
// around the fair ones, so the likelihood of its rolls is a product of gamma functions.

#include "readers/looks.hpp"

#include <numeric>

#include "base/arithmetic.hpp"
#include "kybos/exact.hpp"
#include "table/grid.hpp"

namespace kybos::readers {
namespace {

using table::Numbers;

constexpr double never = -1e18;

double either(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}
double log_factorial(double n) { return std::lgamma(n + 1); }
// Of x (x + 1) ... (x + n - 1).
double log_rising(double x, double n) { return std::lgamma(x + n) - std::lgamma(x); }

// Of a number about which nothing is known. Each order of magnitude is about as likely.
double as_any(double number) {
  return std::abs(number) > 1e19 ? -1e9 : -std::log(10 * (std::abs(number) + 1));
}

bool is_whole(double number) { return number == std::floor(number) && number < 1e19; }

Counts counts_of(const Numbers& numbers) {
  Counts counts;
  for (const double number : numbers) ++counts[number];
  return counts;
}

// Of rolls in their order, where `chance` gives that of each of so many faces, or 0.
Likelihood fit(const Counts& rolls, double faces, double prior, double loaded, const auto& chance) {
  // A loaded face is typically off by half its chance, and a trick die lacks many faces.
  const std::array spreads{3 * faces, 0.3 * faces};
  std::array odds{std::log(loaded), faces <= 20 ? std::log(0.1 * loaded) : never};
  Likelihood found{std::log(0.95)};
  double held = 0;
  for (const auto& [face, count] : rolls) {
    const double p = chance(face);
    (p > 0 ? held : found.slips) += count;
    (p > 0 ? found.fair : prior) += count * (p > 0 ? std::log(p) : std::log(1e-4) + as_any(face));
    for (std::size_t i = 0; i < 2 && p > 0; ++i) odds[i] += log_rising(spreads[i] * p, count);
  }
  found.any = prior + either(found.fair, either(odds[0] - log_rising(spreads[0], held),
                                                odds[1] - log_rising(spreads[1], held)));
  found.fair += prior;
  return found;
}

double as_flat(const Counts& rolls, double low, double high, double prior) {
  const double faces = std::floor(high - low + 1);
  return fit(rolls, std::min(faces, 1e6), prior, 0.05,
             [&](double face) {
               return face >= low && face <= high && face == std::floor(face) ? 1 / faces : 0;
             })
      .any;
}

// Nobody logs a few rolls of a rare sum, and the rolls of a d66 are read as digits.
double as_usual_rolls(const Counts& rolls) {
  double count = 0;
  for (const auto& each : rolls) count += each.second;
  double sum = never;
  for (const Model& model : usual_models()) {
    if ((count > 24 || model.prior > std::log(1e-4)) && model.text != "10*d6+d6")
      sum = either(sum, likelihood(model, rolls).any);
  }
  return sum;
}

double as_any_rolls(const Counts& rolls) {
  const double low = rolls.begin()->first;
  const double high = rolls.rbegin()->first;
  return as_flat(rolls, low, high, std::log(1e-3) + as_any(low) + as_any(high - low));
}

// The number of different orders in which they could stand.
double log_orders(const Numbers& numbers) {
  double orders = log_factorial(as_double(numbers.size()));
  for (const auto& [number, count] : counts_of(numbers)) orders -= log_factorial(count);
  return orders;
}

bool is_in_order(const Numbers& numbers) {
  return std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater{});
}

double as_die(const Counts& rolls, const Range& range) {
  if (range && gap(range->first, range->second) < 1000)
    return as_flat(rolls, as_double(range->first), as_double(range->second), 0);
  return either(as_usual_rolls(rolls), as_any_rolls(rolls));
}

// One log in a hundred has been sorted.
double as_one_die(const Sample& die) {
  if (die.numbers.empty()) return 0;
  const double order = is_in_order(die.numbers) ? either(0, log_orders(die.numbers) - 4.6) : 0;
  return order + as_die(counts_of(die.numbers), die.range);
}

// A tally is rolls whose order is forgotten, or else any split of them among its faces. Those are
// sorted by themselves or by their counts. They are no surprise if the last die had the same.
double as_tally(const Sample& die, bool known_faces) {
  const Numbers& counts = die.numbers;
  const bool worded = die.faces.size() < counts.size();
  const double faces = as_double(counts.size());
  const double rolls = std::accumulate(counts.begin(), counts.end(), 0.0);
  Counts tally;
  double orders = log_factorial(rolls);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    tally[worded ? as_double(i) : die.faces[i]] += counts[i];
    orders -= log_factorial(counts[i]);
  }
  const double low = tally.begin()->first;
  const double high = tally.rbegin()->first;
  const bool is_range = high - low + 1 == faces;
  const double price = known_faces || worded
                           ? 0
                           : as_any(low) + (is_range ? 0 : faces * as_any((high - low) / faces));
  double found = price - 3 + log_factorial(rolls) + log_factorial(faces - 1) -
                 log_factorial(rolls + faces - 1);
  if (known_faces || worded) found = either(found, orders + as_flat(tally, low, high, 0));
  if (worded) return found;
  found = either(found, orders + as_die(tally, die.range) + 1);
  if (known_faces || is_in_order(die.faces)) return found;
  return found - log_factorial(faces) + (is_in_order(counts) ? log_orders(counts) : -3);
}

}  // namespace

Model::Model(std::string notation, double log_prior, const Distribution& exact)
    : text(std::move(notation)), prior(log_prior) {
  for (const Outcome& outcome : exact)
    chances[as_double(outcome.value)] = rough_ratio(outcome.weight, exact.total());
}

bool Model::is_flat() const {
  return std::ranges::all_of(chances,
                             [&](auto each) { return each.second == chances.begin()->second; });
}

// There is no d5 or d19, since a d6 that never shows 6 would pass for one.
const std::vector<Model>& usual_models() {
  static const std::vector<Model> models = [] {
    std::vector<Model> all;
    for (const auto& [share, texts] :
         {std::pair{0.35, "d6"},
          {0.2, "d20"},
          {0.1, "2d6"},
          {0.035, "d2 d3 d4 d8 d10 d12 d24 d30 d100"},
          {0.01, "3d6 d{0,1} d{0..9} d{0..99} dF 4dF 10*d10 10*d{0..9}"},

          {4e-4, "d14 d16 d120 4d6kh3 2d4 2d8 2d10 d{0..2} d{0..3} d{0..5} d{0..7}"},
          {4e-5,
           "2d12 2d20 3d4 3d8 3d10 4d6 4d8 5d6 6d6 8d6 10d6 10*d6+d6 d{0..11} d{0..19} 2d{0,1} "
           "3d{0,1} 4d{0,1} 5d{0,1} 6d{0,1} 7d{0,1} 8d{0,1} 9d{0,1} 10d{0,1}"}}) {
      for (const std::string& text : split(texts, " "))
        all.emplace_back(text, std::log(share), distribution(parse(text), {.threads = 1}));
    }
    return all;
  }();
  return models;
}

Likelihood likelihood(const Model& model, const Counts& rolls) {
  // A rare sum that is loaded too would explain anything.
  const double loaded = std::min(0.05, 5 * std::exp(model.prior));
  return fit(rolls, as_double(model.chances.size()), model.prior, loaded, [&](double face) {
    const auto found = model.chances.find(face);
    return found == model.chances.end() ? 0 : found->second;
  });
}

// The dice may be alike, or each of its own kind.
double as_rolls(const std::vector<Sample>& dice) {
  Sample all;
  double apart = 0;
  for (const Sample& die : dice) {
    apart += as_one_die(die);
    all.numbers.insert(all.numbers.end(), die.numbers.begin(), die.numbers.end());
    all.range = die.range;
  }
  const auto is_alike = [&](const Sample& die) { return die.range == all.range; };
  return dice.size() > 1 && std::ranges::all_of(dice, is_alike) ? either(apart, as_one_die(all))
                                                                : apart;
}

// The number of a die's rolls is often round, or the same as the last die's.
double as_counts(const std::vector<Sample>& dice) {
  double sum = 0;
  double last_rolls = -1;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    const Numbers& counts = dice[i].numbers;

    if (std::ranges::min(counts) < 0 || !std::ranges::all_of(counts, is_whole) ||
        !std::ranges::all_of(dice[i].faces, is_whole))
      return never;
    const double rolls = std::accumulate(counts.begin(), counts.end(), 0.0);
    sum += as_tally(dice[i], i > 0 && dice[i].faces == dice[i - 1].faces) - std::log(2.0);
    const double roundness = std::fmod(rolls, 20) == 0 || std::fmod(rolls, 50) == 0 ? 20
                             : std::fmod(rolls, 10) == 0                            ? 5
                                                                                    : 1;
    if (std::exchange(last_rolls, rolls) != rolls) sum += as_any(rolls) + std::log(roundness);
  }
  return sum;
}

double as_aside(const Numbers& numbers) {
  if (table::count_up(numbers)) return 0;
  return table::are_consecutive(numbers) ? as_any(numbers[0]) - 2 : as_one_die({numbers}) - 3;
}

bool fit_a_usual_die(const Numbers& numbers) {
  return numbers.empty() || (2 * std::ranges::count_if(numbers, is_whole) > std::ssize(numbers) &&
                             as_usual_rolls(counts_of(numbers)) > as_any_rolls(counts_of(numbers)));
}

double odds_of_faces(const std::vector<Numbers>& lists) {
  double orders = 0;
  for (const Numbers& list : lists) orders += log_orders(list);
  return std::ranges::all_of(lists, is_in_order) ? orders + 1 : -1;
}

}  // namespace kybos::readers
