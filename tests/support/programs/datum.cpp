#include "support/programs/datum.hpp"

#include <algorithm>

namespace kybos::test::programs {
namespace {

constexpr int largest_number = 1'000'000;
constexpr int finest_denominator = 10'000;
constexpr std::size_t largest_pool = 12;

std::string in_decimals(const Rational& number) {
  if (number < 0) return "-" + in_decimals(-number);
  std::string text = rounded_down(number).get_str();
  Rational rest = number - rounded_down(number);
  if (rest != 0) text += '.';
  while (rest != 0) {
    if (text.size() > 30) throw Rejected();
    rest *= 10;
    text += rounded_down(rest).get_str();
    rest -= rounded_down(rest);
  }
  return text;
}

Datum on_numbers(const std::string& word, const Datum& a, const Datum& b) {
  const Rational& x = a.number();
  const Rational& y = b.number();
  if (word == "+") return {x + y};
  if (word == "-") return {x - y};
  if (word == "*") return {x * y};
  if (word == "/") return rounded_down(quotient(a, b));
  if (word == "%") return {x - y * rounded_down(quotient(a, b))};
  if (word == "min") return std::min(x, y);
  if (word == "max") return std::max(x, y);
  if (word == "<") return x < y;
  if (word == "<=") return x <= y;
  if (word == ">") return x > y;
  if (word == ">=") return x >= y;
  return x == y;  // In a condition, equality is spelled "=", "top" or not at all.
}

}  // namespace

Datum::Datum(const Rational& number) : Datum(Content{Form::number, number}) {
  if (abs(number) > largest_number || number.get_den() > finest_denominator) throw Rejected();
}

Datum::Datum(Form form, Data parts) {
  if (form == Form::pool) {
    if (parts.size() > largest_pool) throw Rejected();
    std::ranges::sort(parts);
  }
  content_ = std::make_shared<Content>(Content{.form = form, .parts = std::move(parts)});
}

Datum Datum::label(const std::string& text, std::size_t first_appearance) {
  return Datum(Content{Form::label, static_cast<int>(first_appearance), text});
}

const Rational& Datum::number() const {
  if (form() == Form::label) throw Failure("arithmetic on a label");
  if (!is_number()) throw Rejected();
  return content_->number;
}

int Datum::whole() const {
  if (number().get_den() != 1) throw Failure("not whole");
  return static_cast<int>(number().get_d());
}

std::string Datum::text() const {
  if (is_number()) return in_decimals(number());
  std::string text = content_->label;
  for (const Datum& part : parts()) text += (text.empty() ? "" : " ") + part.text();
  return text;
}

std::strong_ordering Datum::operator<=>(const Datum& other) const {
  if (content_ == other.content_) return std::strong_ordering::equal;
  if (form() != other.form()) return form() <=> other.form();
  if (form() <= Form::number) return cmp(content_->number, other.content_->number) <=> 0;
  for (std::size_t i = 0; i < std::min(parts().size(), other.parts().size()); ++i) {
    if (const auto order = parts()[i] <=> other.parts()[i]; std::is_neq(order)) return order;
  }
  return parts().size() <=> other.parts().size();
}

Rational rounded_down(const Rational& number) {
  const Rational toward_zero(Integer(number.get_num() / number.get_den()));
  return toward_zero > number ? Rational(toward_zero - 1) : toward_zero;
}

Rational quotient(const Datum& a, const Datum& b) {
  if (b.number() == 0) throw Failure("division by 0");
  return a.number() / b.number();
}

Datum operated(const std::string& word, const Datum& a, const Datum& b) {
  if (word == "==") return a == b;
  if (word == "!=") return a != b;
  if (a.form() != Datum::Form::tuple) return on_numbers(word, a, b);
  Data parts = a.parts();
  for (std::size_t i = 0; i < parts.size(); ++i)
    parts[i] = operated(word, parts[i], word == "*" ? b : b.parts().at(i));
  return {Datum::Form::tuple, parts};
}

}  // namespace kybos::test::programs
