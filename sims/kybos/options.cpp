#include "command.hpp"

namespace kybos::cli {
namespace {

using Takes = Option::Takes;

Option depth_option() {
  return {"--depth", "N", "Extra rolls allowed to an exploding die (default 9)"};
}

}  // namespace

Options expression_options(bool sweeps) {
  if (!sweeps) return {depth_option()};
  return {{"EXPR", "", "Dice notation, such as 4d6kh3 or 'd20+5 >= 15'", Takes::many, true},
          {"--set", "NAME=VALUES",
           "Give a name each of these values in turn, as in n=3..8 or n=2,4", Takes::many},
          depth_option()};
}

Options set_options(bool required) {
  return {{"SET", "", "A catalogue name, a file, - for standard input, or two or more expressions",
           Takes::many, required},
          {"--layout", "rows|columns", "Whether each row or each column of a set file is a die"},
          depth_option()};
}

Options match_options() {
  return {{"--dice", "M", "Each player sums M rolls of their die"},
          {"--rounds", "R", "Whoever wins more of R rounds wins the match"}};
}

Options rule_option() {
  return {{"--rule", "margin|majority",
           "A die beats another if it wins more often than it loses (default), or over half of all "
           "rolls"}};
}

Options seed_option() {
  return {{"--seed", "S", "The same seed gives the same result (default: drawn, and reported)"}};
}

Options checking_options(const std::string& trials_help) {
  return {{"--trials", "N", trials_help},
          seed_option()[0],
          {"--engine", "vector|boost", "The fast engine (default), or the plain reference"},
          {"--alpha", "A", "The level of the tests (default 1e-4)"},
          {"--check", "", "Exit with 1 if a verdict is 'rejected'", Takes::nothing}};
}

}  // namespace kybos::cli
