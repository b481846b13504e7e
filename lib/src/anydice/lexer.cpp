#include "anydice/lexer.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/text.hpp"

namespace kybos::anydice {
namespace {

constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }

// What people type from other languages, or paste from documents.
std::string_view hint_for(std::string_view before, std::string_view rest) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 17> hints{{
      {";", "AnyDice has no semicolons, so leave it out."},
      {"%", "AnyDice has no remainder. Write X - X / N * N, or d100 for d%."},
      {"&", "Write one '&'."},
      {"|", "Write one '|'."},
      {"/", "A comment stands between two backslashes."},
      {"#", "A comment stands between two backslashes."},
      {"..", "A range stands in braces, as in {1..6}."},
      {".", "AnyDice has only whole numbers."},
      {"'", "A label is in straight double quotes."},
      {"\u201c", "A label is in straight double quotes."},
      {"and ", "Write '&'."},
      {"or ", "Write '|'."},
      {"return ", "Write result: and then the value."},
      {"then ", "Write if A { ... } else { ... }."},
      {"\u2212", "Write '-'."},
      {"\u2013", "Write '-'."},
      {"\u00d7", "Write '*'."},
  }};
  for (const auto& [start, hint] : hints) {
    if (rest.starts_with(start)) return hint;
  }
  const char last = before.empty() ? ' ' : before.back();
  const char next = rest.empty() ? ' ' : rest.front();
  if (last == '=' && (next == '=' || next == '<' || next == '>'))
    return "The comparisons are =, !=, <, <=, > and >=.";
  if (next == '"' && trim(before).ends_with(" to")) return {};
  if (next == '"') return R"(A label follows the word named, as in output 3d6 named "sum".)";
  if (last == '"' && is_letter(next)) return "An earlier label may lack its closing quote.";
  if (is_digit(last) && (is_small(next) || next == '!'))
    return "AnyDice's dice have no modifiers. Write [highest 3 of 4d6] or [explode d6].";
  if (is_capital(last) && is_digit(next))
    return "A variable has no digits in its name, and a die has a lower-case d.";
  if (is_capital(last) && is_small(next))
    return "A variable is all in capitals, and every other word in lower case.";
  return {};
}

}  // namespace

Lexer::Lexer(std::shared_ptr<const syntax::Source> source)
    : source_(std::move(source)), text_(source_->text), next_(read()) {}

void Lexer::skip_spaces() {
  // Forums put these in: a no-break space, one of no width, and a byte-order mark.
  static constexpr std::array<std::string_view, 3> pasted_spaces{"\u00a0", "\u200b", "\ufeff"};
  while (at_ < text_.size()) {
    const std::string_view character = text_.substr(at_, character_size(text_.substr(at_)));
    if (is_space(text_[at_]) || std::ranges::count(pasted_spaces, character) > 0) {
      at_ += character.size();
    } else if (text_[at_] == '\\') {
      const std::size_t end = text_.find('\\', at_ + 1);
      if (end == std::string::npos)
        fail(at_, "this comment never ends. Close it with another backslash.");
      at_ = end + 1;
    } else {
      return;
    }
  }
}

Token Lexer::read() {
  skip_spaces();
  const std::size_t start = at_;
  const std::string_view rest = text_.substr(start);
  const auto token = [&](Token::Kind kind, std::size_t size) {
    at_ += size;
    return Token{kind, rest.substr(0, size), start};
  };
  const auto run_of = [&](auto belongs) {
    return static_cast<std::size_t>(std::ranges::find_if_not(rest, belongs) - rest.begin());
  };
  if (rest.empty()) return token(Token::Kind::end, 0);
  if (is_digit(rest[0])) return token(Token::Kind::number, run_of(is_digit));
  if (is_capital(rest[0])) return token(Token::Kind::variable, run_of(is_capital));
  if (is_small(rest[0])) {
    const std::size_t size = run_of(is_small);
    return token(rest.substr(0, size) == "d" ? Token::Kind::symbol : Token::Kind::word, size);
  }
  if (rest[0] == '"') {
    const std::size_t end = rest.find('"', 1);
    if (end == std::string::npos)
      fail(start, "this label never ends. Close it with a straight double quote.");
    at_ += end + 1;
    return {Token::Kind::string, rest.substr(1, end - 1), start};
  }
  // AnyDice allows spaces between the dots of a range.
  if (const std::size_t second =
          rest[0] == '.' ? rest.find_first_not_of(" \t\r\n", 1) : rest.size();
      second < rest.size() && rest[second] == '.') {
    at_ += second + 1;
    return {Token::Kind::symbol, "..", start};
  }
  const bool is_pair = rest.starts_with("!=") || rest.starts_with("<=") || rest.starts_with(">=");
  return token(Token::Kind::symbol, is_pair ? 2 : std::max<std::size_t>(character_size(rest), 1));
}

Token Lexer::take() { return std::exchange(next_, read()); }

bool Lexer::take(std::string_view spelling) {
  if (!is_at(spelling)) return false;
  take();
  return true;
}

void Lexer::expect(std::string_view spelling, std::string_view wanted) {
  if (!take(spelling)) expected(wanted);
}

void Lexer::fail(std::size_t offset, std::string_view message) const {
  syntax::Place{source_, offset}.fail(message);
}

void Lexer::expected(std::string_view wanted, std::string_view hint) const {
  if (next_.kind == Token::Kind::end) {
    fail(text_.find_last_not_of(" \t\r\n") + 1,
         fmt::format("expected {}, but this AnyDice program ends here.", wanted));
  }
  const std::string_view own = hint_for(text_.substr(0, next_.offset), text_.substr(next_.offset));
  if (!own.empty()) hint = own;
  fail(next_.offset, fmt::format("expected {} in this AnyDice program, but found {}.{}{}", wanted,
                                 quote(next_.text), hint.empty() ? "" : " ", hint));
}

}  // namespace kybos::anydice
