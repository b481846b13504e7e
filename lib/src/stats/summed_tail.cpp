// The exact tail of a statistic over all the tallies of a multinomial.
//
// The bins are filled one at a time, rarest first. Given the rolls that are left, the next count is
// binomial. A partial tally is settled as soon as it would be extreme even if all the remaining
// bins shared the rest perfectly, and partial tallies with the same rolls left and the same
// statistic are merged. So a d6 with 200 rolls takes a million steps, where it has three billion
// tallies.

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <functional>
#include <map>
#include <numeric>
#include <span>

#include "base/arithmetic.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/tail.hpp"

namespace kybos::stats {
namespace {

// Partial tallies that are not yet settled, in rising order of their statistic so far.
struct Partial {
  double statistic;
  double chance;
};
using Partials = std::vector<Partial>;
using ByRollsLeft = std::map<std::uint64_t, Partials>;

// The counts from `first` up to, but not including, `end`.
struct Counts {
  std::uint64_t first;
  std::uint64_t end;
};

// The sharing of `left` rolls between one bin and all those after it.
struct Split {
  Statistic statistic;
  std::uint64_t left;
  double own;    // What the bin expects
  double later;  // What those after it expect

  [[nodiscard]] double share() const { return own / (own + later); }

  // The least that this bin and the later ones add to the statistic.
  [[nodiscard]] double least_added(std::uint64_t count) const {
    return deviation(statistic, as_double(count), own) +
           deviation(statistic, as_double(left - count), later);
  }

  // The counts that leave a tally open. The least added falls towards the bin's share of the rolls
  // and rises past it, so each end is found by bisection.
  [[nodiscard]] Counts open_counts(double so_far, double observed) const {
    const auto is_extreme = [&](std::uint64_t count) {
      return as_extreme(so_far + least_added(count), observed);
    };
    const auto middle =
        static_cast<std::uint64_t>(std::ceil(as_double(left) * share() * (1 - 1e-14)));
    return {first_where(0, middle, std::not_fn(is_extreme)),
            first_where(middle, left + 1, is_extreme)};
  }

  [[nodiscard]] double chance_outside(Counts counts) const {
    if (counts.first == counts.end) return 1;
    return binomial_tail(counts.end, left, share()) +
           binomial_tail(left + 1 - counts.first, left, later / (own + later));
  }

  // Each chance follows from its neighbour's. They start at the likeliest, which cannot underflow.
  [[nodiscard]] std::vector<double> chances(Counts counts) const {
    std::vector<double> chances(counts.end - counts.first);
    if (chances.empty()) return chances;
    const std::uint64_t peak = std::clamp(static_cast<std::uint64_t>(as_double(left) * share()),
                                          counts.first, counts.end - 1);
    const auto at = [&](std::uint64_t count) -> double& { return chances[count - counts.first]; };
    const auto rise = [&](std::uint64_t count) {
      return own / later * as_double(left - count) / as_double(count + 1);
    };
    at(peak) = pdf(boost::math::binomial(as_double(left), share()), as_double(peak));
    for (std::uint64_t k = peak; k + 1 < counts.end; ++k) at(k + 1) = at(k) * rise(k);
    for (std::uint64_t k = peak; k > counts.first; --k) at(k - 1) = at(k) / rise(k - 1);
    return chances;
  }
};

void merge_alike(Partials& partials) {
  std::ranges::sort(partials, {}, &Partial::statistic);
  std::size_t last = 0;
  for (std::size_t i = 1; i < partials.size(); ++i) {
    if (partials[i].statistic <= partials[last].statistic * (1 + 1e-12))
      partials[last].chance += partials[i].chance;
    else
      partials[++last] = partials[i];
  }
  partials.resize(last + 1);
  partials.shrink_to_fit();
}

class TailSum {
 public:
  TailSum(const Multinomial& law, double observed)
      : statistic_(law.statistic), observed_(observed), open_{{law.rolls, {{0, 1}}}} {}

  // A bound on the steps that fill() takes. A step is about ten nanoseconds.
  [[nodiscard]] double steps_to_fill(double own, double later, bool is_last) const {
    constexpr double for_two_tails = 500;
    double steps = 0;
    for (const auto& [left, partials] : open_) {
      const Counts counts = split(left, own, later).open_counts(partials[0].statistic, observed_);
      const double for_each_count = is_last ? 4 : as_double(partials.size()) + 4;
      steps += for_two_tails + as_double(counts.end - counts.first) * for_each_count;
    }
    return steps;
  }

  // Fills one bin. The last that needs it is the last but one, since the rest go to the other.
  void fill(double own, double later, bool is_last) {
    std::map<std::uint64_t, std::vector<Growth>> growths;
    for (const auto& [left, partials] : open_) {
      for (const Growth& growth : settle(split(left, own, later), partials)) {
        if (is_last)
          some_tally_is_milder_ = true;
        else
          growths[left - growth.count].push_back(growth);
      }
    }
    ByRollsLeft next;
    for (const auto& [left, all] : growths) {
      Partials& grown = next[left];
      for (const Growth& growth : all) {
        const double added = deviation(statistic_, as_double(growth.count), own);
        for (const Partial& old : growth.partials)
          grown.push_back({old.statistic + added, old.chance * growth.chance});
      }
      merge_alike(grown);
    }
    open_ = std::move(next);
  }

  // The chances of all tallies add up to 1, whatever the rounding.
  [[nodiscard]] double tail() const { return some_tally_is_milder_ ? tail_ : 1; }

 private:
  // Partial tallies that stay open when the bin gets this count.
  struct Growth {
    std::span<const Partial> partials;
    std::uint64_t count;
    double chance;
  };

  [[nodiscard]] Split split(std::uint64_t left, double own, double later) const {
    return {statistic_, left, own, later};
  }

  // Adds to the tail whatever this bin makes extreme, and returns the rest.
  std::vector<Growth> settle(const Split& split, const Partials& partials) {
    std::vector<double> chance_from(partials.size() + 1);
    for (std::size_t i = partials.size(); i-- > 0;)
      chance_from[i] = chance_from[i + 1] + partials[i].chance;
    const Counts counts = split.open_counts(partials[0].statistic, observed_);
    tail_ += chance_from[0] * split.chance_outside(counts);
    std::vector<Growth> growths;
    for (std::uint64_t count = counts.first; const double chance : split.chances(counts)) {
      const double added = split.least_added(count);
      const auto extreme = std::ranges::partition_point(partials, [&](const Partial& partial) {
        return !as_extreme(partial.statistic + added, observed_);
      });
      tail_ += chance * chance_from[extreme - partials.begin()];
      if (extreme != partials.begin())
        growths.push_back({{partials.begin(), extreme}, count, chance});
      ++count;
    }
    return growths;
  }

  Statistic statistic_;
  double observed_;
  ByRollsLeft open_;
  double tail_ = 0;
  bool some_tally_is_milder_ = false;
};

}  // namespace

std::optional<double> summed_tail(const Multinomial& law, double observed, double most_steps) {
  if (law.rolls > most_rolls_summed || as_double(law.expected.size()) * 1000 > most_steps)
    return {};
  std::vector<double> expected = law.expected;
  std::ranges::sort(expected);
  if (expected.size() == 2) {
    const Split split{law.statistic, law.rolls, expected[0], expected[1]};
    return split.chance_outside(split.open_counts(0, observed));
  }
  std::vector<double> from_here(expected.size());
  std::partial_sum(expected.rbegin(), expected.rend(), from_here.rbegin());
  TailSum sum(law, observed);
  for (std::size_t bin = 0; bin + 1 < expected.size(); ++bin) {
    const std::size_t fills_left = expected.size() - 1 - bin;
    const double steps = sum.steps_to_fill(expected[bin], from_here[bin + 1], fills_left == 1);
    // Only the last fill is much cheaper than the one before it.
    if (steps * as_double(std::max<std::size_t>(fills_left - 1, 1)) > most_steps) return {};
    most_steps -= steps;
    sum.fill(expected[bin], from_here[bin + 1], fills_left == 1);
  }
  return sum.tail();
}

}  // namespace kybos::stats
