#include "support/random_roll.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace kybos::test {
namespace {

using Hand = std::vector<Value>;  // Sorted
using Hands = std::map<Hand, Rational>;
using Names = std::vector<Value>;
using Condition = std::function<bool(Value)>;

struct Piece {
  std::string text;
  std::function<Chances(const Names&)> roll;
};

template <typename From, typename Function>
auto then(const std::map<From, Rational>& first, Function next) {
  decltype(next(first.begin()->first)) result;
  for (const auto& [value, p] : first) {
    for (const auto& [outcome, q] : next(value)) result[outcome] += p * q;
  }
  return result;
}

Chances surely(Value value) { return {{value, 1}}; }
Value sum_of(const Hand& hand) { return std::accumulate(hand.begin(), hand.end(), Value{0}); }

Hands together(const Hands& a, const Hands& b) {
  return then(a, [&](const Hand& x) {
    return then(b, [&](Hand y) {
      y.insert(y.end(), x.begin(), x.end());
      std::ranges::sort(y);
      return Hands{{y, 1}};
    });
  });
}

Hands singly(const Chances& die) {
  return then(die, [](Value value) { return Hands{{{value}, 1}}; });
}

Hands exploded(Value value, const Chances& die, const Condition& explodes, int depth) {
  Hands alone{{{value}, 1}};
  if (depth == 0 || !explodes(value)) return alone;
  return together(alone,
                  then(die, [&](Value next) { return exploded(next, die, explodes, depth - 1); }));
}

// The dice on the table, and the die from which any further ones are rolled.
struct Table {
  Hands hands;
  Chances die;

  template <typename Function>
  void replace_each(Function replace) {
    hands = then(hands, [&](const Hand& hand) {
      Hands result{{{}, 1}};
      for (const Value value : hand) result = together(result, replace(value));
      return result;
    });
  }
  template <typename Function>
  void change_die(Function change) {
    replace_each([&](Value value) { return singly(change(value)); });
    die = then(die, change);
  }
};

struct Step {
  std::string text;
  std::function<void(Table&)> apply;
};

class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed) {}

  Piece expression(int size, int names) {
    if (size == 0)
      return names > 0 && pick(0, 1) == 0 ? name(pick(0, names - 1))
             : pick(0, 4) == 0            ? constant()
                                          : pool();
    switch (pick(0, 8)) {
      case 0: return binding(size, names);
      case 1: return conditional(size, names);
      case 2: return unary(expression(size - 1, names));
      case 3: return rolled_pool(size, names);
      default: return binary(size, names);
    }
  }

 private:
  int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  static Piece name(int slot) {
    return {fmt::format("v{}", slot), [slot](const Names& names) { return surely(names[slot]); }};
  }

  // Large ones make the vector engine use wider lanes.
  Piece constant() {
    const Value value = Value{pick(-3, 6)} * (pick(0, 4) == 0 ? 9001 : 1);
    return {fmt::format("({})", value), [value](const Names&) { return surely(value); }};
  }

  Piece binding(int size, int names) {
    const Piece roll = expression(0, names);
    const Piece rest = expression(size, names + 1);
    return {fmt::format("(v{} = {}; {})", names, roll.text, rest.text), [=](const Names& given) {
              return then(roll.roll(given), [&](Value value) {
                Names more = given;
                more.push_back(value);
                return rest.roll(more);
              });
            }};
  }

  Piece conditional(int size, int names) {
    const Piece test = expression(size - 1, names);
    const Piece yes = expression(size - 1, names);
    const Piece no = expression(0, names);
    return {fmt::format("(if {} > 2 then {} else {})", test.text, yes.text, no.text),
            [=](const Names& given) {
              const Chances a = yes.roll(given);
              const Chances b = no.roll(given);
              return then(test.roll(given), [&](Value value) { return value > 2 ? a : b; });
            }};
  }

  Piece unary(const Piece& inner) {
    const int kind = pick(0, 2);
    return {fmt::format("({}({}))", std::array{"-", "abs", "not "}[kind], inner.text),
            [=](const Names& given) {
              return then(inner.roll(given), [&](Value x) {
                return surely(std::array<Value, 3>{-x, std::abs(x), Value{x == 0}}[kind]);
              });
            }};
  }

  Piece binary(int size, int names) {
    static const std::vector<std::pair<const char*, Value (*)(Value, Value)>> forms{
        {"({} + {})", [](Value x, Value y) { return x + y; }},
        {"({} - {})", [](Value x, Value y) { return x - y; }},
        {"({} + 1 + {})", [](Value x, Value y) { return x + 1 + y; }},
        {"({} * {})", [](Value x, Value y) { return x * y; }},
        {"({} / (abs({}) + 1))",
         [](Value x, Value y) {
           return Value(std::floor(static_cast<long double>(x) / (std::abs(y) + 1)));
         }},
        {"ceil(({} + 0) / (2 * {} + 1))",
         [](Value x, Value y) {
           return Value(std::ceil(static_cast<long double>(x) / (2 * y + 1)));
         }},
        {"ceil(({} + 0) / (-1 - abs({})))",
         [](Value x, Value y) {
           return Value(std::ceil(static_cast<long double>(x) / (-1 - std::abs(y))));
         }},
        {"min({}, {})", [](Value x, Value y) { return std::min(x, y); }},
        {"max({}, 1, {})",
         [](Value x, Value y) {
           return std::max({x, y, Value{1}});
         }},
        {"({} < {})", [](Value x, Value y) { return Value{x < y}; }},
        {"({} <= {})", [](Value x, Value y) { return Value{x <= y}; }},
        {"({} == {})", [](Value x, Value y) { return Value{x == y}; }},
        {"({} != {})", [](Value x, Value y) { return Value{x != y}; }},
        {"({} >= {})", [](Value x, Value y) { return Value{x >= y}; }},
        {"({} > {})", [](Value x, Value y) { return Value{x > y}; }},
        {"({} - 2 and {})", [](Value x, Value y) { return Value{x != 2 && y != 0}; }},
        {"({} > 2 or {} - 1)", [](Value x, Value y) { return Value{x > 2 || y != 1}; }}};
    const auto form = forms[pick(0, int(forms.size()) - 1)];
    const Piece a = expression(size - 1, names);
    const Piece b = expression(pick(0, size - 1), names);
    return {fmt::format(fmt::runtime(form.first), a.text, b.text), [=](const Names& given) {
              const Chances right = b.roll(given);
              return then(a.roll(given), [&](Value x) {
                return then(right, [&](Value y) { return surely(form.second(x, y)); });
              });
            }};
  }

  std::pair<std::string, Condition> condition() {
    const Value at = pick(1, 3);
    switch (pick(0, 2)) {
      case 0: return {std::to_string(at), [at](Value v) { return v == at; }};
      case 1: return {fmt::format("<{}", at), [at](Value v) { return v < at; }};
      default: return {fmt::format(">={}", at + 1), [at](Value v) { return v > at; }};
    }
  }

  Step reroll() {
    const bool once = pick(0, 1) == 0;
    const Value face = pick(1, 2);
    const auto on = once ? condition()
                         : std::pair<std::string, Condition>{std::to_string(face),
                                                             [face](Value v) { return v == face; }};
    return {(once ? "ro" : "r") + on.first, [=](Table& table) {
              Chances again = table.die;
              const Rational rest = 1 - (again.contains(face) ? again[face] : 0);
              if (!once) again.erase(face);
              for (auto& entry : again) entry.second /= once ? 1 : rest;
              table.change_die([&](Value v) { return on.second(v) ? again : surely(v); });
            }};
  }

  Step clamp() {
    const bool raises = pick(0, 1) == 0;
    const Value bound = raises ? 2 : 3;
    return {raises ? "min2" : "max3", [=](Table& table) {
              table.change_die([&](Value v) {
                return surely(raises ? std::max(v, bound) : std::min(v, bound));
              });
            }};
  }

  Step explosion(bool compound, Value top) {
    const auto on = top > 0 && pick(0, 1) == 0
                        ? std::pair<std::string, Condition>{"", [top](Value v) { return v == top; }}
                        : condition();
    return {(compound ? "!!" : "!") + on.first, [=](Table& table) {
              table.replace_each([&](Value v) {
                const Hands chain = exploded(v, table.die, on.second, random_roll_depth);
                return compound ? then(chain,
                                       [](const Hand& hand) {
                                         return Hands{{{sum_of(hand)}, 1}};
                                       })
                                : chain;
              });
            }};
  }

  // `fewest` is the smallest number of dice that can be left, which a drop must not exceed.
  Step selection(int& fewest) {
    const bool keeps = fewest < 2 || pick(0, 1) == 0;
    const bool highest = pick(0, 1) == 0;
    const int amount = pick(1, keeps ? 3 : fewest - 1);
    fewest = keeps ? std::min(fewest, amount) : fewest - amount;
    return {fmt::format("{}{}{}", keeps ? 'k' : 'd', highest ? 'h' : 'l', amount),
            [=](Table& table) {
              table.hands = then(table.hands, [&](Hand hand) {
                const int gone = keeps ? std::max(int(hand.size()) - amount, 0) : amount;
                const auto first = keeps == highest ? hand.begin() : hand.end() - gone;
                hand.erase(first, first + gone);
                return Hands{{hand, 1}};
              });
            }};
  }

  Step count() {
    const auto on = condition();
    return {"cs" + on.first, [=](Table& table) {
              table.replace_each([&](Value v) { return singly(surely(Value{on.second(v)})); });
            }};
  }

  // Modifiers in one of the orders that the notation supports.
  std::vector<Step> steps(int fewest, Value top, bool alike) {
    std::vector<Step> list;
    if (alike && top > 0 && pick(0, 2) == 0) list.push_back(reroll());
    if (pick(0, 6) == 0) list.push_back(clamp());
    const int explosions = alike ? pick(0, 7) : 7;
    if (explosions < 3) list.push_back(explosion(explosions == 0, top));
    const int selections = pick(0, explosions == 1 || explosions == 2 ? 1 : 2);
    for (int i = 0; i < selections; ++i) list.push_back(selection(fewest));
    if (explosions == 3 || explosions == 4) list.push_back(explosion(explosions == 3, top));
    if (pick(0, 6) == 0) list.push_back(clamp());
    if (pick(0, 4) == 0) list.push_back(count());
    return list;
  }

  // `deal` lays out the dice, and the steps then act on them in the order written.
  static Piece modified(std::string text, const std::vector<Step>& list,
                        const std::function<Table(const Names&)>& deal) {
    for (const Step& step : list) text += step.text;
    return {text, [=](const Names& given) {
              Table table = deal(given);
              for (const Step& step : list) step.apply(table);
              return then(table.hands, [](const Hand& hand) { return surely(sum_of(hand)); });
            }};
  }

  static Table dealt(const Chances& counts, const Chances& die) {
    return {then(counts,
                 [&](Value count) {
                   Hands hands{{{}, 1}};
                   for (Value i = 0; i < count; ++i) hands = together(hands, singly(die));
                   return hands;
                 }),
            die};
  }

  static Chances numbered(Value sides) {
    Chances die;
    for (Value face = 1; face <= sides; ++face) die[face] = Rational(1, to_integer(sides));
    return die;
  }

  Piece pool() {
    const Rational third(1, 3);
    const std::vector<std::pair<std::string, Chances>> dice{
        {"d3", numbered(3)},
        {"d4", numbered(4)},
        {"dF", {{-1, third}, {0, third}, {1, third}}},
        {"d{1:2,3:0.5,4:1/2}", {{1, 2 * third}, {3, third / 2}, {4, third / 2}}},
        {"d{-2,1..2,2}", {{-2, Rational(1, 4)}, {1, Rational(1, 4)}, {2, Rational(1, 2)}}}};
    const auto& die = dice[pick(0, 4)];
    const int count = pick(0, 9) == 0 ? 0 : pick(1, 4);
    return modified(std::to_string(count) + die.first,
                    steps(count, die.second.rbegin()->first, true),
                    [=](const Names&) { return dealt(surely(count), die.second); });
  }

  // A mixed pool, a rolled number of dice or of sides, or a die with rolls for faces.
  Piece rolled_pool(int size, int names) {
    const Piece a = expression(size - 1, names);
    const Piece b = expression(0, names);
    const auto small = [=](const Names& given) {
      return then(a.roll(given), [](Value v) { return surely(std::min<Value>(std::abs(v), 3)); });
    };
    const std::string small_text = fmt::format("min(abs({}), 3)", a.text);
    switch (pick(0, 3)) {
      case 0:
        return modified(
            fmt::format("{{{}, d3, {}, d3}}", small_text, b.text), steps(4, 0, false),
            [=](const Names& given) {
              return Table{together(together(singly(small(given)), singly(b.roll(given))),
                                    dealt(surely(2), numbered(3)).hands)};
            });
      case 1:
        return modified(fmt::format("({})d3", small_text), steps(0, 3, true),
                        [=](const Names& given) { return dealt(small(given), numbered(3)); });
      case 2:
        return {fmt::format("2d({} + 1)kh1", small_text), [=](const Names& given) {
                  return then(small(given), [](Value v) {
                    return then(dealt(surely(2), numbered(v + 1)).hands,
                                [](const Hand& hand) { return surely(hand[1]); });
                  });
                }};
      default:
        return modified(fmt::format("2d{{{}:2, 4}}", small_text), steps(2, 4, true),
                        [=](const Names& given) {
                          return dealt(surely(2), then(numbered(3), [&](Value v) {
                                         return v == 3 ? surely(4) : small(given);
                                       }));
                        });
    }
  }

  std::mt19937_64 random_;
};

}  // namespace

RandomRoll random_roll(std::uint64_t seed) {
  const Piece piece = Maker(seed).expression(static_cast<int>(seed % 3), 0);
  return {piece.text, piece.roll({})};
}

}  // namespace kybos::test
