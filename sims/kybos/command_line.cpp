#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::cli {
namespace {

using Takes = Option::Takes;

// Put before a value that the parser would take for an option (-d6) or a list ([1,2]).
constexpr char literal_mark = '\x01';

std::vector<Command> all_commands() {
  return {dist_command(),     throws_command(),  same_command(),      roll_command(),
          simulate_command(), merge_command(),   matrix_command(),    reversal_command(),
          counter_command(),  contest_command(), game_command(),      fair_command(),
          power_command(),    relabel_command(), construct_command(), search_command(),
          census_command(),   catalog_command(), report_command()};
}

Options output_options() {
  return {{"--format", "text|csv|json", "A readable view (default), one table, or all tables"},
          {"--table", "NAME", "Give only this table"},
          {"--exact", "", "Fractions instead of decimals in CSV and JSON", Takes::nothing},
          {"--out", "DIR", "Also write every table, the charts and an index.html there"},
          {"--force", "", "Let --out replace files that kybos did not write", Takes::nothing},
          {"--bom", "", "Start CSV with a byte-order mark, so that Excel reads it as UTF-8",
           Takes::nothing},
          {"--decimal-comma", "", "CSV for a spreadsheet that has decimal commas and semicolons",
           Takes::nothing},
          {"--quote-big-integers", "", "In JSON, integers past 2^53 as strings", Takes::nothing}};
}

Options limit_options() {
  return {{"--threads", "T", "Threads to use (default: one for each core)"},
          {"--max-memory", "BYTES", "Held at once (default 2G)"},
          {"--max-work", "STEPS", "Of exact work, at about a nanosecond each (default 6e10)"},
          {"--max-rolls", "N", "Dice in one simulation (default 1e13)"},
          {"--max-rows", "N", "In one table (default 1e7)"},
          {"--max-length", "BYTES", "Of an expression (default 1e6)"},
          {"--max-nesting", "N", "Levels in an expression (default 200)"}};
}

void add_options(CLI::App& app, const Options& options, const char* group, Typed& typed) {
  for (const Option& option : options) {
    const auto keep = [&typed, name = option.name](const CLI::results_t& words) {
      for (const std::string& word : words)
        typed[name].push_back(word.substr(word.starts_with(literal_mark) ? 1 : 0));
      return true;
    };
    if (option.takes == Takes::nothing) {
      app.add_flag_callback(
             option.name, [keep] { keep({""}); }, option.help)
          ->group(group)
          ->disable_flag_override();
      continue;
    }
    CLI::Option* added = app.add_option(option.name, keep, option.help)
                             ->type_name(option.value)
                             ->required(option.required)
                             ->group(group);
    if (option.takes == Takes::many) added->take_all();
    if (option.takes == Takes::many &&
        (option.name == "--against" || !option.name.starts_with('-')))
      added->expected(1, -1)->allow_extra_args();
  }
}

std::vector<std::string> names_of(const std::vector<Command>& commands) {
  std::vector<std::string> names;
  for (const Command& command : commands) names.push_back(command.name);
  return names;
}

void add_command(CLI::App& parent, const Command& command, Typed& typed) {
  CLI::App& app = *parent.add_subcommand(command.name, command.summary)->group("Commands");
  app.footer("Example:\n  kybos " + command.example);
  for (const Command& kind : command.kinds) add_command(app, kind, typed);
  if (!command.kinds.empty()) return;
  app.allow_extras();
  for (const Options& options : command.options) add_options(app, options, "Options", typed);
  add_options(app, output_options(), "Output", typed);
  add_options(app, limit_options(), "Limits", typed);
}

// Follows the leading words down the commands. Null if they stop at one that only asks for help.
const Command* find_command(const std::vector<Command>& commands,
                            const std::vector<std::string>& arguments, std::size_t& depth) {
  const std::string path = depth == 0 ? "kybos" : "kybos " + arguments[0];
  if (depth == arguments.size())
    fail("{} needs one of: {}. Try {} --help.", path, listing(names_of(commands), "or"), path);
  const std::string& word = arguments[depth];
  if (word == "-h" || word == "--help" || (depth == 0 && word == "--version")) return nullptr;
  const auto found = std::ranges::find(commands, word, &Command::name);
  if (found == commands.end()) {
    const std::string near = word.starts_with("--") ? " Options come after the command."
                                                    : suggestion(word, names_of(commands));
    fail("{} has no command {}.{}", path, quote(word),
         near.empty() ? fmt::format(" {} --help lists them.", path) : near);
  }
  ++depth;
  return found->kinds.empty() ? &*found : find_command(found->kinds, arguments, depth);
}

void refuse_extras(const CLI::App& app, const std::string& path) {
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    if (extra.starts_with("--"))
      fail("{} has no option {}.{}", path, quote(extra),
           suggestion(extra.substr(0, extra.find('=')), known));
    fail("{} did not expect {}. Put an expression with spaces in quotes.", path,
         quote(extra.substr(extra.starts_with(literal_mark) ? 1 : 0)));
  }
}

}  // namespace

std::optional<Request> read_command_line(std::vector<std::string> arguments) {
  if (!arguments.empty() && arguments[0] == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  const std::vector<Command> commands = all_commands();
  std::size_t depth = 0;
  const Command* command = find_command(commands, arguments, depth);
  const std::string path = join({arguments.data(), arguments.data() + depth}, " ");

  Request request{depth > 0 ? arguments[0] : ""};
  CLI::App app("Exact and simulated statistics for dice.", "kybos");
  app.set_version_flag("--version", "kybos " KYBOS_VERSION);
  app.footer("Example:\n  kybos dist 4d6kh3\n\nEach command has its own --help.");
  app.get_formatter()->column_width(32);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  for (const Command& each : commands) {
    if (depth == 0 || each.name == arguments[0]) add_command(app, each, request.typed);
  }
  for (std::size_t i = depth; i < arguments.size(); ++i) {
    std::string& word = arguments[i];
    if (word != "-h" && word != "--" &&
        !(word.starts_with("--") && is_letter(word[2]) && !is_digit(word[3])))
      word.insert(0, 1, literal_mark);
  }
  const auto chosen = [&] {
    return depth == 1 ? app.get_subcommand(request.name)
                      : app.get_subcommand(request.name)->get_subcommand(command->name);
  };
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return {};
  } catch (const CLI::ParseError& error) {
    if (command != nullptr) refuse_extras(*chosen(), path);
    fail("{}: {}. Try kybos {} --help.", path, printable(error.what()), path);
  }
  if (command == nullptr) return {};
  refuse_extras(*chosen(), path);
  request.run = command->run;
  return request;
}

}  // namespace kybos::cli
