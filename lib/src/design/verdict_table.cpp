// Only the order of the faces matters, so the values that are used are handed out from the lowest
// up, each to any number of faces of each die. What remains to be known is how many faces each die
// has had, and the points that each duel's first die is sure of. A table counts the ways to reach
// each such state. Deals that use m values stand for C(max_value, m) deals each.
//
// Once a duel is decided its points no longer matter, and its states are merged. For three dice
// with ten faces that leaves one cell in 88.

#include "design/verdict_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"

namespace kybos::design {
namespace {

// A number of faces for each die.
using FaceCounts = std::vector<Value>;

// Steps through all counts from 0 to `most`, and returns false after the last.
bool next_counts(FaceCounts& counts, const FaceCounts& most) {
  for (std::size_t die = 0; die < counts.size(); ++die) {
    if (++counts[die] <= most[die]) return true;
    counts[die] = 0;
  }
  return false;
}

Value total_of(const FaceCounts& counts) {
  return std::accumulate(counts.begin(), counts.end(), Value{0});
}

// The points that one duel can have in a state.
struct PointRange {
  Value low;
  Value high;

  [[nodiscard]] std::size_t size() const { return to_size(high - low + 1); }
};

// The points of a duel. A tied pair of faces counts only by margin, where it is half a win.
class Scoring {
 public:
  explicit Scoring(const Deals& deals)
      : faces_(deals.faces),
        for_tie_(deals.rule == Rule::margin && !deals.distinct ? 1 : 0),
        for_win_(1 + for_tie_),
        most_(for_win_ * faces_ * faces_) {}

  // When the two dice have had so many faces. Each end also stands for all the points beyond it.
  [[nodiscard]] PointRange range(Value first, Value second) const {
    const Value open = for_win_ * (faces_ - first) * (faces_ - second);
    const auto merged = [&](Value points) {
      return std::clamp(points, (most_ - 1) / 2 - open, most_ / 2 + 1);
    };
    return {merged(for_win_ * (faces_ - first) * second), merged(for_win_ * faces_ * second)};
  }

  // When the next value goes to some faces of each die, and the first then has `later` to come.
  [[nodiscard]] Value gain(Value first, Value second, Value later) const {
    return second * (for_win_ * later + for_tie_ * first);
  }

  [[nodiscard]] Lead lead(Value points) const {
    if (2 * points == most_) return Lead::level;
    return 2 * points > most_ ? Lead::ahead : Lead::behind;
  }

 private:
  Value faces_;
  Value for_tie_;
  Value for_win_;
  Value most_;
};

class VerdictTable {
 public:
  explicit VerdictTable(const Deals& deals)
      : deals_(deals), scoring_(deals), full_(deals.dice, deals.faces) {}

  [[nodiscard]] Cost cost() const {
    double steps = 0;
    std::map<Value, double> cells_by_total;
    FaceCounts used(deals_.dice);
    do {
      double moves = deals_.distinct ? as_double(deals_.dice)
                                     : as_double(std::min(total_of(used), deals_.max_value - 1));
      for (const Value count : used)
        moves *= deals_.distinct ? 1 : as_double(deals_.faces - count + 1);
      steps += moves * (2 * cells_for(used) + 200);
      cells_by_total[deals_.distinct ? total_of(used) : 0] += cells_for(used);
    } while (next_counts(used, full_));
    double most_cells = 0;
    for (const auto& [total, cells] : cells_by_total) most_cells = std::max(most_cells, cells);
    return {steps, 2 * most_cells * sizeof(UnsignedWide)};
  }

  std::vector<Verdicts> count(const Control& control) {
    std::vector<Verdicts> verdicts = empty_verdicts();
    Layer layer{{FaceCounts(deals_.dice), {1}}};
    const Value most_values = std::min(deals_.max_value, total_of(full_));
    for (Value values = 1; values <= most_values; ++values) {
      Layer next;
      for (const auto& [used, cells] : layer) {
        if (control.stop.stop_requested()) Budget::stop();
        give_next_value(used, cells, next);
      }
      layer = std::move(next);
      const Integer choices = binomial(deals_.max_value, values);
      for (std::size_t i = 0; layer.contains(full_) && i < verdicts.size(); ++i) {
        const UnsignedWide& ways = layer[full_][i];
        verdicts[i].deals +=
            choices * ((to_integer(high_word(ways)) << 64U) + to_integer(low_word(ways)));
      }
      if (control.progress) control.progress({as_double(values) / as_double(most_values)});
    }
    return verdicts;
  }

 private:
  // A cell for each combination of the duels' points, with the last duel's changing fastest.
  using Cells = std::vector<UnsignedWide>;
  // The states after some number of values.
  using Layer = std::map<FaceCounts, Cells>;

  [[nodiscard]] PointRange range_of(std::size_t duel, const FaceCounts& used) const {
    return scoring_.range(used[deals_.duels[duel].first], used[deals_.duels[duel].second]);
  }

  [[nodiscard]] double cells_for(const FaceCounts& used) const {
    double cells = 1;
    for (std::size_t duel = 0; duel < deals_.duels.size(); ++duel)
      cells *= as_double(range_of(duel, used).size());
    return cells;
  }

  // In the order of the cells in which every die has all its faces.
  [[nodiscard]] std::vector<Verdicts> empty_verdicts() const {
    const PointRange ends = scoring_.range(deals_.faces, deals_.faces);
    std::vector<Verdicts> all(1);
    for (std::size_t duel = 0; duel < deals_.duels.size(); ++duel) {
      std::vector<Verdicts> longer;
      for (const Verdicts& shorter : all) {
        for (Value points = ends.low; points <= ends.high; ++points)
          longer.emplace_back(shorter).leads.push_back(scoring_.lead(points));
      }
      all = std::move(longer);
    }
    return all;
  }

  void give_next_value(const FaceCounts& used, const Cells& cells, Layer& next) {
    FaceCounts most;
    for (const Value count : used)
      most.push_back(std::min(deals_.faces - count, deals_.distinct ? 1 : deals_.faces));
    for (FaceCounts given(deals_.dice); next_counts(given, most);) {
      if (deals_.distinct && total_of(given) > 1) continue;
      FaceCounts after = used;
      for (std::size_t die = 0; die < deals_.dice; ++die) after[die] += given[die];
      Cells& into = next[after];
      into.resize(plan_move(used, given, after));
      const UnsignedWide* from = cells.data();
      add_cells(0, from, into.data());
    }
  }

  // Works out where each duel's points lead, and returns the number of cells there.
  std::size_t plan_move(const FaceCounts& used, const FaceCounts& given, const FaceCounts& after) {
    offsets_.resize(deals_.duels.size());
    std::size_t stride = 1;
    for (std::size_t duel = offsets_.size(); duel-- > 0;) {
      const auto [first, second] = deals_.duels[duel];
      const Value gain = scoring_.gain(given[first], given[second], deals_.faces - after[first]);
      const PointRange from = range_of(duel, used);
      const PointRange to = range_of(duel, after);
      offsets_[duel].clear();
      for (Value points = from.low; points <= from.high; ++points)
        offsets_[duel].push_back(stride *
                                 to_size(std::clamp(points + gain, to.low, to.high) - to.low));
      stride *= to.size();
    }
    return stride;
  }

  void add_cells(std::size_t duel, const UnsignedWide*& from, UnsignedWide* into) const {
    if (duel + 1 == offsets_.size()) {
      for (const std::size_t offset : offsets_[duel]) into[offset] += *from++;
    } else {
      for (const std::size_t offset : offsets_[duel]) add_cells(duel + 1, from, into + offset);
    }
  }

  const Deals& deals_;
  Scoring scoring_;
  FaceCounts full_;
  std::vector<std::vector<std::size_t>> offsets_;  // By duel, then by its points before the move
};

}  // namespace

Cost cost_of_counting(const Deals& deals) {
  // Each face in turn belongs to some die, and either shares the last one's value or does not.
  const double choices = as_double(deals.dice) * (deals.distinct ? 1 : 2);
  if (as_double(deals.dice) * as_double(deals.faces) * std::log2(choices) > 128)
    return {HUGE_VAL, HUGE_VAL};
  return VerdictTable(deals).cost();
}

std::vector<Verdicts> count_verdicts(const Deals& deals, const Control& control) {
  return VerdictTable(deals).count(control);
}

}  // namespace kybos::design
