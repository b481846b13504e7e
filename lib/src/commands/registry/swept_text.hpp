#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kybos/expression.hpp"

// An argument that is read once for each combination of the values that its names are given.
namespace kybos::reports {

using NameValues = decltype(ParseOptions::values);

// "n=3" for each name.
std::vector<std::string> value_texts(const NameValues& values);

struct SweptName {
  std::string name;
  std::vector<Value> values;
};

// Every way to give each name one of its values. The last name changes fastest.
class Combinations {
 public:
  // It refuses a name that would make more than so many.
  explicit Combinations(std::size_t most) : most_(most) {}

  // An entry such as "n=1..10".
  void add(const std::string& entry);
  // The names that a text varies, but for those that have values already.
  void add_variations(const std::string& text, const std::string& file);
  // Fails if a name has other values there.
  void add(const Combinations& other);

  [[nodiscard]] const std::vector<SweptName>& names() const { return names_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] NameValues operator[](std::size_t place) const;

 private:
  [[nodiscard]] const SweptName* find(const std::string& name) const;
  void add(SweptName name);

  std::size_t most_;
  std::size_t size_ = 1;
  std::vector<SweptName> names_;
};

struct SweptText {
  std::string text;
  ParseOptions options;  // But for the values
  Limits limits;
  Combinations combinations;
  std::optional<Expression> parsed{};  // Instead of the text, if the caller has read it

  [[nodiscard]] Expression read(std::size_t combination) const;
  // An error that not all of them have says which values it is with.
  [[nodiscard]] std::vector<Expression> read_all() const;
};

}  // namespace kybos::reports
