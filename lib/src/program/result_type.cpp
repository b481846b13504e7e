#include "program/result_type.hpp"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <utility>

#include "base/fail.hpp"

namespace kybos::program {
namespace {

Value size_of(Range digit) { return digit.high - digit.low + 1; }

// As much of the range as so many bits hold, around 0 if that is inside.
Range cut_to(Range range, unsigned bits) {
  const Wide size = Wide{1} << bits;
  if (gap(range.low, range.high) < size) return range;
  const Wide low = std::clamp<Wide>(-size / 2, range.low, range.high - (size - 1));
  return {static_cast<Value>(low), static_cast<Value>(low + size - 1)};
}

void name_apart(std::vector<PartType>& parts) {
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const auto is_taken = [&] {
      return std::ranges::find(parts.begin(), part, part->name, &PartType::name) != part;
    };
    if (part->name.empty() || is_taken())
      part->name = fmt::format("part_{}", part - parts.begin() + 1);
    while (is_taken()) part->name += "_";
  }
}

}  // namespace

ResultKind PartType::kind() const {
  if (first_label) return has_numbers ? ResultKind::mixed : ResultKind::label;
  return denominator == 1 ? ResultKind::number : ResultKind::decimal;
}

ResultType ResultType::of(std::vector<PartType> parts, std::vector<std::string> labels,
                          Place place) {
  if (parts.size() > 1) name_apart(parts);
  ResultType type;
  type.parts_ = std::move(parts);
  type.labels_ = std::move(labels);
  type.place_ = std::move(place);
  if (type.kind() == ResultKind::tuple) type.share_bits();
  return type;
}

// The narrowest parts choose first, and leave the bits that they do not need to the others.
void ResultType::share_bits() {
  const auto width = [](Range range) { return gap(range.low, range.high); };
  std::vector<std::size_t> order(parts_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return width(parts_[i].codes); });
  digits_.resize(parts_.size());
  unsigned bits = 62;
  for (auto left = static_cast<unsigned>(order.size()); const std::size_t i : order) {
    const PartType& part = parts_[i];
    const Range codes = digits_[i].codes = cut_to(part.codes, bits / left--);
    bits -= std::bit_width(width(codes));
    if (part.kind() == ResultKind::mixed && codes.low > std::max(part.codes.low, *part.first_label))
      digits_[i].lift = codes.low - *part.first_label;
  }
}

std::optional<Value> ResultType::digit_for(std::size_t part, Value code) const {
  const auto [codes, lift] = digits_[part];
  if (lift > 0 && code < codes.low + std::ssize(labels_)) {
    if (code >= *parts_[part].first_label + std::ssize(labels_)) return {};
    code += lift;
  }
  return codes.contains(code) ? std::optional(code - codes.low) : std::nullopt;
}

ResultKind ResultType::kind() const {
  return parts_.size() > 1 ? ResultKind::tuple : parts_[0].kind();
}

std::vector<std::string> ResultType::part_names() const {
  std::vector<std::string> names;
  if (kind() != ResultKind::tuple) return names;
  for (const PartType& part : parts_) names.push_back(part.name);
  return names;
}

bool ResultType::has_whole_parts() const {
  return std::ranges::count(parts_, ResultKind::number, &PartType::kind) == std::ssize(parts_);
}

bool ResultType::has_means() const {
  return std::ranges::any_of(parts_, are_numbers, &PartType::kind);
}

Value ResultType::denominator() const {
  return kind() == ResultKind::decimal ? parts_[0].denominator : 1;
}

Range ResultType::codes(Range first_part) const {
  if (kind() == ResultKind::label) return {0, std::ssize(labels_) - 1};
  if (kind() != ResultKind::tuple) return first_part;
  Value count = 1;
  for (const Digit& digit : digits_) count *= size_of(digit.codes);
  return {0, count - 1};
}

Value ResultType::encode(std::span<const Value> parts) const {
  if (parts_.size() == 1) return parts[0];
  Value code = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const std::optional<Value> digit = digit_for(i, parts[i]);
    const auto [codes, lift] = digits_[i];
    if (!digit) {
      const PartType& part = parts_[i];
      const Value lowest = codes.low + (lift > 0 ? std::ssize(labels_) : 0);
      place_.fail(
          fmt::format("the parts of a result share 62 bits, so {} must be from {} to {} here, and "
                      "it can be {}. Ask for fewer parts at a time, with several shows.",
                      part.name, text_of(read(part, lowest)), text_of(read(part, codes.high)),
                      text_of(read(part, parts[i]))));
    }
    code = code * size_of(codes) + *digit;
  }
  return code;
}

std::vector<Value> ResultType::decode(Value code) const {
  if (!codes({}).contains(code)) fail("{} stands for no outcome of this program.", code);
  if (parts_.size() == 1) return {code};
  std::vector<Value> parts(parts_.size());
  for (std::size_t i = parts_.size(); i-- > 0; code /= size_of(digits_[i].codes)) {
    const auto [codes, lift] = digits_[i];
    const Value digit = code % size_of(codes);
    parts[i] = codes.low + digit - (digit < std::ssize(labels_) ? lift : 0);
  }
  return parts;
}

Scalar ResultType::read(const PartType& part, Value code) const {
  if (part.first_label && code < *part.first_label + std::ssize(labels_)) {
    if (code >= *part.first_label) return labels_[to_size(gap(*part.first_label, code))];
    code += std::ssize(labels_);
  }
  if (part.denominator == 1) return Rational(to_integer(code));
  return fraction(to_integer(code), to_integer(part.denominator));
}

std::optional<Value> ResultType::code_in(const PartType& part, const Scalar& scalar) const {
  if (const auto* label = std::get_if<std::string>(&scalar)) {
    const auto found = std::ranges::find(labels_, *label);
    if (!part.first_label || found == labels_.end()) return {};
    return *part.first_label + (found - labels_.begin());
  }
  if (!part.has_numbers) return {};
  Rational code = std::get<Rational>(scalar) * to_integer(part.denominator);
  if (part.first_label && code < to_integer(*part.first_label + std::ssize(labels_)))
    code -= to_integer(labels_.size());
  return whole_value(code);
}

std::vector<Scalar> ResultType::read(Value code) const {
  std::vector<Scalar> outcome;
  for (const Value part : decode(code)) outcome.push_back(read(parts_[outcome.size()], part));
  return outcome;
}

std::string ResultType::text(Value code) const {
  if (kind() == ResultKind::number) return fmt::to_string(code);
  return text_of(read(code));
}

std::optional<Value> ResultType::code_of(std::span<const Scalar> outcome) const {
  if (outcome.size() != parts_.size()) return {};
  std::vector<Value> codes;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const std::optional<Value> code = code_in(parts_[i], outcome[i]);
    if (!code || (parts_.size() > 1 && !digit_for(i, *code))) return {};
    codes.push_back(*code);
  }
  return encode(codes);
}

std::optional<Value> ResultType::code_of(Value code, const ResultType& other) const {
  if (this == &other ||
      (are_numbers(kind()) && are_numbers(other.kind()) && denominator() == other.denominator()))
    return code;
  return code_of(other.read(code));
}

Value common_denominator(Value a, Value b) {
  const Wide common = Wide{a / std::gcd(a, b)} * b;
  if (!fits_value(common)) fail("these numbers have too many decimal places to be compared.");
  return static_cast<Value>(common);
}

const char* name_of(ResultKind kind) {
  switch (kind) {
    case ResultKind::number: return "a whole number";
    case ResultKind::label: return "a label";
    case ResultKind::tuple: return "a tuple";
    case ResultKind::decimal: return "a decimal";
    case ResultKind::mixed: return "a mixture of labels and numbers";
  }
  return "";
}

std::string text_of(const Scalar& scalar) {
  const auto* label = std::get_if<std::string>(&scalar);
  return label != nullptr ? *label : decimal_text(std::get<Rational>(scalar));
}

std::string text_of(std::span<const Scalar> outcome) {
  std::vector<std::string> texts;
  for (const Scalar& part : outcome) texts.push_back(text_of(part));
  return join(texts, " ");
}

}  // namespace kybos::program
