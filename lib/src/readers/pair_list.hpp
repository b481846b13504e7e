#pragma once

#include "kybos/pairings.hpp"
#include "readers/asking.hpp"

namespace kybos::readers {

// Who beats whom, while a file is being read.
struct PairList {
  Sheet& sheet;
  std::vector<std::string> names{};
  std::map<std::string, std::size_t> places{};    // By name in lower case
  std::map<Pairings::Pair, std::size_t> lines{};  // Where each pair first stands

  // The place of the die, which is added if it is new.
  std::size_t place_of(const std::string& name);
  // Fails if it contradicts an earlier line.
  void add(const std::string& winner, const std::string& loser, std::size_t line);
  [[noreturn]] void fail_pair(const Row& row) const;
};

// Lines such as "A beats B".
bool is_sentence(const Row& row);
void read_sentences(PairList& list);

// A matrix, and a row for each pair, with a header and without.
std::vector<Candidate> pair_tables(PairList& list);

}  // namespace kybos::readers
