// Searches for dice that decide the order of play fairly, and never tie.
//
// A request is first put to two tests of arithmetic. A small one is then searched completely. The
// rest are annealed, among words of a few forms that make part of the fairness automatic.

#include "base/budget.hpp"
#include "contest/order_counts.hpp"
#include "contest/win_counts.hpp"
#include "design/deadline.hpp"
#include "design/every_turn_word.hpp"
#include "design/targets.hpp"
#include "kybos/search.hpp"

namespace kybos {
namespace design {
namespace {

// Why no such dice exist, or nothing.
std::string obstacle_to(const GoFirstSearch& search) {
  const bool of_orders = search.fairness == TurnFairness::order;
  // The prime factors of dice! occur fewer than `dice` times each, so only their presence matters.
  Integer multiple = 1;
  for (std::size_t prime = 2; prime <= search.dice; ++prime) {
    if (is_prime(static_cast<Value>(prime)) && (of_orders || search.dice % prime == 0))
      multiple *= gmp_operand(prime);
  }
  if (!divides(multiple, to_integer(search.faces)))
    return fmt::format(
        "The {}^{} rolls cannot be shared equally among the {}{} dice: the faces must be a "
        "multiple of {}.",
        search.faces, search.dice, of_orders ? "orders of " : "", search.dice,
        fits_count(multiple) ? multiple.get_str() : "every prime up to that");
  if (search.faces < search.dice)
    return fmt::format(
        "The die with the highest face is first at least once in {}, and a fair "
        "share is once in {}.",
        counted(search.faces, "roll"), search.dice);
  return {};
}

DiceSet dice_of(const Word& word, std::size_t dice) {
  return set_of("go-first", letter_names(dice),
                faces_of_word({word.rbegin(), word.rend()}, dice, true));
}

// The most by which a chance that should be fair differs from a fair share, by the exact engine.
Rational deviation_of(const DiceSet& set, TurnFairness fairness, const Control& control) {
  Budget budget(control);
  const Rolls dice = sums_of(set, 1, budget).dice;
  if (fairness == TurnFairness::order) {
    Integer most;
    Integer all;
    for_each_order(dice, budget,
                   [&, each = total_of(dice)](auto&&, const Integer& count, const Integer& total) {
                     most = std::max<Integer>(most, abs(count - each));
                     all = total;
                     return true;
                   });
    return fraction(most, all);
  }
  const RationalMatrix places = chances_of_places(dice, budget);
  Rational most;
  for (Eigen::Index i = 0; i < (fairness == TurnFairness::first ? places.rows() : places.size());
       ++i)
    most = std::max<Rational>(most, abs(places(i) - fraction(1, to_integer(set.size()))));
  return most;
}

// The coolings take these in turn.
//
// In a word that is its own mirror image, fair places for any three dice make the orders of any
// four fair. Such blocks of 12 faces are easy to find, and joining blocks keeps that fairness. For
// five dice, five renamed blocks also make the places fair, and leave the orders very nearly so.
std::vector<TurnForm> forms_for(const GoFirstSearch& search) {
  constexpr Value easy_block = 12;
  const auto faces = static_cast<Value>(search.faces);
  std::vector<TurnForm> forms;
  if (faces % easy_block == 0) forms.push_back({3, 3, easy_block, true});
  if (search.fairness == TurnFairness::order) {
    forms.push_back({3, 3, faces, true});
    return forms;
  }
  const bool of_places = search.fairness == TurnFairness::place;
  if (of_places && faces % 2 == 0) forms.push_back({search.dice, search.dice, faces, true});
  forms.push_back({search.dice, of_places ? search.dice : 1, faces, false});
  return forms;
}

void check_reach(const GoFirstSearch& search, const Integer& rolls) {
  constexpr std::size_t most_ordered = 6;
  constexpr std::size_t most_bits = 61;
  if (search.fairness == TurnFairness::order && search.dice > most_ordered)
    refuse(
        "a search for fair orders takes up to {} dice. No option raises this, but {} takes more.",
        most_ordered, mention("fairness", "first"));
  if (log2_of(rolls) > most_bits)
    refuse("these dice have {}^{} rolls, and a search takes up to 2^{}. No option raises this.",
           search.faces, search.dice, most_bits);
}

}  // namespace
}  // namespace design

GoFirstResult search_go_first(const GoFirstSearch& search, const Control& control) {
  constexpr std::size_t most = 5000;
  if (search.dice < 2 || search.dice > most)
    fail("{} must be from 2 to {}.", mention("dice"), most);
  if (search.faces < 1 || search.faces > most)
    fail("{} must be from 1 to {}.", mention("faces"), most);
  const design::CoolingOptions options = design::cooling_options_of(search);
  design::check_options(options);
  GoFirstResult result{.fairness = search.fairness, .obstacle = design::obstacle_to(search)};
  if (!result.obstacle.empty()) return result;
  const Integer rolls = power(to_integer(search.faces), search.dice);
  design::check_reach(search, rolls);

  const Control certifying = design::unstoppable(control);
  const design::Unfairness judge = [&](const design::Word& word) {
    const Rational off_by = rolls * design::deviation_of(design::dice_of(word, search.dice),
                                                         search.fairness, certifying);
    return to_value(off_by.get_num());
  };
  std::optional<design::Word> word = design::try_every_word(search, judge);
  if (!word) {
    const std::vector<design::TurnForm> forms = design::forms_for(search);
    const auto start = [&](design::Word first, std::uint64_t number, sample::StreamSource& random) {
      return std::make_unique<design::TurnAnnealer>(search.dice, forms[number % forms.size()],
                                                    std::move(first), judge, random);
    };
    const std::string name = fmt::format("{} dice, {} faces, {}-fair", search.dice, search.faces,
                                         to_string(search.fairness));
    word = design::cool({name, search.dice, search.faces, "roll", start}, options, control);
  } else if (word->empty()) {
    result.obstacle = "Every order in which the faces can stand was tried.";
    return result;
  }
  result.dice = design::dice_of(*word, search.dice);
  result.deviation = design::deviation_of(*result.dice, search.fairness, certifying);
  result.status = result.deviation == 0 ? SearchStatus::best_found : SearchStatus::out_of_time;
  return result;
}

}  // namespace kybos
