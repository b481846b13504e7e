#pragma once

// Outcomes as Python has them: an int, a Fraction, a str or a tuple of these. It never sees a code.

#include "binding.hpp"
#include "values/coding.hpp"

namespace kybos::python {

// One outcome. Several parts make a tuple.
struct Rolled {
  std::vector<Scalar> parts;

  bool operator<(const Rolled& other) const { return parts < other.parts; }
};

// Codes, with the type that reads them. Whole numbers become an array of int64, and anything else
// one of objects.
struct Coded {
  std::vector<Value> codes;
  program::ResultType type;
};

// A Bin and a Fit, with their codes read.
struct ReadBin {
  Rolled low;
  Rolled high;
  std::uint64_t observed = 0;
  double expected = 0;
};
struct ReadFit {
  Fit numbers;
  std::vector<ReadBin> bins;
  std::vector<Rolled> impossible;
};
ReadFit read_fit(Fit fit, const program::ResultType& rolled, const program::ResultType& model);

const program::ResultType& type_of(const Tally& tally);

// Without `exact`, a decimal is a float.
py::object object_of(const std::vector<Scalar>& outcome, bool exact = true);
py::object object_of(const program::ResultType& type, Value code);
py::object array_of(const Coded& outcomes);
// Empty if the object is no outcome.
std::optional<Rolled> outcome_from(py::handle source);

// Empty if the type has no such outcome. It fails if this one is of another kind altogether.
std::optional<Value> code_in(const program::ResultType& type, const Rolled& outcome);

// These find a type that holds the outcomes. Weights may be fractions or floats.
Distribution distribution_from(const std::map<Rolled, Rational>& weights);
Tally tally_from(const std::map<Rolled, Unsigned>& counts, Unsigned discarded);

}  // namespace kybos::python

// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter): pybind11's conventions
template <>
struct pybind11::detail::type_caster<kybos::python::Rolled> {
  PYBIND11_TYPE_CASTER(kybos::python::Rolled,
                       KYBOS_TYPE_NAMES("fractions.Fraction | float | str | tuple[typing.Any, ...]",
                                        "typing.Any"));

  bool load(handle source, bool) {
    auto outcome = kybos::python::outcome_from(source);
    if (outcome) value = std::move(*outcome);
    return outcome.has_value();
  }
  static handle cast(const kybos::python::Rolled& outcome, return_value_policy, handle) {
    return kybos::python::object_of(outcome.parts).release();
  }
};

template <>
struct pybind11::detail::type_caster<kybos::python::Coded> {
  static constexpr auto name = const_name("numpy.typing.NDArray[typing.Any]");

  static handle cast(const kybos::python::Coded& outcomes, return_value_policy, handle) {
    return kybos::python::array_of(outcomes).release();
  }
};
// NOLINTEND(readability-identifier-naming,readability-named-parameter)
