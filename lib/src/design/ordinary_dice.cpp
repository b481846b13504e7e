// Recognises the total of ordinary dice.
//
// Each has a lowest face of 1, so the lowest total is the number of dice. Apart from a factor x,
// the polynomial of a die with n sides is (1 - x^n) / (1 - x). Multiplying the total by 1 - x for
// each die therefore leaves a product of factors 1 - x^n, whose lowest power of x is the smallest
// n.

#include "design/ordinary_dice.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "kybos/relabel.hpp"

namespace kybos {

std::optional<std::vector<Value>> ordinary_sides(const Distribution& total) {
  constexpr Value most_dice = 100;
  constexpr Value highest_total = 10'000;
  if (total.tail().weight != 0) return {};
  if (const Value unit = total.denominator(); unit != 1) {
    std::vector<Outcome> whole;
    for (const auto& [value, weight] : total) {
      if (value % unit != 0) return {};
      whole.push_back({value / unit, weight});
    }
    return ordinary_sides(Distribution(std::move(whole)));
  }
  const Value dice = total.min();
  if (dice < 1 || dice > most_dice || total.max() > highest_total) return {};
  // Its degree will be the highest total.
  std::vector<Integer> product(to_size(total.max()) + 1);
  for (const auto& [value, weight] : total) product[to_size(value - dice)] = weight;
  for (Value die = 0; die < dice; ++die) {
    for (std::size_t power = product.size() - 1; power > 0; --power)
      product[power] -= product[power - 1];
  }

  const auto lowest_power = [&] {
    return std::find_if(product.begin() + 1, product.end(),
                        [](const Integer& coefficient) { return coefficient != 0; }) -
           product.begin();
  };
  std::vector<Value> sides;
  Value highest = 0;
  while (std::ssize(sides) < dice && lowest_power() < std::ssize(product)) {
    const std::size_t n = lowest_power();
    // This divides by 1 - x^n.
    for (std::size_t power = n; power < product.size(); ++power)
      product[power] += product[power - n];
    highest += sides.emplace_back(n);
  }
  const bool is_ordinary = lowest_power() == std::ssize(product) && std::ssize(sides) == dice &&
                           highest == total.max() && sides.front() > 1;
  return is_ordinary ? std::optional(sides) : std::nullopt;
}

namespace design {

Distribution ordinary_die(Value sides) {
  std::vector<Outcome> faces;
  for (Value face = 1; face <= sides; ++face) faces.push_back({face, 1});
  return Distribution(std::move(faces));
}

Doubles doubles_of(const std::vector<Distribution>& dice) {
  Doubles doubles;
  for (const Outcome& face : dice.front()) {
    Rational all_show_it = 1;
    for (const Distribution& die : dice) all_show_it *= die.probability(face.value);
    if (all_show_it != 0) doubles.by_face[face.value] = all_show_it;
    doubles.chance += all_show_it;
  }
  return doubles;
}

}  // namespace design
}  // namespace kybos
