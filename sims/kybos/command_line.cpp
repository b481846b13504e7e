// Makes the program's options and help from the registry, and reads a command line with them.
//
// CLI11 only sorts the words by parameter. The registry turns them into numbers and dice, so that
// every front end accepts the same spellings.

#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <memory>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/registry.hpp"
#include "completion.hpp"
#include "spelling.hpp"

namespace kybos::cli {
namespace {

using reports::Arguments;
using reports::Command;
using reports::Declaration;

// Put before a value that the parser would take for an option (-d6) or a list ([1,2]).
constexpr char literal_mark = '\x01';

std::string marked(const std::string& word) {
  const bool is_long_option = word.starts_with("--") && is_letter(word[2]) && !is_digit(word[3]);
  return word == "-h" || word == "--" || is_long_option ? word : literal_mark + word;
}

std::string unmarked(const std::string& word) {
  return word.substr(word.starts_with(literal_mark) ? 1 : 0);
}

const char* heading_of(reports::Group group) {
  switch (group) {
    case reports::Group::command: return "Options";
    case reports::Group::output: return "Output";
    case reports::Group::limits: return "Limits";
  }
  unreachable();
}

void add_parameter(CLI::App& app, const Declaration& parameter, Arguments& arguments) {
  const auto keep = [&arguments, name = std::string(parameter.name)](const CLI::results_t& words) {
    for (const std::string& word : words) arguments[name].emplace_back(unmarked(word));
    return true;
  };
  std::string help(parameter.help);
  if (!parameter.default_text.empty()) help += fmt::format(" (default {})", parameter.default_text);
  if (parameter.type == reports::Type::flag) {
    app.add_flag_callback(
           typed_name(parameter), [keep] { keep({""}); }, help)
        ->group(heading_of(parameter.group))
        ->disable_flag_override();
    return;
  }
  CLI::Option* option =
      app.add_option(typed_name(parameter), keep, help)
          ->type_name(std::string(parameter.positional ? "" : parameter.placeholder))
          ->required(parameter.required)
          ->group(heading_of(parameter.group));
  if (parameter.repeats || parameter.takes_several_words()) option->take_all();
  if (parameter.takes_several_words()) option->expected(1, -1)->allow_extra_args();
}

void add_command(CLI::App& parent, const Command& command, Arguments& arguments) {
  CLI::App& app =
      *parent.add_subcommand(command.last_word(), std::string(command.summary))->group("Commands");
  app.footer(fmt::format("Example:\n  kybos {}", command.example));
  app.allow_extras(command.kinds.empty());
  for (const Command& kind : command.kinds) add_command(app, kind, arguments);
  for (const Declaration& parameter : command.parameters) add_parameter(app, parameter, arguments);
}

// The commands that the leading words name: one, or one and its kind. There are fewer if the words
// stop to ask for help.
std::vector<const Command*> named_commands(const std::vector<std::string>& words) {
  std::vector<const Command*> path;
  for (const auto* choices = &reports::all_commands(); !choices->empty();
       choices = &path.back()->kinds) {
    const std::string so_far = path.empty() ? "kybos" : "kybos " + path.back()->name;
    std::vector<std::string> names;
    for (const Command& choice : *choices) names.push_back(choice.last_word());
    if (path.size() == words.size())
      fail("{} needs one of: {}. Try {} --help.", so_far, listing(names, "or"), so_far);
    const std::string& word = words[path.size()];
    if (word == "-h" || word == "--help" || (path.empty() && word == "--version")) break;
    const auto found = std::ranges::find(*choices, word, &Command::last_word);
    if (found == choices->end()) {
      const std::string advice =
          word.starts_with("--") ? " Options come after the command." : suggestion(word, names);
      fail("{} has no command {}.{}", so_far, quote(word),
           advice.empty() ? fmt::format(" {} --help lists them.", so_far) : advice);
    }
    path.push_back(&*found);
  }
  return path;
}

void refuse_extras(const CLI::App& app, const std::string& command) {
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  for (const std::string& extra : app.remaining()) {
    if (extra == "--") continue;
    if (extra.starts_with("--"))
      fail("{} has no option {}.{}", command, quote(extra),
           suggestion(extra.substr(0, extra.find('=')), known));
    fail("{} did not expect {}. Put an expression with spaces in quotes.", command,
         quote(unmarked(extra)));
  }
}

// False if the words only asked for help, which has been printed. `chosen` is the part of `app`
// that they name, errors call it `name`, and it is typed as `typed`.
bool parse(CLI::App& app, std::vector<std::string> words, const CLI::App& chosen,
           const std::string& name, const std::string& typed) {
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    app.parse(words);
  } catch (const CLI::Success& help) {
    app.exit(help);
    return false;
  } catch (const CLI::ParseError& error) {
    refuse_extras(chosen, name);
    fail("{}: {}. Try {} --help.", name, printable(error.what()), typed);
  }
  refuse_extras(chosen, name);
  return true;
}

// Newer versions of CLI11 rewrap a footer, which would break an example in two. This adds it after.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    constexpr std::size_t help_column = 32;
    column_width(help_column);
    label("SUBCOMMAND", "COMMAND");
  }

  std::string make_footer(const CLI::App* /*app*/) const override { return ""; }

  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    return Formatter::make_help(app, std::move(name), mode) + Formatter::make_footer(app);
  }
};

constexpr std::string_view about_kybos =
    "About kybos:\n"
    "  kybos completion bash|zsh|fish  The script that completes commands in that shell\n"
    "  kybos describe                  Every command with its parameters and tables, as JSON\n";

// Whether the words are one of those two requests, which is then answered.
bool answer_about_kybos(const std::vector<std::string>& words) {
  if (words.empty() || (words[0] != "completion" && words[0] != "describe")) return false;
  if (words.back() == "-h" || words.back() == "--help") {
    std::cout << about_kybos;
  } else if (words[0] == "completion") {
    std::cout << completion_script(join({words.begin() + 1, words.end()}, " "));
  } else {
    if (words.size() > 1)
      fail("describe did not expect {}. It takes no arguments.", quote(words[1]));
    std::cout << reports::describe_commands_as_json();
  }
  return true;
}

void describe_program(CLI::App& app) {
  app.set_version_flag("--version", "kybos " KYBOS_VERSION);
  app.footer(fmt::format("{}\nExample:\n  kybos dist 4d6kh3\n\nEach command has its own --help.",
                         about_kybos));
  app.formatter(std::make_shared<HelpFormatter>());
}

}  // namespace

std::optional<Request> read_command_line(std::vector<std::string> words) {
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (answer_about_kybos(words)) return {};
  const std::vector<const Command*> path = named_commands(words);

  Arguments arguments;
  CLI::App app("Exact and simulated statistics for dice.", "kybos");
  describe_program(app);
  for (const Command& command : reports::all_commands()) {
    if (path.empty() || &command == path[0]) add_command(app, command, arguments);
  }
  const CLI::App* chosen = &app;
  for (const Command* command : path) chosen = chosen->get_subcommand(command->last_word());
  const std::string name = path.empty() ? "" : path.back()->name;

  for (std::size_t i = path.size(); i < words.size(); ++i) words[i] = marked(words[i]);
  if (!parse(app, std::move(words), *chosen, name, "kybos " + name)) return {};
  return Request{&reports::find_command(name), std::move(arguments)};
}

std::optional<Arguments> read_command_line(const Command& command, std::vector<std::string> words) {
  Arguments arguments;
  CLI::App app(std::string(command.summary), command.name);
  app.formatter(std::make_shared<HelpFormatter>());
  app.allow_extras();
  for (const Declaration& parameter : command.parameters) add_parameter(app, parameter, arguments);
  std::ranges::transform(words, words.begin(), marked);
  if (!parse(app, std::move(words), app, "the study", command.name)) return {};
  return arguments;
}

}  // namespace kybos::cli
