// Finds every set of dice whose total has the same distribution as the given ones, as Sicherman's
// pair has that of 2d6.
//
// The polynomial of the total is the product of those of the dice, and it factors in only one way.
// So each new die is a product of some of the factors that has no negative weight and the right
// number of sides, and a set must use every factor once. What is left is to choose each die's
// lowest face.

#include "kybos/relabel.hpp"

#include <functional>
#include <map>

#include "base/fail.hpp"
#include "design/factors.hpp"
#include "design/targets.hpp"
#include "design/tree_size.hpp"
#include "exact/answer.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"

namespace kybos {
namespace {

using design::Faces;

constexpr std::size_t most_relabeled_dice = 1000;
constexpr Value most_relabeled_sides = 1'000'000;

struct Problem {
  std::vector<Distribution> given;
  std::vector<design::Factor> factors;
  std::vector<Value> sides;  // In rising order
  Value min_face = 1;
  Wide spare = 0;  // How far the lowest faces can be raised above min_face, all together
};

// Adds the dice of a sum to the problem, and returns the common divisor of the total's weights.
Integer gather(const syntax::Node& node, Problem& problem, Budget& budget) {
  Integer content = 1;
  if (node.is(syntax::Operation::sum)) {
    for (const auto& term : node.operands) content *= gather(*term, problem, budget);
    return content;
  }
  if (node.kind == syntax::Kind::constant) {
    problem.spare += node.range.low;
    return content;
  }
  const syntax::Pool* pool = node.pool.get();
  if (pool == nullptr || pool->braced || pool->sides || !pool->modifiers.empty() ||
      !pool->count->is_fixed()) {
    node.place.fail("relabel takes a sum of plain dice, such as 2d6, d4 + d6 or 2d{1,1,2,3}.");
  }
  const std::size_t copies = to_size(pool->count->range.low);
  if (copies == 0) return content;
  if (copies > most_relabeled_dice - problem.given.size() ||
      pool->dice[0].total() > gmp_operand(most_relabeled_sides)) {
    refuse("relabel takes up to {} dice of up to {} sides. No option raises this.",
           most_relabeled_dice, most_relabeled_sides);
  }
  const Distribution die =
      exact::fractions_of(program::program_giving(syntax::make_dice(1, pool->dice[0])), budget);
  if (die.tail().weight != 0)
    node.place.fail("this die has no longest length, so it has no list of faces.");
  problem.given.insert(problem.given.end(), copies, die);
  problem.spare += Wide{die.min()} * copies;
  problem.min_face = std::min(problem.min_face, die.min());
  return power(design::add_factors(problem.factors, die, copies, budget), copies);
}

Problem problem_of(const Expression& sum, const RelabelOptions& options, Budget& budget) {
  if (sum.denominator() != 1)
    fail("relabel takes dice with whole faces, and {} has decimals. Multiply each face by {}.",
         quote(sum.title()), sum.denominator());
  Problem problem;
  Rational content = gather(*tree(sum), problem, budget);
  if (problem.given.empty()) fail("relabel needs at least one die.");
  problem.sides = options.sides;
  for (const Distribution& die : problem.given) {
    content /= die.total();
    if (options.sides.empty())
      problem.sides.push_back(fits_value(die.total()) ? to_value(die.total()) : highest_value);
  }
  const Integer unit = content.get_den();
  if (problem.sides.size() > most_relabeled_dice)
    fail("{} takes up to {} numbers.", mention("sides"), most_relabeled_dice);
  for (const Value sides : problem.sides) {
    if (sides < 1 || sides > most_relabeled_sides)
      fail("a die to relabel has from 1 to {} sides, not {}.", most_relabeled_sides, sides);
    content *= gmp_operand(sides);
  }
  if (content.get_den() != 1)
    fail("the product of {} must be a multiple of {} to give these probabilities.",
         mention("sides"), unit.get_str());
  Integer rest = content.get_num();
  for (Integer prime = 2; rest > 1; ++prime) {
    const std::size_t count = mpz_remove(rest.get_mpz_t(), rest.get_mpz_t(), prime.get_mpz_t());
    if (count > 0) problem.factors.push_back({{prime}, count});
  }
  std::ranges::sort(problem.sides);
  problem.min_face = options.min_face.value_or(problem.min_face);
  problem.spare -= Wide{problem.min_face} * problem.sides.size();
  return problem;
}

// Picks one candidate for each die so that every factor is used, and then deals out the spare.
class Assembler {
 public:
  using Visit = std::function<void(const std::vector<Faces>&)>;

  Assembler(const Problem& problem, Budget& budget, Visit visit)
      : problem_(problem),
        budget_(budget),
        visit_(std::move(visit)),
        chosen_(problem.sides.size()),
        dice_(problem.sides.size()) {
    if (problem.spare < 0) return;
    for (const Value sides : problem.sides) {
      if (candidates_.contains(sides)) continue;
      auto& list = candidates_[sides] = design::candidate_dice(problem.factors, sides, budget);
      std::ranges::sort(list, {}, &design::Candidate::exponents);
    }
    std::vector<std::size_t> all;
    for (const design::Factor& factor : problem.factors) all.push_back(factor.count);
    refuse_if_too_large(all);
    choose(0, all);
  }

 private:
  static constexpr double steps_per_choice = 60;
  static constexpr double steps_per_candidate = 6;

  [[nodiscard]] bool like_previous(std::size_t die) const {
    return die > 0 && problem_.sides[die] == problem_.sides[die - 1];
  }

  // Estimates the work from a sample of the tree that choose() would walk.
  void refuse_if_too_large(const std::vector<std::size_t>& all) {
    struct Node {
      std::size_t die;
      std::size_t first;
      std::vector<std::size_t> left;
    };
    const auto expand = [&](const Node& node, std::vector<Node>& children) {
      if (node.die + 1 == chosen_.size()) return steps_per_choice;
      const auto& list = candidates_.at(problem_.sides[node.die]);
      for (std::size_t i = node.first; i < list.size(); ++i) {
        if (!std::ranges::equal(list[i].exponents, node.left, std::less_equal{})) continue;
        Node& child = children.emplace_back(
            Node{node.die + 1, like_previous(node.die + 1) ? i : 0, node.left});
        std::ranges::transform(node.left, list[i].exponents, child.left.begin(), std::minus{});
      }
      return steps_per_choice + steps_per_candidate * as_double(list.size() - node.first);
    };
    double most_steps = steps_per_choice;
    for (const Value sides : problem_.sides) most_steps *= as_double(candidates_.at(sides).size());
    if (!budget_.affords(most_steps)) design::expect_search(Node{0, 0, all}, expand, budget_);
  }

  // Dice of one size are taken in the order of their list, so that each set comes once.
  void choose(std::size_t die, const std::vector<std::size_t>& left) {
    const auto& list = candidates_.at(problem_.sides[die]);
    const design::Candidate* first = like_previous(die) ? chosen_[die - 1] : list.data();
    const design::Candidate* end = list.data() + list.size();
    budget_.spend(steps_per_choice);
    if (die + 1 == chosen_.size()) {
      chosen_[die] = std::ranges::lower_bound(first, end, left, {}, &design::Candidate::exponents);
      if (chosen_[die] != end && chosen_[die]->exponents == left) deal_spare(0, problem_.spare, 0);
      return;
    }
    budget_.spend(steps_per_candidate * as_double(end - first));
    std::vector<std::size_t> rest(left.size());
    for (chosen_[die] = first; chosen_[die] != end; ++chosen_[die]) {
      if (!std::ranges::equal(chosen_[die]->exponents, left, std::less_equal{})) continue;
      std::ranges::transform(left, chosen_[die]->exponents, rest.begin(), std::minus{});
      choose(die + 1, rest);
    }
  }

  // Raises the dice's faces by amounts that add up to the spare, in every way. Of two equal dice,
  // the second is raised at least as far as the first, so that each set comes once.
  void deal_spare(std::size_t die, Wide spare, Wide previous) {
    const bool last = die + 1 == chosen_.size();
    const Wide least = like_previous(die) && chosen_[die] == chosen_[die - 1] ? previous : 0;
    if (!last) budget_.expect(as_double(spare) * 50);
    for (Wide shift = last ? std::max(least, spare) : least; shift <= spare; ++shift) {
      budget_.spend(50 + as_double(problem_.sides[die]));
      dice_[die] = chosen_[die]->faces;
      for (Value& face : dice_[die]) face = syntax::Place{}.fit(face + shift + problem_.min_face);
      if (last)
        visit_(dice_);
      else
        deal_spare(die + 1, spare - shift, shift);
    }
  }

  const Problem& problem_;
  Budget& budget_;
  Visit visit_;
  std::map<Value, std::vector<design::Candidate>> candidates_;
  std::vector<const design::Candidate*> chosen_;
  std::vector<Faces> dice_;
};

void sort_dice(std::vector<Faces>& dice) {
  std::ranges::sort(dice, [](const Faces& a, const Faces& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  });
}

}  // namespace

std::vector<DiceSet> relabel(const Expression& sum, const RelabelOptions& options,
                             const Control& control) {
  Budget budget(control, ", or only count the sets with " + mention("table", "summary"));
  budget.report_progress();
  const Problem problem = problem_of(sum, options, budget);
  std::vector<std::vector<Faces>> found;
  double faces = 0;
  const Assembler assembler(problem, budget, [&](const std::vector<Faces>& dice) {
    for (const Faces& die : dice) faces += as_double(die.size()) + 5;
    budget.reserve(faces * 150);
    sort_dice(found.emplace_back(dice));
  });
  std::vector<Faces> original;
  for (const Distribution& die : problem.given) {
    Faces& listed = original.emplace_back();
    for (const Outcome& face : die)
      listed.insert(listed.end(),
                    std::min<std::uint64_t>(to_count(face.weight), most_relabeled_sides),
                    face.value);
  }
  sort_dice(original);
  std::ranges::sort(found);
  std::stable_partition(found.begin(), found.end(),
                        [&](const auto& dice) { return dice == original; });

  const Distribution total = exact::fractions_of(program_of(sum), budget);
  const auto names = design::letter_names(problem.sides.size());
  std::vector<DiceSet> sets;
  for (const auto& dice : found) {
    sets.push_back(design::set_of(std::to_string(sets.size() + 1), names, dice));
    std::vector<syntax::NodePtr> terms;
    for (const Die& die : sets.back()) terms.push_back(tree(die.roll()));
    design::require(distance(exact::fractions_of(program::program_giving(make_operation(
                                                     syntax::Operation::sum, std::move(terms))),
                                                 budget),
                             total) == 0);
  }
  return sets;
}

std::uint64_t count_relabelings(const Expression& sum, const RelabelOptions& options,
                                const Control& control) {
  Budget budget(control);
  std::uint64_t count = 0;
  budget.report_progress();
  const Problem problem = problem_of(sum, options, budget);
  const Assembler assembler(problem, budget, [&](const auto& /*dice*/) { ++count; });
  return count;
}

}  // namespace kybos
