#include "commands/registry/typed_numbers.hpp"

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "table/cells.hpp"

namespace kybos::reports {
namespace {

Integer typed_integer(std::string_view parameter, const std::string& text) {
  const auto number =
      text.find('.') == std::string::npos ? table::cell_number(text, true) : try_number(text);
  if (!number || number->get_den() != 1)
    fail("{} needs a whole number, not {}.", mention(parameter), quote(text));
  return number->get_num();
}

[[noreturn]] void fail_too_large(std::string_view parameter, const std::string& text) {
  fail("{}: {} does not fit a 64-bit integer.", mention(parameter), quote(text));
}

}  // namespace

Value typed_value(std::string_view parameter, const std::string& text) {
  const Integer number = typed_integer(parameter, text);
  if (!fits_value(number)) fail_too_large(parameter, text);
  return to_value(number);
}

std::uint64_t typed_count(std::string_view parameter, const std::string& text,
                          std::uint64_t least) {
  const Integer number = typed_integer(parameter, text);
  if (number < gmp_operand(least))
    fail("{} must be at least {}, not {}.", mention(parameter), least, quote(text));
  if (!fits_count(number)) fail_too_large(parameter, text);
  return to_count(number);
}

std::vector<Value> typed_values(std::string_view parameter, const std::string& text) {
  std::vector<Value> list;
  for (const std::string& entry : split(text, ", ")) {
    const auto colon = entry.find(':');
    const std::string range = entry.substr(0, colon);
    const auto dots = range.find("..");
    const Value first = typed_value(parameter, range.substr(0, dots));
    const Value last =
        dots == std::string::npos ? first : typed_value(parameter, range.substr(dots + 2));
    const Value step =
        colon == std::string::npos ? 1 : typed_value(parameter, entry.substr(colon + 1));
    if (last < first)
      fail("{}: {} runs downwards. Write a range like 1..10.", mention(parameter), quote(entry));
    if (step < 1 || (colon != std::string::npos && dots == std::string::npos)) {
      fail("{}: {} is no range with a step. Write one like 200..600:50, with a step of 1 or more.",
           mention(parameter), quote(entry));
    }
    const auto stride = static_cast<std::uint64_t>(step);
    const std::uint64_t steps = gap(first, last) / stride;
    if (steps >= most_swept - list.size())
      refuse("{} takes up to {} values. No option raises this.", mention(parameter),
             grouped(most_swept));
    for (std::uint64_t i = 0; i <= steps; ++i) list.push_back(advance(first, i * stride));
  }
  if (list.empty()) fail("{} needs at least one number.", mention(parameter));
  return list;
}

Rational typed_number(std::string_view parameter, const std::string& text) {
  const auto exact = with_percent(text, try_number);
  if (!exact)
    fail("{} needs a number, such as 0.05 or 1e9, not {}.", mention(parameter), quote(text));
  return *exact;
}

double typed_bytes(std::string_view parameter, const std::string& text) {
  std::string digits = lower(text);
  for (const char suffix : {'b', 'i'}) {
    if (digits.ends_with(suffix)) digits.pop_back();
  }
  const auto unit =
      digits.empty() ? std::string_view::npos : std::string_view("kmgt").find(digits.back());
  if (unit != std::string_view::npos)
    digits.replace(digits.size() - 1, 1, "e" + std::to_string(3 * unit + 3));
  const auto bytes = try_number(digits);
  if (!bytes || *bytes <= 0)
    fail("{} needs a size such as 8G or 500M, not {}.", mention(parameter), quote(text));
  return to_double(*bytes);
}

}  // namespace kybos::reports
