// Complete searches for cycles, which can also show that there is none.

#include <boost/dynamic_bitset.hpp>
#include <map>
#include <numeric>

#include "design/cycle_problem.hpp"

namespace kybos::design {
namespace {

constexpr std::uint64_t most_proof_steps = 300'000'000;

// Places faces from the lowest up. Ties never add a win, so every face gets its own value. A face
// loses to all the faces of the next die that are not yet placed.
class OrderSearch {
 public:
  OrderSearch(const CycleProblem& problem, Value strength)
      : problem_(problem),
        allowed_(problem.pairs() - strength),
        left_(problem.search.dice, Value(problem.search.faces)),
        losses_(left_.size()) {}

  Decision decide() {
    constexpr std::size_t most_faces = 2000;  // Each is a level of recursion.
    if (left_.size() * problem_.search.faces > most_faces) return {.gave_up = true};
    if (place(0)) return {faces_of_word(word_, left_.size(), true)};
    return {.gave_up = steps_ > most_proof_steps};
  }

 private:
  bool place(std::size_t die) {
    const Value lost = left_[(die + 1) % left_.size()];
    if (left_[die] == 0 || losses_[die] + lost > allowed_) return false;
    losses_[die] += lost;
    --left_[die];
    word_.push_back(die);
    if (extend()) return true;
    word_.pop_back();
    ++left_[die];
    losses_[die] -= lost;
    return false;
  }

  bool extend() {
    if (word_.size() == left_.size() * problem_.search.faces) return true;
    std::vector<Faces>& dead_ends = dead_ends_[left_];
    steps_ += 400 + 2 * dead_ends.size();
    if (problem_.deadline.passed()) steps_ += most_proof_steps;
    const auto no_worse = [&](const Faces& losses) {
      return std::ranges::equal(losses, losses_, std::less_equal{});
    };
    if (steps_ > most_proof_steps || std::ranges::any_of(dead_ends, no_worse)) return false;
    for (std::size_t turn = 0; turn < left_.size(); ++turn) {
      if (place((word_.back() + left_.size() - turn) % left_.size())) return true;
    }
    std::erase_if(dead_ends, [&](const Faces& losses) {
      return std::ranges::equal(losses_, losses, std::less_equal{});
    });
    dead_ends.push_back(losses_);
    return false;
  }

  const CycleProblem& problem_;
  Value allowed_;
  Faces left_;
  Faces losses_;
  std::vector<std::size_t> word_;
  std::map<Faces, std::vector<Faces>> dead_ends_;
  std::uint64_t steps_ = 0;
};

// Looks for a cycle of the wanted length among the links between all dice.
class RingSearch {
  using Bits = boost::dynamic_bitset<>;

 public:
  RingSearch(const CycleProblem& problem, const std::vector<Faces>& dice, Value strength)
      : problem_(problem), dice_(dice), beats_(dice.size(), Bits(dice.size())), beaten_by_(beats_) {
    for (std::size_t a = 0; a < dice.size() && !problem.deadline.passed(); ++a) {
      for (std::size_t b = 0; b < dice.size(); ++b) {
        if (wins_of(dice[a], dice[b]) >= strength &&
            link_shortfall(problem, dice[a], dice[b], strength) == 0)
          beats_[a][b] = beaten_by_[b][a] = true;
      }
    }
  }

  Decision decide() {
    Bits alive(dice_.size());
    alive.set();
    for (std::size_t start = 0; start < dice_.size(); ++start) {
      trim(alive);
      if (!alive.test_set(start, false)) continue;
      // returns_[k]: the dice from which k + 1 links can lead back to the start.
      returns_ = {beaten_by_[start] & alive};
      while (returns_.size() + 1 < problem_.search.dice && !spent()) {
        Bits earlier(dice_.size());
        for (auto i = returns_.back().find_first(); i != Bits::npos;
             i = returns_.back().find_next(i), steps_ += 20)
          earlier |= beaten_by_[i];
        returns_.push_back(earlier & alive);
      }
      ring_ = {dice_[start]};
      if (!spent() && extend(start)) return {ring_};
    }
    return {.gave_up = spent()};
  }

 private:
  [[nodiscard]] bool spent() const {
    return steps_ > most_proof_steps || problem_.deadline.passed();
  }

  // A die that beats nothing, or that nothing beats, is in no cycle.
  void trim(Bits& alive) const {
    for (auto i = alive.find_first(); i != Bits::npos; i = alive.find_next(i))
      alive[i] = beats_[i].intersects(alive) && beaten_by_[i].intersects(alive);
  }

  [[nodiscard]] bool clashes(const Faces& die) const {
    return std::ranges::any_of(ring_, [&](const Faces& other) {
      return problem_.search.distinct ? std::ranges::find_first_of(die, other) != die.end()
                                      : die == other;
    });
  }

  bool extend(std::size_t last) {
    if (ring_.size() == problem_.search.dice) return true;
    const Bits next = beats_[last] & returns_[problem_.search.dice - ring_.size() - 1];
    for (auto i = next.find_first(); i != Bits::npos && !spent(); i = next.find_next(i)) {
      steps_ += 100;
      if (clashes(dice_[i])) continue;
      ring_.push_back(dice_[i]);
      if (extend(i)) return true;
      ring_.pop_back();
    }
    return false;
  }

  const CycleProblem& problem_;
  const std::vector<Faces>& dice_;
  std::vector<Bits> beats_;
  std::vector<Bits> beaten_by_;
  std::vector<Bits> returns_;
  Ring ring_;
  std::uint64_t steps_ = 0;
};

}  // namespace

Decision decide_by_order(const CycleProblem& problem, Value strength) {
  return OrderSearch(problem, strength).decide();
}

Decision decide_by_values(const CycleProblem& problem, std::size_t values, Value strength) {
  constexpr double most_comparisons = 2e8;
  const CycleSearch& search = problem.search;
  if (search.distinct && values < search.dice * search.faces) return {};
  const Control control;
  Budget budget(control);
  const DiceSpace space({.faces = Value(search.faces), .max_value = Value(values)}, budget);
  if (space.size() * space.size() * gmp_operand(search.faces) > most_comparisons)
    return {.gave_up = true};
  std::vector<Faces> dice = space.all();
  if (search.distinct)
    std::erase_if(dice,
                  [](const Faces& die) { return std::ranges::adjacent_find(die) != die.end(); });
  for (Faces& die : dice) {
    for (Value& face : die) face = problem.values[face - 1];
  }
  Decision best;
  while (true) {
    Decision next = RingSearch(problem, dice, strength).decide();
    best.gave_up = next.gave_up;
    if (!next.ring) return best;
    strength = strength_of(*next.ring) + 1;
    best.ring = std::move(next.ring);
  }
}

}  // namespace kybos::design
