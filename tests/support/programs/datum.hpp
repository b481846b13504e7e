#pragma once

#include <compare>
#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "kybos/number.hpp"

// The values of the brute force. They are what a reader of the manual would think of, with no
// codes for labels, no fixed denominators and no slots.
namespace kybos::test::programs {

// The program is too large for a brute force, or the language leaves its meaning open.
struct Rejected : std::exception {};

// A trial has met an error.
struct Failure : std::exception {
  explicit Failure(const char* why) : cause(why) {}
  const char* cause;
};

class Datum;
using Data = std::vector<Datum>;

// It is immutable, and cheap to copy.
class Datum {
 public:
  enum class Form { label, number, pool, list, tuple, range };

  Datum(const Rational& number);
  Datum(int number = 0) : Datum(Rational(number)) {}
  // A pool's dice are sorted here, from the lowest.
  Datum(Form form, Data parts);
  // A label that first appears later in the text ranks higher.
  static Datum label(const std::string& text, std::size_t first_appearance);

  [[nodiscard]] Form form() const { return content_->form; }
  [[nodiscard]] bool is_number() const { return form() == Form::number; }
  [[nodiscard]] const Data& parts() const { return content_->parts; }
  // These fail on a label.
  [[nodiscard]] const Rational& number() const;
  [[nodiscard]] int whole() const;
  [[nodiscard]] bool is_true() const { return number() != 0; }
  // As an outcome: "3.5", "near miss", or all the numbers and labels within, with spaces between.
  [[nodiscard]] std::string text() const;

  // Labels come before numbers, as in a pool.
  std::strong_ordering operator<=>(const Datum& other) const;
  bool operator==(const Datum& other) const { return std::is_eq(*this <=> other); }

 private:
  struct Content {
    Form form;
    Rational number = 0;  // Or the rank of a label
    std::string label = {};
    Data parts = {};
  };
  explicit Datum(Content content) : content_(std::make_shared<Content>(std::move(content))) {}

  std::shared_ptr<const Content> content_;
};

inline Datum pool_of(Data dice) { return {Datum::Form::pool, std::move(dice)}; }

Rational rounded_down(const Rational& number);
Rational quotient(const Datum& a, const Datum& b);

// An infix operator, `min` or `max`. Tuples are taken part by part.
Datum operated(const std::string& word, const Datum& a, const Datum& b);

}  // namespace kybos::test::programs
