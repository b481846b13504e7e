#pragma once

#include <functional>
#include <string>
#include <vector>

#include "invocation.hpp"

namespace kybos::cli {

struct Option {
  enum class Takes { value, nothing, many };

  std::string name;   // "--dice", or "SET" for a positional one
  std::string value;  // What the help calls its value
  std::string help;
  Takes takes = Takes::value;
  bool required = false;
};
using Options = std::vector<Option>;

// A command is data, so that only program.cpp needs the argument parser.
struct Command {
  std::string name;
  std::string summary;
  std::string example;  // Its arguments
  std::vector<Options> options;
  std::function<Report(Invocation&)> run;
  std::vector<Command> kinds{};  // Such as "search cycle"
};

// Options that several commands take. Invocation reads them.
Options expression_options(bool sweeps);
Options set_options(bool required = true);
Options match_options();
Options rule_option();
Options seed_option();
Options checking_options(const std::string& trials_help);

Command dist_command();
Command throws_command();
Command same_command();
Command roll_command();
Command simulate_command();
Command merge_command();
Command matrix_command();
Command reversal_command();
Command counter_command();
Command contest_command();
Command game_command();
Command fair_command();
Command power_command();
Command relabel_command();
Command construct_command();
Command search_command();
Command census_command();
Command catalog_command();
Command report_command();

}  // namespace kybos::cli
