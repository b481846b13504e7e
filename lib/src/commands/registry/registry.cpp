#include "commands/registry/registry.hpp"

#include <algorithm>
#include <tuple>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/common.hpp"

namespace kybos::reports {
namespace {

void add_common_parameters(std::vector<Declaration>& parameters) {
  const auto takes = [&](Type type, bool several = false) {
    return std::ranges::any_of(parameters, [&](const Declaration& each) {
      return each.type == type && (each.repeats || !several);
    });
  };
  using namespace common;
  if (takes(Type::expression, true)) parameters.push_back(sweep);
  if (takes(Type::set))
    parameters.insert(parameters.end(), {set_layout, set_columns, decimal_mark});
  // A command that takes several files takes those that kybos saved.
  const bool takes_table = takes(Type::set) || (takes(Type::file) && !takes(Type::file, true));
  if (takes_table) parameters.insert(parameters.end(), {sheet, lines, comments, totals});
  if (takes(Type::set) || takes(Type::file)) parameters.push_back(explain);
  if (takes_table || takes(Type::expression)) parameters.push_back(encoding);
  if (takes(Type::expression) || takes(Type::set))
    parameters.insert(parameters.end(), {depth, tail, arithmetic});
  parameters.insert(parameters.end(), {format, common::table, common::exact, out, force, bom,
                                       decimal_comma, quote_big_integers});
  parameters.insert(parameters.end(), limits.begin(), limits.end());
}

bool is_on(const Declaration& flag, const std::vector<Argument>& given) {
  const auto* word = given.size() == 1 ? std::get_if<std::string>(given.data()) : nullptr;
  if (word == nullptr || (*word != "true" && *word != "false"))
    fail(R"({} is "true" or "false".)", mention(flag.name));
  return *word == "true";
}

void complete(Command& command) {
  if (command.kinds.empty()) add_common_parameters(command.parameters);
  for (Command& kind : command.kinds) {
    kind.topic = command.topic;
    complete(kind);
  }
}

}  // namespace

std::vector<std::string> Declaration::choices() const {
  return split(type == Type::choice ? placeholder : "", "|");
}

const Declaration* Command::find_parameter(std::string_view parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &Declaration::name);
  return found == parameters.end() ? nullptr : &*found;
}

const std::vector<Command>& all_commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> commands = declared_commands();
    std::ranges::sort(commands, {},
                      [](const Command& each) { return std::tie(each.topic, each.name); });
    for (Command& command : commands) complete(command);
    return commands;
  }();
  return all;
}

const std::vector<Command>& runnable_commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> commands;
    for (const Command& command : all_commands()) {
      if (command.kinds.empty()) commands.push_back(command);
      commands.insert(commands.end(), command.kinds.begin(), command.kinds.end());
    }
    return commands;
  }();
  return all;
}

const Command& find_command(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : runnable_commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  fail("there is no command {}.{}", quote(name), suggestion(name, names));
}

Report run(std::string_view command, Arguments arguments, const Control& control) {
  const Command& found = find_command(command);
  for (const Declaration& parameter : found.parameters) {
    const auto given = arguments.find(parameter.name);
    if (given == arguments.end()) continue;
    if (parameter.group == Group::output)
      fail("{} is about output. Write the report with kybos/render.hpp.", quote(parameter.name));
    if (parameter.type == Type::flag && !is_on(parameter, given->second)) arguments.erase(given);
  }
  return Invocation(found, std::move(arguments), {.control = control}).run();
}

}  // namespace kybos::reports
