#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>
#include "readers/readers.hpp"

namespace kybos::readers {

// A set of dice while it is being read.
struct OpenSet {
  TableReader reader;
  const SetOptions& options;
  const Limits& limits;
  std::vector<Die> dice{};
  std::map<std::string, std::size_t> lines{};  // Where each name stands
  std::vector<std::string> understood{};

  // Adds the die that `make` gives. Any error in it is reported on this line.
  void add(std::size_t line, const std::function<Die()>& make);
};

// Reads the dice of a table, and returns a few words on its shape.
const char* read_set_table(OpenSet& set, std::vector<Row> rows);

}  // namespace kybos::readers
