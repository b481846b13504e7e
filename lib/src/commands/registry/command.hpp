#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/registry/invocation.hpp"
#include "report/layout.hpp"

// All that there is to know about a command. The program's options and help, its completion, the
// Python function, the manual's tables and the description in JSON are made from this.
//
// Each file NAME.cpp in lib/src/commands defines NAME_command::declare(), which returns one. The
// build finds those files, so a new command is mentioned nowhere else.
namespace kybos::reports {

// The sections of the manual, in whose order the commands are listed.
enum class Topic { rolls, sets, games, real_dice, new_dice, reports };

struct Command {
  std::string name;  // "matrix", or for one of several kinds, "search cycle"
  Topic topic{};
  std::string_view summary;
  std::string_view example;  // Arguments that work as they stand

  // The registry adds those that go with expressions and sets, and those that all commands have.
  std::vector<Declaration> parameters{};
  std::vector<TableLayout> tables{};       // The main one first
  std::vector<TableLayout> part_tables{};  // Of each part of its report
  std::function<Report(Invocation&)> run{};

  // A command with kinds, as search has, only groups them. They take its topic.
  std::vector<Command> kinds{};

  bool runs_on_ranks = false;         // It shares its work among the ranks of kybos-mpi
  bool answers_when_stopped = false;  // A stop makes it give its best so far, which takes a moment
  std::string_view default_folder{};  // Where the program writes it, unless it is told otherwise

  // "cycle" for "search cycle".
  [[nodiscard]] std::string last_word() const { return name.substr(name.rfind(' ') + 1); }
  // Null if it has none of this name.
  [[nodiscard]] const Declaration* find_parameter(std::string_view parameter) const;
};

}  // namespace kybos::reports
