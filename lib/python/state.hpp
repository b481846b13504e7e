#pragma once

// A value as nested tuples of Python's own types, and back. That one form serves to copy, compare,
// hash and pickle it. Users keep pickles, so a type's fields may only grow at their end.

#include <tuple>
#include <variant>

#include "binding.hpp"

namespace kybos::python {

// How a type is taken apart: `fields` for a struct, or else `save` and `load`.
template <typename T>
struct Parts;

template <typename T>
py::object state_of(const T& value);
template <typename T>
T from_state(py::handle state);

template <typename T>
concept HasFields = requires(T& value) {
  Parts<T>::fields(value);
};
template <typename T>
concept HasSave = requires(const T& value) {
  Parts<T>::save(value);
};

template <typename... T>
py::object states_of(const T&... values) {
  return py::make_tuple(state_of(values)...);
}

// The item at this place of a tuple.
template <typename T>
T item(py::handle state, std::size_t place) {
  return from_state<T>(state.cast<py::tuple>()[place]);
}

// Fields that an older pickle lacks keep their defaults.
template <typename... T>
void load_fields(py::handle state, std::tuple<T&...> fields) {
  std::size_t place = 0;
  const auto load = [&]<typename Field>(Field& field) {
    if (place < py::len(state)) field = item<Field>(state, place++);
  };
  std::apply([&](auto&... each) { (load(each), ...); }, fields);
}

template <typename T>
py::object state_of(const T& value) {
  if constexpr (HasFields<T>)
    return std::apply([](const auto&... each) { return states_of(each...); },
                      Parts<T>::fields(value));
  else if constexpr (HasSave<T>)
    return Parts<T>::save(value);
  else if constexpr (std::is_enum_v<T>)
    return py::int_(static_cast<int>(value));
  else
    return py::cast(value);
}

template <typename T>
T from_state(py::handle state) {
  if constexpr (HasFields<T>) {
    T value{};
    load_fields(state, Parts<T>::fields(value));
    return value;
  } else if constexpr (HasSave<T>) {
    return Parts<T>::load(state);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(state.cast<int>());
  } else {
    return state.cast<T>();
  }
}

// As bytes, since a name from a file need not be valid UTF-8.
template <>
struct Parts<std::string> {
  static py::object save(const std::string& text) { return py::bytes(text); }
  static std::string load(py::handle state) { return state.cast<std::string>(); }
};

template <typename T>
struct Parts<std::vector<T>> {
  template <typename Range>
  static py::object save(const Range& items) {
    py::list states;
    for (const auto& each : items) states.append(state_of<T>(each));
    return py::tuple(states);
  }
  static std::vector<T> load(py::handle state) {
    std::vector<T> items;
    for (const py::handle each : state) items.push_back(from_state<T>(each));
    return items;
  }
};

template <typename A, typename B>
struct Parts<std::pair<A, B>> {
  static auto fields(auto& pair) { return std::tie(pair.first, pair.second); }
};

template <typename Key, typename T>
struct Parts<std::map<Key, T>> {
  using Entries = std::vector<std::pair<Key, T>>;
  static py::object save(const std::map<Key, T>& map) { return Parts<Entries>::save(map); }
  static std::map<Key, T> load(py::handle state) {
    return plain<std::map<Key, T>>(from_state<Entries>(state));
  }
};

template <typename T>
struct Parts<std::optional<T>> {
  static py::object save(const std::optional<T>& value) {
    return value ? state_of(*value) : py::none();
  }
  static std::optional<T> load(py::handle state) {
    return state.is_none() ? std::nullopt : std::optional(from_state<T>(state));
  }
};

template <typename... T>
struct Parts<std::variant<T...>> {
  using Variant = std::variant<T...>;
  static py::object save(const Variant& value) {
    return std::visit([&](const auto& held) { return states_of(value.index(), held); }, value);
  }
  static Variant load(py::handle state) {
    constexpr std::array loaders{
        +[](py::handle held) { return Variant(std::in_place_type<T>, item<T>(held, 1)); }...};
    return loaders.at(item<std::size_t>(state, 0))(state);
  }
};

// Lets a class that is already bound be pickled and copied. Without its own __reduce__, pickle's
// oldest protocols would abort in pybind11's base class.
template <typename T>
py::class_<T> with_pickling() {
  constexpr int version = 2;
  auto bound = py::reinterpret_borrow<py::class_<T>>(py::type::of<T>());
  bound.def(py::pickle([](const T& self) { return py::make_tuple(int{version}, state_of(self)); },
                       [](const py::tuple& saved) {
                         if (saved[0].cast<int>() > version)
                           throw Error(Error::Kind::input, "this pickle needs a newer kybos.");
                         return from_state<T>(saved[1]);
                       }));
  bound.def("__reduce__", [](const py::object& self) -> py::tuple {
    return py::make_tuple(py::module_::import("copyreg").attr("__newobj__"),
                          py::make_tuple(py::type::of(self)), self.attr("__getstate__")());
  });
  return bound;
}

// Also lets it be compared and hashed. `key` gives what is hashed, if the state is dear.
template <typename T>
void make_value(py::object (*key)(const T&) = &state_of<T>) {
  with_pickling<T>()
      .def(
          "__eq__",
          [](const T& self, const T& other) {
            return &self == &other || state_of(self).equal(state_of(other));
          },
          py::is_operator(), "other"_a)
      .def("__hash__", [key](const T& self) { return py::hash(key(self)); });
}

}  // namespace kybos::python
