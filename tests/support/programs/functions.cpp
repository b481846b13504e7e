#include "support/programs/functions.hpp"

#include <algorithm>
#include <set>

namespace kybos::test::programs {
namespace {

Data dice_in(const Datum& value) {
  return value.form() <= Datum::Form::number ? Data{value} : value.parts();
}

int count_of(const Data& dice, const Datum& face) {
  return static_cast<int>(std::ranges::count(dice, face));
}

int longest_run(const Data& dice) {
  int longest = 0;
  for (const Datum& start : dice) {
    for (int n = 0; start.is_number() && count_of(dice, {start.number() + n}) > 0; ++n)
      longest = std::max(longest, n + 1);
  }
  return longest;
}

Datum extreme_of(const std::string& word, const Data& values) {
  if (values.empty()) throw Rejected();
  Datum found = values[0];
  for (const Datum& value : values) found = operated(word, found, value);
  return found;
}

}  // namespace

Datum joined(const Datum& a, const Datum& b) {
  Data dice = dice_in(a);
  for (const Datum& die : dice_in(b)) dice.push_back(die);
  return pool_of(std::move(dice));
}

Datum sum_of(const Datum& pool) {
  Rational sum = 0;
  for (const Datum& die : dice_in(pool)) sum += die.number();
  return sum;
}

bool is_among(const Datum& value, const Datum& pattern) {
  const Data& parts = pattern.parts();
  if (pattern.form() == Datum::Form::range)
    return meets(value, ">=", parts[0]) && meets(value, "<=", parts[1]);
  if (pattern.form() == Datum::Form::list || pattern.form() == Datum::Form::pool)
    return count_of(parts, value) > 0;
  return value == pattern;
}

bool meets(const Datum& die, const std::string& comparison, const Datum& number) {
  return die.is_number() && operated(comparison, die, number).is_true();
}

Datum kept(const Datum& pool, const std::string& word, int number) {
  if (number < 0) throw Rejected();
  const Data& dice = pool.parts();
  const int size = static_cast<int>(dice.size());
  const int left = word[0] == 'k' ? std::min(number, size) : std::max(size - number, 0);
  const auto first = word == "kh" || word == "dl" ? dice.end() - left : dice.begin();
  return pool_of({first, first + left});
}

std::size_t place_in(const Datum& list, const Datum& index) {
  if (list.form() != Datum::Form::list) throw Rejected();
  if (index.whole() < 1 || index.whole() > std::ssize(list.parts())) throw Failure("index outside");
  return index.whole() - 1;
}

Datum built_in(const std::string& word, const Data& arguments) {
  const Datum& first = arguments.at(0);
  if (word == "abs") return {abs(first.number())};
  if (word == "floor") return rounded_down(first.number());
  if (word == "ceil") return {-rounded_down(-first.number())};
  if (word == "sum") return sum_of(first);
  Data dice = dice_in(first);
  const int size = static_cast<int>(dice.size());
  if (word == "min" || word == "max")
    return extreme_of(word, arguments.size() > 1 ? arguments : dice);
  if (word == "size") return size;

  if (word == "straight") return longest_run(dice);
  if (word == "nth") {
    const int rank = arguments.at(1).whole();
    if (rank == 0 || std::abs(rank) > size) return 0;
    return pool_of(dice).parts()[rank > 0 ? size - rank : -rank - 1];
  }
  if (word == "only" || word == "count") {
    std::erase_if(dice, [&](const Datum& die) { return !is_among(die, arguments.at(1)); });
    return word == "only" ? pool_of(dice) : static_cast<int>(dice.size());
  }
  if (word == "without") {
    for (const Datum& die : dice_in(arguments.at(1))) {
      if (count_of(dice, die) > 0) dice.erase(std::ranges::find(dice, die));
    }
    return pool_of(dice);
  }
  Datum all = pool_of({});
  for (const Datum& more : arguments) all = joined(all, more);
  if (word == "pool") return all;
  Data result;  // Of `sets` or `unique`
  for (const Datum& die : std::set(all.parts().begin(), all.parts().end()))
    result.push_back(word == "sets" ? count_of(all.parts(), die) : die);
  return pool_of(result);
}

}  // namespace kybos::test::programs
