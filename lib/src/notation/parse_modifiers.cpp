#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.hpp"
#include "notation/parser.hpp"

namespace kybos::syntax {
namespace {

struct Spelling {
  std::string_view text;
  Modifier::Kind kind;
};

// Where one spelling starts another, the longer comes first.
constexpr std::array<Spelling, 18> spellings{{
    {"kh", Modifier::Kind::keep_highest},
    {"kl", Modifier::Kind::keep_lowest},
    {"k", Modifier::Kind::keep_highest},
    {"dh", Modifier::Kind::drop_highest},
    {"dl", Modifier::Kind::drop_lowest},
    {"d", Modifier::Kind::drop_lowest},
    {"ro", Modifier::Kind::reroll_once},
    {"rr", Modifier::Kind::reroll},
    {"r", Modifier::Kind::reroll},
    {"min", Modifier::Kind::clamp},
    {"mi", Modifier::Kind::clamp},
    {"max", Modifier::Kind::clamp},
    {"ma", Modifier::Kind::clamp},
    {"!!", Modifier::Kind::compound},
    {"!", Modifier::Kind::explode},
    {"x", Modifier::Kind::explode},
    {"e", Modifier::Kind::explode},
    {"cs", Modifier::Kind::count},
}};

const Spelling* spelling_at(std::string_view text) {
  for (const Spelling& spelling : spellings) {
    if (text.starts_with(spelling.text)) return &spelling;
  }
  return nullptr;
}

}  // namespace

std::optional<Modifier> Parser::modifier() {
  const Spelling* spelling = spelling_at(in_.rest());
  if (spelling == nullptr) return {};
  // Letters that go on are another modifier, as in d6!kh, or this is a word, as in "2d6 damage".
  const std::string_view after = in_.rest().substr(spelling->text.size());
  if (is_letter(in_.peek()) && !after.empty() && is_letter(after[0]) &&
      spelling_at(after) == nullptr)
    return {};

  Modifier result{.kind = spelling->kind, .place = in_.place()};
  in_.skip(spelling->text.size());
  if (result.explodes()) {
    result.range = condition(false);
    result.amount = options_.depth;
  } else if (result.keeps() || result.drops()) {
    result.amount = amount(false).value_or(1);
  } else if (result.kind == Modifier::Kind::clamp) {
    const auto bound = amount(true);
    if (!bound) in_.expected(fmt::format("a number right after {}", spelling->text));
    result.range =
        spelling->text[1] == 'i' ? Range{*bound, highest_value} : Range{lowest_value, *bound};
  } else {
    result.range = condition(true);
    if (!result.range)
      in_.expected(fmt::format("a condition after {0}, as in {0}1 or {0}>=5", spelling->text));
  }
  return result;
}

// Digits, or a fixed value in brackets so that --set can reach it.
std::optional<Value> Parser::amount(bool may_be_negative) {
  if (is_digit(in_.peek())) return in_.take_digits();
  if (may_be_negative && (in_.peek() == '-' || in_.peek() == '+') && is_digit(in_.peek(1))) {
    const bool negative = in_.peek() == '-';
    in_.skip(1);
    return in_.take_digits(negative);
  }
  const Place start = in_.place();
  if (!in_.take_here("(")) return {};
  const NodePtr value = bracketed();
  if (!value->is_fixed()) start.fail("a modifier takes a fixed number, not a roll.");
  if (!may_be_negative && value->range.low < 0) start.fail("this number cannot be negative.");
  return value->range.low;
}

std::optional<Range> Parser::condition(bool spaced) {
  if (spaced) in_.skip_spaces();
  const bool below = in_.take_here("<");
  const bool above = !below && in_.take_here(">");
  const bool inclusive = in_.take_here("=");
  if (!below && !above && inclusive) in_.take_here("=");
  const bool has_symbol = below || above || inclusive;
  if (has_symbol) in_.skip_spaces();
  const Place place = in_.place();
  const auto value = amount(has_symbol);
  if (!value && has_symbol) in_.expected("a whole number in this condition");
  if (!value) return {};
  const int step = inclusive ? 0 : 1;
  if (below) return Range{lowest_value, place.fit(Wide{*value} - step)};
  if (above) return Range{place.fit(Wide{*value} + step), highest_value};
  return Range{*value, *value};
}

void Parser::note_dialect(const Modifier& modifier) {
  const std::string typed = lower(in_.since(modifier.place));
  const auto symbol = typed.find_first_of("<>");
  if (symbol != std::string::npos && typed.find('=') == std::string::npos) {
    note(fmt::format(
        "{} is strict here, while Roll20 includes the number. To include it, write {}={}.", typed,
        typed.substr(0, symbol + 1), typed.substr(symbol + 1)));
  }
  if (modifier.kind == Modifier::Kind::reroll && !typed.starts_with("rr")) {
    note(fmt::format(
        "{} rerolls until the die no longer matches. To reroll once, as Foundry does, write ro{}.",
        typed, typed.substr(1)));
  }
}

void Parser::note_dialect(const Pool& pool) {
  if (!pool.modifiers.empty() && pool.modifiers[0].explodes() && pool.modifiers[0].range) {
    const Range on = *pool.modifiers[0].range;
    if (std::ranges::all_of(pool.dice, [&](const Die& die) { return on.low > die.range.high; }))
      note(fmt::format("x, e and ! explode, but no face reaches {0}. To multiply, write *{0}.",
                       on.low));
  }
  if (pool.braced && pool.dice.size() == 1 && !pool.stages.selections.empty()) {
    note(
        "a member of a pool in braces counts as one die, its total, while Roll20 looks inside a "
        "lone member. Leave out the braces, or list the dice.");
  }
  if (!pool.braced && pool.count->range == Range{1, 1} && pool.stages.success &&
      !pool.stages.explosion) {
    note(
        "cs counts the dice that match, as in Foundry. In Roll20 it only marks a critical, so "
        "leave it out of such a roll.");
  }
}

}  // namespace kybos::syntax
