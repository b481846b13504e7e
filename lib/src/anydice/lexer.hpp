#pragma once

#include <memory>
#include <string_view>

#include "notation/tree.hpp"

namespace kybos::anydice {

struct Token {
  enum class Kind {
    number,
    variable,  // Capitals and underscores
    word,      // Lower-case letters, other than a lone d
    string,    // Its text is without the quotes
    symbol,    // An operator, or any other character
    end,
  };
  Kind kind = Kind::end;
  std::string_view text{};
  std::size_t offset = 0;
};

constexpr bool is_capital(char c) { return (c >= 'A' && c <= 'Z') || c == '_'; }

// Reads an AnyDice text one token at a time. A change of letter case ends a token, so NdX is three.
class Lexer {
 public:
  explicit Lexer(std::shared_ptr<const syntax::Source> source);

  [[nodiscard]] const Token& next() const { return next_; }
  [[nodiscard]] bool is_at(std::string_view spelling) const {
    return next_.kind != Token::Kind::string && next_.text == spelling;
  }
  Token take();
  bool take(std::string_view spelling);
  void expect(std::string_view spelling, std::string_view wanted);

  [[noreturn]] void fail(std::size_t offset, std::string_view message) const;
  // Fails, saying what was wanted, what stands here and what may have been meant. The hint is for
  // where the text suggests none.
  [[noreturn]] void expected(std::string_view wanted, std::string_view hint = {}) const;

 private:
  void skip_spaces();
  Token read();

  std::shared_ptr<const syntax::Source> source_;
  std::string_view text_;
  std::size_t at_ = 0;
  Token next_;
};

}  // namespace kybos::anydice
