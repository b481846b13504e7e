#include "program/hands.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

#include "base/fail.hpp"

namespace kybos::program {
namespace {

Dice sorted(Dice dice) {
  std::ranges::sort(dice, std::greater{});
  return dice;
}

Dice within(const Dice& dice, RankRange ranks) {
  const Value size = std::ssize(dice);
  const Value skipped = std::min(ranks.skipped, size);
  const Value end = std::min(ranks.end, size);
  const auto at = [&](Value rank) { return dice.begin() + static_cast<std::ptrdiff_t>(rank); };
  return ranks.from_top ? Dice(at(skipped), at(end)) : Dice(at(size - end), at(size - skipped));
}

Dice group_sizes(const Dice& dice) {
  Dice sizes;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    if (i == 0 || dice[i] != dice[i - 1]) sizes.push_back(0);
    ++sizes.back();
  }
  return sorted(sizes);
}

Value longest_straight(const Dice& dice) {
  Value longest = 0;
  Value run = 0;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    if (i > 0 && dice[i] == dice[i - 1]) continue;
    run = i > 0 && dice[i] + 1 == dice[i - 1] ? run + 1 : 1;
    longest = std::max(longest, run);
  }
  return longest;
}

}  // namespace

RankRange ranks_of(Shape shape, Value amount) {
  if (shape == Shape::nth) {
    const Value rank = amount < 0 ? -std::max(amount, -highest_value) : amount;
    return {amount >= 0, std::max<Value>(rank - 1, 0), rank};
  }
  const bool from_top = shape == Shape::keep_highest || shape == Shape::drop_highest;
  const bool keeps = shape == Shape::keep_highest || shape == Shape::keep_lowest;
  return keeps ? RankRange{from_top, 0, amount} : RankRange{from_top, amount, highest_value};
}

Dice reshape(Shape shape, std::span<const Dice> operands, Value first, Value second) {
  Dice dice;
  const auto out = std::back_inserter(dice);
  switch (shape) {
    case Shape::join:
      for (const Dice& operand : operands) std::ranges::copy(operand, out);
      return sorted(dice);
    case Shape::keep_highest:
    case Shape::keep_lowest:
    case Shape::drop_highest:
    case Shape::drop_lowest:
    case Shape::nth: return within(operands[0], ranks_of(shape, first));
    case Shape::only:
      std::ranges::copy_if(operands[0], out,
                           [&](Value die) { return die >= first && die <= second; });
      return dice;
    case Shape::clamp:
      for (const Value die : operands[0]) dice.push_back(std::clamp(die, first, second));
      return dice;
    case Shape::without:
      std::ranges::set_difference(operands[0], operands[1], out, std::greater{});
      return dice;
    case Shape::unique: std::ranges::unique_copy(operands[0], out); return dice;
    case Shape::sets: return group_sizes(operands[0]);
  }
  unreachable();
}

Value measure(Measure measure, const Dice& dice, const Place& place) {
  switch (measure) {
    case Measure::total: {
      Wide sum = 0;
      for (const Value die : dice) sum += die;
      return place.fit(sum);
    }
    case Measure::size: return std::ssize(dice);
    case Measure::straight: return longest_straight(dice);
    case Measure::dice: break;  // It is no number.
  }
  unreachable();
}

Value checked_draw(Value count, Value cards, const Place& place) {
  if (count < 0 || count > cards)
    place.fail(
        fmt::format("{0} cards cannot be drawn from {1}. Draw from 0 to {1}.", count, cards));
  return count;
}

}  // namespace kybos::program
