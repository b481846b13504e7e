#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <utility>

#include "base/fail.hpp"
#include "contest/win_counts.hpp"
#include "kybos/tournament.hpp"

namespace kybos {
namespace {

using Bits = boost::dynamic_bitset<>;
// For each die, the dice that it beats.
using Graph = std::vector<Bits>;
using Link = std::pair<std::size_t, std::size_t>;

template <typename Function>
void for_each_bit(const Bits& bits, Function f) {
  for (auto i = bits.find_first(); i != Bits::npos; i = bits.find_next(i)) f(i);
}

// The dice that remain after repeatedly removing those that beat nothing. It is empty exactly when
// there is no cycle.
Bits cyclic_core(const Graph& graph) {
  Bits alive(graph.size());
  alive.set();
  for (bool changed = true; changed;) {
    changed = false;
    for_each_bit(Bits(alive), [&](std::size_t i) {
      if (graph[i].intersects(alive)) return;
      alive.reset(i);
      changed = true;
    });
  }
  return alive;
}

// Breadth first from each die.
std::vector<std::size_t> shortest_cycle(const Graph& graph) {
  std::vector<std::size_t> best;
  for (std::size_t start = 0; start < graph.size() && best.size() != 3; ++start) {
    std::vector<std::size_t> parent(graph.size());
    std::vector<std::size_t> queue{start};
    Bits seen(graph.size());
    std::size_t at = 0;
    for (; at < queue.size() && !graph[queue[at]][start]; ++at) {
      for_each_bit(graph[queue[at]] - seen, [&](std::size_t next) {
        seen.set(next);
        parent[next] = queue[at];
        queue.push_back(next);
      });
    }
    if (at == queue.size()) continue;
    std::vector<std::size_t> cycle{queue[at]};
    while (cycle.back() != start) cycle.push_back(parent[cycle.back()]);
    if (best.empty() || cycle.size() < best.size()) best.assign(cycle.rbegin(), cycle.rend());
  }
  return best;
}

// Adds links from the strongest down until they close a cycle, halving the candidates each time.
std::vector<std::size_t> strongest_cycle(const WinMatrix& wins, const Graph& graph) {
  const auto stronger = [&](Link x, Link y) {
    return WinCounts::wins_less(wins, y.first, y.second, x.first, x.second);
  };
  std::vector<Link> links;
  for (std::size_t a = 0; a < graph.size(); ++a)
    for_each_bit(graph[a], [&](std::size_t b) { links.emplace_back(a, b); });
  Graph strong(graph.size(), Bits(graph.size()));
  auto first = links.begin();
  for (auto last = links.end(); last - first > 1;) {
    const auto middle = first + (last - first) / 2;
    std::nth_element(first, middle, last, stronger);
    Graph tried = strong;
    std::for_each(first, middle, [&](Link link) { tried[link.first].set(link.second); });
    if (cyclic_core(tried).any()) {
      last = middle;
    } else {
      first = middle;
      strong = std::move(tried);
    }
  }
  for (const Link& link : links) strong[link.first][link.second] = !stronger(*first, link);
  return shortest_cycle(strong);
}

Cycle cycle_of(const WinMatrix& wins, std::vector<std::size_t> dice) {
  Cycle cycle{std::move(dice), 1};
  for (const auto& [winner, loser] : links_of(cycle)) {
    const Duel link = wins.duel(winner, loser);
    cycle.least_win = std::min(cycle.least_win, link.win);
    cycle.error = std::max(cycle.error, link.error);
  }
  return cycle;
}

// Lists cycles by rising length, each from its first die, within a fixed amount of searching.
class CycleLister {
 public:
  CycleLister(const WinMatrix& wins, const Graph& graph, Structure& result)
      : wins_(wins), graph_(graph), result_(result) {}

  void list(const Bits& core) {
    for (length_ = 3; length_ <= core.count() && result_.complete; ++length_) {
      free_ = core;
      for_each_bit(core, [&](std::size_t start) {
        free_.reset(start);
        path_ = {start};
        extend();
      });
    }
  }

 private:
  void extend() {
    constexpr std::size_t most_cycles = 100;
    constexpr std::size_t most_steps = 2'000'000;
    if (++steps_ > most_steps) result_.complete = false;
    if (!result_.complete) return;
    if (path_.size() == length_) {
      if (!graph_[path_.back()][path_.front()]) return;
      if (result_.cycles.size() == most_cycles)
        result_.complete = false;
      else
        result_.cycles.push_back(cycle_of(wins_, path_));
      return;
    }
    for_each_bit(graph_[path_.back()] & free_, [&](std::size_t next) {
      free_.reset(next);
      path_.push_back(next);
      extend();
      path_.pop_back();
      free_.set(next);
    });
  }

  const WinMatrix& wins_;
  const Graph& graph_;
  Structure& result_;
  std::vector<std::size_t> path_;
  Bits free_;
  std::size_t length_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<Link> links_of(const Cycle& cycle) {
  std::vector<Link> links;
  for (std::size_t i = 0; i < cycle.dice.size(); ++i)
    links.emplace_back(cycle.dice[i], cycle.dice[(i + 1) % cycle.dice.size()]);
  return links;
}

std::vector<std::size_t> unbeaten_dice(const WinMatrix& wins) {
  std::vector<std::size_t> unbeaten;
  for (std::size_t die = 0; die < wins.rows(); ++die) {
    std::size_t rival = 0;
    while (rival < wins.rows() && !wins.beats(rival, die)) ++rival;
    if (rival == wins.rows()) unbeaten.push_back(die);
  }
  return unbeaten;
}

bool reverses(const Cycle& cycle, const WinMatrix& wins, Rule rule) {
  return std::ranges::all_of(links_of(cycle), [&](Link link) {
    return surely_beats(wins, link.second, link.first, rule);
  });
}

Structure structure(const WinMatrix& wins, Rule rule, const Control& control) {
  const std::size_t size = wins.rows();
  if (wins.columns() != size) fail("cycles need the matrix of a set against itself.");
  Budget budget(control);
  budget.expect(as_double(size) * as_double(size) * as_double(size) / 50);
  Graph beats(size, Bits(size));
  Graph beaten_by = beats;
  for (std::size_t b = 0; b < size; ++b) {
    for (std::size_t a = 0; a < size; ++a) beaten_by[b][a] = beats[a][b] = wins.beats(a, b, rule);
  }
  Structure result;
  Bits closing;
  for (std::size_t a = 0; a < size; ++a) {
    budget.spend(0);
    for_each_bit(beats[a], [&](std::size_t b) {
      result.transitive = result.transitive && beats[b].is_subset_of(beats[a]);
      closing = beats[b];
      result.three_cycles += (closing &= beaten_by[a]).count();
    });
  }
  result.three_cycles /= 3;
  const Bits core = cyclic_core(beats) & cyclic_core(beaten_by);
  if (core.none()) return result;
  result.strongest = cycle_of(wins, strongest_cycle(wins, beats));
  CycleLister(wins, beats, result).list(core);
  return result;
}

}  // namespace kybos
