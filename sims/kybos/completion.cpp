// Writes the completion scripts from the registry.
//
// Each script is a fixed frame around a block for each command. The scripts hold all that they
// offer, so pressing Tab never has to start kybos.

#include "completion.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/registry.hpp"
#include "kybos/catalog.hpp"
#include "spelling.hpp"

namespace kybos::cli {
namespace {

using reports::Command;
using reports::Declaration;
using reports::Type;

// What may be typed as the value of a parameter.
struct Offer {
  std::vector<std::string> words{};
  bool files = false;
};

Offer offer_for(const Command& command, const Declaration& parameter) {
  Offer offer{parameter.choices(), parameter.type == Type::file || parameter.type == Type::path ||
                                       parameter.type == Type::set};
  if (parameter.type == Type::set || (command.name == "catalog" && parameter.positional)) {
    for (const CatalogEntry& entry : catalog_entries()) offer.words.push_back(entry.name);
  }
  if (parameter.name == "table") {
    for (const TableLayout& layout : command.tables) offer.words.emplace_back(layout.name);
  }
  return offer;
}

struct Described {
  std::string word;
  std::string_view help;
};

struct Option : Described {
  std::optional<Offer> value;  // Empty for a flag
};

// A place on the command line, after the words of its name, and what can follow there.
struct Context {
  std::string name;
  std::vector<Described> commands{};
  std::vector<Option> options{{{"--help", "Print the help"}}};
  Offer positional{};
};

void add_contexts(std::vector<Context>& contexts, const Command& command) {
  Context context{command.name};
  for (const Command& kind : command.kinds)
    context.commands.push_back({kind.last_word(), kind.summary});
  for (const Declaration& parameter : command.parameters) {
    const Offer offer = offer_for(command, parameter);
    if (parameter.positional) {
      append(context.positional.words, offer.words);
      context.positional.files = context.positional.files || offer.files;
    } else {
      context.options.push_back(
          {{typed_name(parameter), parameter.help},
           parameter.type == Type::flag ? std::nullopt : std::optional(offer)});
    }
  }
  contexts.push_back(std::move(context));
  for (const Command& kind : command.kinds) add_contexts(contexts, kind);
}

// A context comes before those whose names start with its own.
std::vector<Context> all_contexts() {
  const std::vector<Command> about_kybos{
      {.name = "completion", .summary = "The script that completes commands in a shell"},
      {.name = "describe", .summary = "Every command with its parameters and tables, as JSON"}};
  std::vector<Context> contexts;
  add_contexts(contexts, {.kinds = reports::all_commands()});
  contexts[0].options.push_back({{"--version", "Print the version"}});
  for (const Command& each : about_kybos) contexts[0].commands.push_back({each.name, each.summary});
  contexts.push_back({.name = "completion", .positional = {{"bash", "zsh", "fish"}}});
  contexts.push_back({.name = "describe"});
  return contexts;
}

// All three shells read this the same way.
std::string in_quotes(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
  return quoted + "'";
}

// bash and zsh share the function that finds what to offer. It is given the words between kybos and
// the cursor, and sets `offers` (each WORD:HELP), `flags` (the options, likewise) and `files`.
std::string assignment(const Offer& offer) {
  return fmt::format("offers=({}) files={:d}", join(offer.words, " "), offer.files);
}

template <typename Items>
std::string described_words(const Items& items) {
  std::vector<std::string> entries;
  for (const Described& item : items)
    entries.push_back(in_quotes(fmt::format("{}:{}", item.word, item.help)));
  return join(entries, " ");
}

std::string shared_function() {
  std::vector<Context> contexts = all_contexts();
  std::ranges::reverse(contexts);  // So that "search cycle" is tried before "search"
  std::string script = "_kybos_offers() {\n  case \"$* \" in\n";
  for (const Context& context : contexts) {
    script += fmt::format("    {}*)\n      flags=({})\n      case \"$* \" in\n",
                          context.name.empty() ? "" : in_quotes(context.name + " "),
                          described_words(context.options));
    for (const Option& option : context.options) {
      if (option.value)
        script += fmt::format("        *' {} ') {} ;;\n", option.word, assignment(*option.value));
    }
    script += fmt::format("        *) {} ;;\n      esac ;;\n",
                          context.commands.empty()
                              ? assignment(context.positional)
                              : fmt::format("offers=({})", described_words(context.commands)));
  }
  return script + "  esac\n}\n";
}

std::string bash_script() {
  return shared_function() + R"script(
_kybos() {
  local typed=${COMP_WORDS[COMP_CWORD]} offers=() flags=() files=0 word
  _kybos_offers "${COMP_WORDS[@]:1:COMP_CWORD-1}"
  if [[ $typed == -* ]]; then offers=("${flags[@]}") files=0; fi
  COMPREPLY=()
  for word in "${offers[@]%%:*}"; do
    if [[ $word == "$typed"* ]]; then COMPREPLY+=("$word"); fi
  done
  if ((files)); then
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$typed")
  fi
}
complete -F _kybos kybos kybos-mpi
)script";
}

// It works both as a file in $fpath and when it is sourced.
std::string zsh_script() {
  return "#compdef kybos kybos-mpi\n\n" + shared_function() + R"script(
_kybos() {
  local -a offers flags
  local files=0
  _kybos_offers "${(@)words[2,CURRENT-1]}"
  if [[ $PREFIX == -* ]]; then offers=("${flags[@]}") files=0; fi
  _describe kybos offers
  if ((files)); then _files; fi
}
if [[ ${funcstack[1]} == _kybos ]]; then _kybos "$@"; else compdef _kybos kybos kybos-mpi; fi
)script";
}

// fish offers files unless it is told not to (-f), and -F tells it to after all.
std::string fish_values(const Offer& offer) {
  return fmt::format("{} -a {}", offer.files ? "-F" : "-f", in_quotes(join(offer.words, " ")));
}

std::string fish_script() {
  std::string script =
      R"script(# Whether the words after kybos start with these, or with --exactly, are these.
function __kybos_follows
    argparse exactly -- $argv
    set -l words (commandline -opc)[2..]
    set -q _flag_exactly; or set words $words[1..(count $argv)]
    test "$words" = "$argv"
end

complete -c kybos-mpi -w kybos
complete -c kybos -f
)script";
  for (const Context& context : all_contexts()) {
    const std::string start =
        fmt::format("complete -c kybos -n '__kybos_follows {}{}'",
                    context.commands.empty() ? "" : "--exactly ", context.name);
    for (const Described& command : context.commands)
      script += fmt::format("{} -a {} -d {}\n", start, command.word, in_quotes(command.help));
    for (const Option& option : context.options) {
      script +=
          fmt::format("{} -l {} -d {}{}\n", start, option.word.substr(2), in_quotes(option.help),
                      option.value ? " -r " + fish_values(*option.value) : "");
    }
    if (context.commands.empty())
      script += fmt::format("{} {}\n", start, fish_values(context.positional));
  }
  return script;
}

}  // namespace

std::string completion_script(std::string_view shell) {
  if (shell == "bash") return bash_script();
  if (shell == "zsh") return zsh_script();
  if (shell == "fish") return fish_script();
  fail("completion needs a shell: bash, zsh or fish.");
}

}  // namespace kybos::cli
