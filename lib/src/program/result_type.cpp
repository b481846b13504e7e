#include "program/result_type.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

}  // namespace

ResultType ResultType::of_labels(std::vector<std::string> labels) {
  ResultType type;
  type.kind_ = ResultKind::label;
  type.names_ = std::move(labels);
  return type;
}

// The narrowest parts choose first, and leave the bits that they do not need to the others.
ResultType ResultType::of_tuples(const std::vector<std::string>& names,
                                 std::span<const Range> ranges, Place place) {
  ResultType type;
  type.kind_ = ResultKind::tuple;
  type.place_ = std::move(place);
  for (const std::string& name : names) {
    const bool is_own = !name.empty() && std::ranges::count(type.names_, name) == 0;
    type.names_.push_back(is_own ? name : fmt::format("part_{}", type.names_.size() + 1));
  }
  std::vector<std::size_t> order(ranges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return gap(ranges[i].low, ranges[i].high); });
  type.digits_.resize(ranges.size());
  unsigned bits = 62;
  for (auto left = static_cast<unsigned>(order.size()); const std::size_t i : order) {
    type.digits_[i] = cut_to(ranges[i], bits / left--);
    bits -= std::bit_width(gap(type.digits_[i].low, type.digits_[i].high));
  }
  return type;
}

Range ResultType::codes(Range first_part) const {
  if (kind_ == ResultKind::number) return first_part;
  if (kind_ == ResultKind::label) return {0, std::ssize(names_) - 1};
  Value count = 1;
  for (const Range digit : digits_) count *= size_of(digit);
  return {0, count - 1};
}

Value ResultType::encode(std::span<const Value> parts) const {
  if (kind_ != ResultKind::tuple) return parts[0];
  Value code = 0;
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    if (!digits_[i].contains(parts[i])) {
      place_.fail(
          fmt::format("the parts of a result share 62 bits, so {} must be from {} to {} here, and "
                      "it can be {}. Ask for fewer parts at a time, with several shows.",
                      names_[i], digits_[i].low, digits_[i].high, parts[i]));
    }
    code = code * size_of(digits_[i]) + (parts[i] - digits_[i].low);
  }
  return code;
}

std::optional<Value> ResultType::code_of(const std::string& label) const {
  const auto found = std::ranges::find(names_, label);
  return found == names_.end() ? std::nullopt : std::optional<Value>(found - names_.begin());
}

std::optional<Value> ResultType::code_of(const std::vector<Value>& parts) const {
  const bool fits = std::ranges::equal(
      digits_, parts, [](Range digit, Value part) { return digit.contains(part); });
  return fits ? std::optional(encode(parts)) : std::nullopt;
}

std::optional<Value> ResultType::code_of(Value code, const ResultType& other) const {
  if (kind_ != other.kind_) return {};
  if (kind_ == ResultKind::number || this == &other) return code;
  return kind_ == ResultKind::label ? code_of(other.text(code)) : code_of(other.decode(code));
}

std::vector<Value> ResultType::decode(Value code) const {
  if (!codes({}).contains(code)) fail("{} stands for no outcome of this program.", code);
  if (kind_ != ResultKind::tuple) return {code};
  std::vector<Value> parts(digits_.size());
  for (std::size_t i = digits_.size(); i-- > 0; code /= size_of(digits_[i]))
    parts[i] = digits_[i].low + code % size_of(digits_[i]);
  return parts;
}

std::string ResultType::text(Value code) const {
  const std::vector<Value> parts = decode(code);
  if (kind_ == ResultKind::label) return names_[static_cast<std::size_t>(code)];
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace kybos::program
