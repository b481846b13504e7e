#pragma once

// Whole-number arguments. pybind11's own conversion takes Fraction(7, 2) for 3, so no function of
// the module has a plain integer as an argument.

#include <pybind11/pybind11.h>

#include <limits>
#include <string>

#include "kybos/error.hpp"
#include "kybos/number.hpp"

namespace kybos::python {

// Any number that is exactly whole and fits: 3, 3.0 or Fraction(6, 2). Another is an InputError.
template <typename T>
struct Whole {
  T value{};
  operator T() const { return value; }  // NOLINT(google-explicit-constructor)
};
using Int = Whole<Value>;
using Size = Whole<std::size_t>;
using Unsigned = Whole<std::uint64_t>;

// The same container, with plain integers.
template <typename Plain, typename Container>
Plain plain(const Container& wholes) {
  return Plain(wholes.begin(), wholes.end());
}

// A number as an int. It is None if `source` is no number at all, such as text or an array.
inline pybind11::object exactly_whole(pybind11::handle source) {
  namespace py = pybind11;
  auto whole = py::reinterpret_steal<py::object>(PyNumber_Index(source.ptr()));
  if (whole) return whole;
  PyErr_Clear();
  const bool is_array = PyObject_Length(source.ptr()) >= 0;
  PyErr_Clear();
  if (is_array || PyNumber_Check(source.ptr()) == 0) return py::none();
  whole = py::reinterpret_steal<py::object>(PyNumber_Long(source.ptr()));
  if (whole && whole.equal(source)) return whole;
  PyErr_Clear();
  throw Error(Error::Kind::input, std::string(py::repr(source)) + " is not a whole number.");
}

}  // namespace kybos::python

// NOLINTBEGIN(readability-identifier-naming,readability-named-parameter): pybind11's conventions
template <typename T>
struct pybind11::detail::type_caster<kybos::python::Whole<T>> {
  PYBIND11_TYPE_CASTER(kybos::python::Whole<T>, const_name("int"));

  bool load(handle source, bool) {
    const object whole = PyLong_CheckExact(source.ptr()) ? reinterpret_borrow<object>(source)
                                                         : kybos::python::exactly_whole(source);
    if (whole.is_none()) return false;
    make_caster<T> caster;
    if (!caster.load(whole, false)) {
      throw kybos::Error(kybos::Error::Kind::input,
                         std::string(repr(source)) + " is not a whole number from " +
                             std::to_string(std::numeric_limits<T>::min()) + " to " +
                             std::to_string(std::numeric_limits<T>::max()) + ".");
    }
    value.value = static_cast<T&>(caster);
    return true;
  }
};
// NOLINTEND(readability-identifier-naming,readability-named-parameter)
