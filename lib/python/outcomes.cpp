#include "outcomes.hpp"

#include <set>
#include <unordered_map>

#include "base/fail.hpp"

namespace kybos::python {
namespace {

using program::PartType;
using program::ResultType;

py::object object_of_scalar(const Scalar& scalar, bool exact) {
  const auto* number = std::get_if<Rational>(&scalar);
  if (number == nullptr) return py::str(std::get<std::string>(scalar));
  if (number->get_den() == 1) return py::cast(number->get_num());
  return exact ? py::cast(*number) : py::float_(to_double(*number));
}

std::optional<Scalar> scalar_from(py::handle source) {
  if (py::isinstance<py::str>(source)) return source.cast<std::string>();
  if (PyLong_Check(source.ptr())) return Rational(source.cast<Integer>());
  py::detail::make_caster<Rational> caster;
  if (!caster.load(source, true)) return {};
  // A large float is whole, and is printed without its last digits.
  const py::int_ whole(py::reinterpret_borrow<py::object>(source));
  return whole.equal(source) ? Rational(whole.cast<Integer>()) : static_cast<Rational&>(caster);
}

Value numerator_of(const Rational& number, const Integer& denominator) {
  const std::optional<Value> numerator = whole_value(Rational(number * denominator));
  if (!numerator) fail("{} has too many digits for an outcome here.", decimal_text(number));
  return *numerator;
}

// The labels lie just below the numbers.
PartType part_holding(const std::vector<const Scalar*>& scalars, Value labels) {
  Integer denominator = 1;
  std::vector<const Rational*> numbers;
  for (const Scalar* scalar : scalars) {
    const auto* number = std::get_if<Rational>(scalar);
    if (number == nullptr) continue;
    numbers.push_back(number);
    denominator = lcm(denominator, number->get_den());
    if (!divides(denominator, power(10, 18)))
      fail("{} is no decimal of up to 18 places, and so no outcome.", decimal_text(*number));
  }
  if (numbers.empty()) return {.codes = {0, labels - 1}, .has_numbers = false, .first_label = 0};
  PartType part{.codes = {highest_value, lowest_value}, .denominator = to_value(denominator)};
  for (const Rational* number : numbers) {
    const Value numerator = numerator_of(*number, denominator);
    part.codes = hull(part.codes, {numerator, numerator});
  }
  if (numbers.size() < scalars.size())
    part.first_label = part.codes.low =
        numerator_of(to_integer(part.codes.low) - to_integer(labels), 1);
  return part;
}

template <typename Map>
TypePtr type_holding(const Map& outcomes) {
  if (outcomes.empty()) return std::make_shared<const ResultType>();
  std::vector<std::vector<const Scalar*>> columns(outcomes.begin()->first.parts.size());
  std::set<std::string> labels;
  for (const auto& entry : outcomes) {
    if (entry.first.parts.size() != columns.size()) fail("all outcomes must have as many parts.");
    for (auto column = columns.begin(); const Scalar& part : entry.first.parts) {
      (column++)->push_back(&part);
      if (const auto* label = std::get_if<std::string>(&part)) labels.insert(*label);
    }
  }
  std::vector<PartType> parts;
  for (const auto& column : columns) parts.push_back(part_holding(column, std::ssize(labels)));
  return std::make_shared<const ResultType>(
      ResultType::of(std::move(parts), {labels.begin(), labels.end()}, {}));
}

Value held_code(const ResultType& type, const Rolled& outcome) {
  const std::optional<Value> code = type.code_of(outcome.parts);
  if (!code) fail("the parts of these outcomes need more than the 62 bits that they share.");
  return *code;
}

}  // namespace

ReadFit read_fit(Fit fit, const ResultType& rolled, const ResultType& model) {
  ReadFit read;
  for (const auto& [low, high, observed, expected] : std::exchange(fit.bins, {}))
    read.bins.push_back({{model.read(low)}, {model.read(high)}, observed, expected});
  for (const Value code : std::exchange(fit.impossible, {}))
    read.impossible.push_back({rolled.read(code)});
  read.numbers = std::move(fit);
  return read;
}

const ResultType& type_of(const Tally& tally) {
  static const ResultType whole_numbers;
  return type_beside(tally, whole_numbers);
}

py::object object_of(const std::vector<Scalar>& outcome, bool exact) {
  if (outcome.size() == 1) return object_of_scalar(outcome[0], exact);
  py::list parts;
  for (const Scalar& part : outcome) parts.append(object_of_scalar(part, exact));
  return py::tuple(parts);
}

py::object object_of(const ResultType& type, Value code) {
  return type.kind() == ResultKind::number ? py::cast(code) : object_of(type.read(code));
}

py::object array_of(const Coded& outcomes) {
  const auto& [codes, type] = outcomes;
  if (type.kind() == ResultKind::number) return py::cast(Array<Value>{codes});
  py::object array = py::module_::import("numpy").attr("empty")(codes.size(), "object");
  std::unordered_map<Value, py::object> objects;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    py::object& object = objects[codes[i]];
    if (!object) object = object_of(type, codes[i]);
    array[py::int_(i)] = object;
  }
  return array;
}

std::optional<Rolled> outcome_from(py::handle source) {
  Rolled outcome;
  for (const py::handle part : py::isinstance<py::tuple>(source)
                                   ? py::reinterpret_borrow<py::tuple>(source)
                                   : py::tuple(py::make_tuple(source))) {
    std::optional<Scalar> scalar = scalar_from(part);
    if (!scalar) return {};
    outcome.parts.push_back(std::move(*scalar));
  }
  return outcome.parts.empty() ? std::nullopt : std::optional(std::move(outcome));
}

std::optional<Value> code_in(const ResultType& type, const Rolled& outcome) {
  const auto fits = [](const PartType& part, const Scalar& scalar) {
    return std::holds_alternative<Rational>(scalar) ? part.has_numbers
                                                    : part.first_label.has_value();
  };
  if (std::ranges::equal(type.parts(), outcome.parts, fits)) return type.code_of(outcome.parts);
  std::vector<std::string> kinds;
  for (const PartType& part : type.parts()) kinds.emplace_back(program::name_of(part.kind()));
  fail("{} is not of the kind that is rolled here, which is {}{}.",
       quote(program::text_of(outcome.parts)), kinds.size() > 1 ? "a tuple of " : "",
       listing(kinds));
}

Distribution distribution_from(const std::map<Rolled, Rational>& weights) {
  const TypePtr type = type_holding(weights);
  std::vector<Rational> fractions;
  for (const auto& entry : weights) fractions.push_back(entry.second);
  const ScaledFractions scaled = scale_to_whole(fractions);
  std::vector<Outcome> outcomes;
  for (const auto& [outcome, weight] : weights) {
    if (weight < 0) fail("the weight of {} is negative.", program::text_of(outcome.parts));
    outcomes.push_back({held_code(*type, outcome), scaled.numerators[outcomes.size()]});
  }
  return Coding::typed(Distribution(std::move(outcomes)), type);
}

Tally tally_from(const std::map<Rolled, Unsigned>& counts, Unsigned discarded) {
  const TypePtr type = type_holding(counts);
  std::map<Value, std::uint64_t> coded;
  for (const auto& [outcome, count] : counts) coded.emplace(held_code(*type, outcome), count);
  const Tally tally(coded, discarded);
  return type->kind() == ResultKind::number ? tally : Coding::typed(tally, type);
}

}  // namespace kybos::python
