#include "support/programs/functions.hpp"
#include "support/programs/interpreter.hpp"
#include "support/random_program.hpp"

namespace kybos::test::programs {
namespace {

Lottery<Datum> by_weight(std::map<Datum, Rational> weights) {
  std::erase_if(weights, [](const auto& face) { return face.second == 0; });
  if (weights.empty()) throw Rejected();
  Rational sum = 0;
  for (const auto& face : weights) sum += face.second;
  for (auto& face : weights) face.second /= sum;
  return {weights};
}

// The faces of an entry that is a range. Any other entry has one.
Data faces_in(const Datum& item) {
  if (item.form() != Datum::Form::range) return {item};
  return counted(item.parts()[0].whole(), item.parts()[1].whole());
}

int faces_in(const Node& entry) {
  const Node& item = entry.parts[0];
  return item.kind == Kind::range ? static_cast<int>(item.parts[1].value - item.parts[0].value) + 1
                                  : 1;
}

}  // namespace

Interpreter::Values Interpreter::chance(const Datum& probability) {
  const Rational& p = probability.number();
  if (p < 0 || p > 1) throw Failure("chance outside");
  return by_weight({{0, 1 - p}, {1, p}});
}

Interpreter::Values Interpreter::together(const Values& a, const Values& b) {
  return then(
      a, [&](const Datum& x) { return mapped(b, [&](const Datum& y) { return joined(x, y); }); });
}

// The weight of each entry, which is rolled once for all the dice of a term.
Lottery<Data> Interpreter::weights_of(const Node& faces, const Names& names) {
  Lottery<Data> all = surely(Data{});
  for (const Node& entry : faces.parts) {
    const Values weights =
        entry.parts.size() == 1 ? surely(Datum(1)) : evaluate(entry.parts[1], names);
    all = then(all, [&](const Data& earlier) {
      return mapped(weights, [&](const Datum& weight) {
        if (weight.number() < 0) throw Failure("negative weight");
        if (weight == 0 && entry.parts[1].kind != Kind::literal)
          events_.insert("computed weight of 0");
        Data more = earlier;
        more.push_back(weight);
        return more;
      });
    });
  }
  return mapped(all, [](const Data& weights) {
    if (std::ranges::count(weights, Datum(0)) == std::ssize(weights)) throw Failure("no weight");
    return weights;
  });
}

// One die: an entry is chosen by its weight, and only then is it rolled.
Interpreter::Values Interpreter::die_of(const Node& faces, const Data& weights,
                                        const Names& names) {
  Weights entries;
  for (int i = 0; i < std::ssize(weights); ++i)
    entries[i] = weights[i].number() * faces_in(faces.parts[i]);
  return then(by_weight(entries), [&](const Datum& chosen) {
    return then(evaluate(faces.parts[chosen.whole()].parts[0], names), [](const Datum& item) {
      Weights alike;
      for (const Datum& face : faces_in(item)) alike[face] = 1;
      return by_weight(alike);
    });
  });
}

Interpreter::Values Interpreter::roll(const Node& term, const Names& names) {
  const Node& die = term.parts[1];
  return then(evaluate(term.parts[0], names), [&](const Datum& count) {
    if (count.whole() < 0) throw Rejected();
    if (die.kind == Kind::faces) {
      const Lottery<Data> all_weights = weights_of(die, names);
      if (count == 0 && all_weights.failing != 0) throw Rejected();  // No die has these weights.
      return then(all_weights, [&](const Data& weights) {
        return dealt(term, count.whole(), die_of(die, weights, names));
      });
    }
    return then(evaluate(die.parts[0], names), [&](const Datum& sides) {
      Weights alike;
      for (const Datum& face : counted(1, sides.whole())) alike[face] = 1;
      return dealt(term, count.whole(), by_weight(alike));
    });
  });
}

// Rolls a dice term whose count and die are settled.
Interpreter::Values Interpreter::dealt(const Node& term, int count, Values die) {
  const bool has_tuples = term.value == 1;
  if (die.chances.empty()) throw Rejected();
  Values hands = surely(has_tuples ? operated("*", die.chances.begin()->first, 0) : pool_of({}));
  for (int i = 0; i < count; ++i) {
    hands = then(hands, [&](const Datum& hand) {
      return mapped(die, [&](const Datum& face) {
        return has_tuples ? operated("+", hand, face) : joined(hand, face);
      });
    });
  }
  for (const Node& modifier : std::span(term.parts).subspan(2)) {
    const auto is_decimal = [](const auto& face) {
      return face.first.is_number() && face.first.number().get_den() > 1;
    };
    if (std::ranges::any_of(die.chances, is_decimal))
      events_.insert("decimal faces under " + modifier.word);
    if (modifier.word[0] == 'k' || modifier.word[0] == 'd' || modifier.word == "cs") {
      hands = selected(hands, modifier, {});
      continue;
    }
    hands = then(hands, [&](const Datum& hand) {
      Values result = surely(pool_of({}));
      for (const Datum& face : hand.parts())
        result = together(result, replaced(face, die, modifier));
      return result;
    });
    // The extra rolls of an explosion take the modifiers that came before it.
    if (modifier.word[0] != '!')
      die = then(die, [&](const Datum& face) { return replaced(face, die, modifier); });
  }
  return hands;
}

// What a reroll, a clamp or an explosion makes of one face. Further rolls come from `die`.
Interpreter::Values Interpreter::replaced(const Datum& face, const Values& die,
                                          const Node& modifier) {
  const std::string& word = modifier.word;
  const Node& argument = modifier.parts[0];
  if (word == "min") return surely(operated("max", face, constant(argument)));
  if (word == "max") return surely(operated("min", face, constant(argument)));
  if (word[0] == '!') {
    return mapped(exploded(face, die, argument, random_program_depth),
                  [&](const Datum& chain) { return word == "!" ? chain : sum_of(chain); });
  }
  const Datum number = constant(argument.parts[0]);
  if (!meets(face, argument.word, number)) return surely(face);
  if (word == "ro") return die;
  if (die.failing != 0) throw Rejected();
  Weights others = die.chances;
  std::erase_if(others,
                [&](const auto& other) { return meets(other.first, argument.word, number); });
  return by_weight(others);
}

Interpreter::Values Interpreter::exploded(const Datum& face, const Values& die,
                                          const Node& condition, int depth) {
  if (depth == 0 || !meets(face, condition.word, constant(condition.parts[0]))) return surely(face);
  return together(surely(face), then(die, [&](const Datum& next) {
                    return exploded(next, die, condition, depth - 1);
                  }));
}

// Applies kh, kl, dh, dl or cs.
Interpreter::Values Interpreter::selected(const Values& pools, const Node& modifier,
                                          const Names& names) {
  const Node& argument = modifier.parts[0];
  const bool counts = modifier.word == "cs";
  return then(evaluate(counts ? argument.parts[0] : argument, names), [&](const Datum& number) {
    return mapped(pools, [&](const Datum& pool) {
      if (!counts) return kept(pool, modifier.word, number.whole());
      const auto matches = [&](const Datum& die) { return meets(die, argument.word, number); };
      return Datum(static_cast<int>(std::ranges::count_if(pool.parts(), matches)));
    });
  });
}

Interpreter::Values Interpreter::drawn(int count, const Weights& deck) {
  if (count < 0) throw Rejected();
  if (count == 0) return surely(pool_of({}));
  if (std::ranges::all_of(deck, [](const auto& card) { return card.second == 0; }))
    throw Failure("too few cards");
  return then(by_weight(deck), [&](const Datum& card) {
    Weights rest = deck;
    --rest[card];
    return together(surely(card), drawn(count - 1, rest));
  });
}

Interpreter::Values Interpreter::draw(const Node& node, const Names& names) {
  const Node& source = node.parts[1];
  return then(evaluate(node.parts[0], names), [&](const Datum& count) {
    if (source.kind != Kind::faces) {
      return then(evaluate(source, names), [&](const Datum& pool) {
        Weights deck;
        for (const Datum& card : pool.parts()) ++deck[card];
        return drawn(count.whole(), deck);
      });
    }
    return then(weights_of(source, names), [&](const Data& copies) {
      Weights deck;
      for (std::size_t i = 0; i < copies.size(); ++i) {
        for (const Datum& card : faces_in(constant(source.parts[i].parts[0])))
          deck[card] += copies[i].whole();
      }
      return drawn(count.whole(), deck);
    });
  });
}

}  // namespace kybos::test::programs
