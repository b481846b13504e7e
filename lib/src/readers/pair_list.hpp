#pragma once

#include <map>
#include <string>
#include <vector>
#include "kybos/pairings.hpp"
#include "table/table_reader.hpp"

namespace kybos::readers {

using namespace table;

// Who beats whom, while a file is being read.
struct PairList {
  TableReader reader;
  std::vector<std::string> names{};
  std::map<std::string, std::size_t> places{};    // By name in lower case
  std::map<Pairings::Pair, std::size_t> lines{};  // Where each pair first stands
  std::vector<std::string> understood{};
  const char* shape = "";

  // The place of the die, which is added if it is new.
  std::size_t place_of(const std::string& name);
  // Fails if it contradicts an earlier line.
  void add(const std::string& winner, const std::string& loser, std::size_t line);
  [[noreturn]] void fail_pair(const Row& row) const;
};

// Lines such as "A beats B".
bool is_sentence(const Row& row);
void read_sentences(PairList& list, const std::vector<Row>& rows);

// A row for each pair, or a matrix. Under a header, a sign such as > is part of a name.
bool has_pair_header(const std::vector<Row>& rows, char separator);
void read_pair_table(PairList& list, std::vector<Row> rows);

}  // namespace kybos::readers
