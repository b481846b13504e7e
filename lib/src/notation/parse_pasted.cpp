// Reads what people paste from other dice tools, as those tools mean it.

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "notation/parser.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {

void Parser::skip_chat_command() {
  static constexpr std::array<std::string_view, 14> commands{
      "/r",         "/roll", "/gr",       "/gmr", "/gmroll",     "/br", "/broll",
      "/blindroll", "/sr",   "/selfroll", "/pr",  "/publicroll", "!r",  "!roll"};
  in_.skip_spaces();
  for (const std::string_view command : commands) {
    if (in_.rest().starts_with(command) && !is_letter(in_.peek(command.size()))) {
      in_.skip(command.size());
      comes_from(command[0] == '!' ? avrae | chat_bots : roll20 | foundry | chat_bots);
      note(fmt::format("{} is a chat command, and is left out.", command));
      return;
    }
  }
}

// Words in square brackets after a roll or a number, as in 2d6[fire].
void Parser::skip_tag() {
  const std::size_t before = in_.offset();
  in_.skip_spaces();
  const Place start = in_.place();
  const std::size_t end = in_.peek() == '[' ? in_.rest().find_first_of("[]\n", 1) : 0;
  if (end == std::string::npos || in_.peek() != '[' || in_.peek(end) != ']' ||
      std::ranges::all_of(in_.rest().substr(1, end - 1), is_digit)) {
    in_.rewind(before);
    return;
  }
  in_.skip(end + 1);
  comes_from(roll20 | foundry | avrae);
  note(
      fmt::format("{} only describes the roll, and is left out.", shortened(in_.since(start), 40)));
}

// The >4 of Roll20's 10d6>4f1. Without failures after it, it compares the total, and is not taken.
std::optional<Parser::TypedModifier> Parser::roll20_successes() {
  const std::string_view rest = in_.rest();
  const std::size_t number = rest.find_first_not_of("<>=");
  const std::size_t after = rest.find_first_not_of("0123456789", number);
  if (number == 0 || after == number || after == std::string::npos || rest[after] != 'f' ||
      is_letter(in_.peek(after + 1)))
    return {};
  TypedModifier typed{{.kind = Modifier::Kind::count, .place = in_.place()}};
  condition(typed, false);
  comes_from(roll20);
  typed.comparison = inclusive(typed.comparison);
  note(fmt::format("before f, {} counts successes as in Roll20, where it means cs{}{}.",
                   in_.since(typed.modifier.place), operator_for(typed.comparison).spelling,
                   typed.amount->range.low));
  return typed;
}

// What may follow a count of successes: Roll20's f, or Foundry's df or cf.
std::optional<Parser::TypedModifier> Parser::failure_modifier() {
  const std::size_t before = in_.offset();
  in_.skip_spaces();
  TypedModifier typed{{.kind = Modifier::Kind::count, .place = in_.place()}};
  const bool is_roll20 = in_.take_here("f");
  typed.subtracts = is_roll20 || in_.take_here("df");
  typed.replaces_count = !typed.subtracts && in_.take_here("cf");
  const bool is_word = is_letter(in_.peek());
  if ((!typed.subtracts && !typed.replaces_count) || is_word) {
    in_.rewind(before);
    return {};
  }
  if (!condition(typed, false)) in_.expected("the faces that fail, as in f1 or f<=2");
  if (is_roll20) typed.comparison = inclusive(typed.comparison);
  if (!is_roll20) comes_from(typed.subtracts ? unsigned{foundry} : roll20 | foundry);
  const std::string text = shortened(in_.since(typed.modifier.place), 20);
  const std::string faces = fmt::format("{}{}", operator_for(typed.comparison).spelling,
                                        shortened(print(*typed.amount), 20));
  if (typed.replaces_count) {
    note(
        fmt::format("as in Foundry, {} counts the failures in place of the successes. To subtract "
                    "them, write f{}. In Roll20, cs and cf only mark dice, so leave both out of "
                    "such a roll.",
                    text, faces));
  } else {
    note(fmt::format("as in {}, {} takes one success away for each die that is {}.",
                     is_roll20 ? "Roll20" : "Foundry", text, faces));
  }
  return typed;
}

// 4d6 drop lowest, or 2d20 keep highest 1.
void Parser::refuse_modifier_in_words(const Place& start) {
  const Place place = in_.place();
  const std::string dice = shortened(trim(in_.since(start)), 40);
  const bool drops = in_.take_word("drop");
  if (!drops && !in_.take_word("keep")) return;
  in_.take_word("the");
  const auto take_count = [&] {
    in_.skip_spaces();
    return is_digit(in_.peek()) ? std::optional(in_.take_digits()) : std::nullopt;
  };
  std::optional<Value> count = take_count();
  const bool says_low = in_.take_word("lowest") || in_.take_word("low") || in_.take_word("worst");
  const bool says_high = in_.take_word("highest") || in_.take_word("high") || in_.take_word("best");
  if (!count) count = take_count();
  const bool lowest = says_low || (drops && !says_high);
  place.fail(fmt::format("a modifier is written in letters. Write {}{}{}{}.", dice,
                         drops ? 'd' : 'k', lowest ? 'l' : 'h', count.value_or(1)));
}

}  // namespace kybos::syntax
