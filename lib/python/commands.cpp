// Makes a function of kybos.reports for each command in the registry.
//
// Its arguments go to the registry as the text that would be typed for them, so Python accepts what
// the program does. Only dice and logs of rolls are handed over as they are.

#include <fmt/format.h>

#include "base/fail.hpp"
#include "commands/registry/registry.hpp"
#include "commands/shared/dice.hpp"
#include "live.hpp"
#include "spelling.hpp"

namespace kybos::python {
namespace {

using reports::Argument;
using reports::Command;
using reports::Declaration;
using reports::Type;

bool is_taken_by_place(const Declaration& parameter) {
  return parameter.positional || parameter.by_place_in_python;
}

// Python has methods and the arguments `threads` and `limits` for the other groups.
std::vector<Declaration> own_parameters(const Command& command) {
  std::vector<Declaration> own = command.parameters;
  std::erase_if(own, [](const Declaration& each) { return each.group != reports::Group::command; });
  std::ranges::stable_partition(own, is_taken_by_place);
  return own;
}

std::string function_name(const Command& command) {
  std::string name = command.name;
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

bool is_text(py::handle value) {
  return py::isinstance<py::str>(value) || py::hasattr(value, "__fspath__");
}

// A sequence gives its items, and anything else is one item.
py::list items_of(py::handle value) {
  if (is_text(value) || !py::isinstance<py::iterable>(value)) return py::make_tuple(value);
  return py::reinterpret_borrow<py::object>(value);
}

// As it would be typed: [1, 2] is "1,2".
std::string as_typed(py::handle value) {
  std::vector<std::string> texts;
  for (const py::handle item : items_of(value))
    texts.push_back(py::hasattr(item, "__fspath__") ? item.cast<Path>().string()
                                                    : std::string(py::str(item)));
  return join(texts, ",");
}

DiceSet dice_of(const Declaration& parameter, py::handle value) {
  py::detail::make_caster<Dice> caster;
  if (!caster.load(value, true))
    throw py::type_error(
        fmt::format("`{}` needs a set of dice, a name or a file.", parameter.name));
  return *static_cast<Dice&>(caster);
}

RollLog log_of(const Declaration& parameter, py::handle value) {
  if (py::isinstance<RollLog>(value)) return value.cast<RollLog>();
  py::detail::make_caster<Faces<Int>> caster;
  if (!caster.load(value, true))
    throw py::type_error(
        fmt::format("`{}` needs a file, a list of rolls or a RollLog.", parameter.name));
  return roll_log(plain<std::vector<Value>>(static_cast<Faces<Int>&>(caster).values));
}

std::vector<Argument> arguments_for(const Declaration& parameter, py::handle value) {
  if (value.is_none()) return {};
  if (parameter.type == Type::flag) return std::vector<Argument>(value.cast<py::bool_>() ? 1 : 0);
  if (parameter.type == Type::set && !is_text(value)) return {dice_of(parameter, value)};
  if (parameter.takes_log && !is_text(value)) return {log_of(parameter, value)};
  std::vector<Argument> arguments;
  if (parameter.repeats && py::isinstance<py::dict>(value)) {
    for (const auto& [key, item] : value.cast<py::dict>())
      arguments.emplace_back(as_typed(key) + "=" + as_typed(item));
    return arguments;
  }
  for (const py::handle item :
       parameter.repeats ? items_of(value) : py::list(py::make_tuple(value))) {
    if (py::isinstance<Expression>(item))
      arguments.emplace_back(item.cast<Expression>());
    else
      arguments.emplace_back(as_typed(item));
  }
  return arguments;
}

// Matches the call with the command's signature, as Python would.
reports::Arguments bind_arguments(const Command& command, const py::args& by_place,
                                  const py::dict& by_name) {
  const std::vector<Declaration> own = own_parameters(command);
  const auto refuse_call = [&](const std::string& fault) {
    return py::type_error(fmt::format("{}() {}", function_name(command), fault));
  };
  if (std::ssize(by_place) > std::ranges::count_if(own, is_taken_by_place))
    throw refuse_call("got too many positional arguments");
  reports::Arguments arguments;
  for (std::size_t i = 0; i < by_place.size(); ++i)
    arguments[std::string(own[i].name)] = arguments_for(own[i], by_place[i]);
  for (const auto& [key, value] : by_name) {
    const auto name = key.cast<std::string>();
    const auto parameter = std::ranges::find(own, name, &Declaration::name);
    if (parameter == own.end())
      throw refuse_call(fmt::format("got an unexpected keyword argument '{}'", name));
    if (!arguments.emplace(name, arguments_for(*parameter, value)).second)
      throw refuse_call(fmt::format("got multiple values for argument '{}'", name));
  }
  return arguments;
}

LiveReport run_command(const Command& command, const py::args& by_place, const py::dict& by_name,
                       unsigned threads, const std::optional<Limits>& limits) {
  const reports::FrontEnd front_end{.spelling = spell_as_argument,
                                    .control = {limits.value_or(Limits{}), threads}};
  try {
    const reports::Arguments arguments = bind_arguments(command, by_place, by_name);
    return {interruptible(front_end.stop,
                          [&] { return reports::Invocation(command, arguments, front_end).run(); }),
            front_end.stop};
  } catch (const Error& error) {
    // Spelled here, since the functions outside kybos.reports have other names for some arguments.
    throw Error(error.kind(), spell(message_of(error), spell_as_argument), error.position(),
                error.parameter());
  }
}

std::string item_annotation(Type type) {
  switch (type) {
    case Type::flag: return "bool";
    case Type::integer: return "int";
    case Type::count: return "int | float";
    case Type::integers: return "int | collections.abc.Iterable[int]";
    case Type::number:
    case Type::bytes: return "float";
    case Type::choice:
    case Type::text: return "str";
    case Type::file:
    case Type::path: return "str | os.PathLike[str]";
    case Type::expression: return py::detail::make_caster<Roll>::name.text;
    case Type::set:
      return std::string(py::detail::make_caster<Dice>::name.text) + " | os.PathLike[str]";
  }
  unreachable();
}

// "dice: int = 1".
std::string signature_entry(const Declaration& parameter) {
  std::string type = item_annotation(parameter.type);
  if (parameter.takes_log)
    type +=
        fmt::format(" | kybos._core.RollLog | {}", py::detail::make_caster<Faces<Int>>::name.text);
  if (parameter.repeats) type = fmt::format("{0} | collections.abc.Iterable[{0}]", type);
  std::string entry = fmt::format("{}: {}", parameter.name, type);
  if (parameter.required) return entry;
  if (parameter.type == Type::flag) return entry + " = False";
  if (parameter.default_text.empty()) return entry + " | None = None";
  const char* mark = try_number(parameter.default_text) && type != "str" ? "" : "'";
  return fmt::format("{0} = {1}{2}{1}", entry, mark, parameter.default_text);
}

// It starts with the signature, from which the stubs are made.
std::string docstring_of(const Command& command) {
  std::string by_place;
  std::string by_name;
  std::string help;
  for (const Declaration& parameter : own_parameters(command)) {
    (is_taken_by_place(parameter) ? by_place : by_name) += signature_entry(parameter) + ", ";
    help += fmt::format("\n{}: {}.", parameter.name, parameter.help);
  }
  return fmt::format(
      "{}({}*, {}threads: int = 0, limits: kybos._core.Limits | None = None) -> "
      "kybos._core.Report\n\n{}.\n{}",
      function_name(command), by_place, by_name, command.summary, help);
}

}  // namespace

void bind_commands(py::module_& module) {
  module.def(
      "run",
      [](const std::string& name, const py::args& by_place, Whole<unsigned> threads,
         const std::optional<Limits>& limits, const py::kwargs& by_name) {
        return run_command(reports::find_command(name), by_place, by_name, threads, limits);
      },
      "Runs any command, such as 'simulate' or 'search cycle', with its options as arguments.",
      "command"_a, "threads"_a = 0, "limits"_a = py::none());

  module.def(
      "dice",
      [](const Dice& set) {
        return LiveReport{reports::dice_report(*set), {}};
      },
      "The faces of any set, with nets to print.", "set"_a);

  py::options options;
  options.disable_function_signatures();
  for (const Command& command : reports::runnable_commands()) {
    const std::string name = function_name(command);
    module.def(
        name.c_str(),
        [&command](const py::args& by_place, Whole<unsigned> threads,
                   const std::optional<Limits>& limits, const py::kwargs& by_name) {
          return run_command(command, by_place, by_name, threads, limits);
        },
        docstring_of(command).c_str(), "threads"_a = 0, "limits"_a = py::none());
  }
}

}  // namespace kybos::python
