// Reads the arguments that name files or dice.

#include <algorithm>
#include <filesystem>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "catalog/catalog_files.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/invocation.hpp"
#include "commands/registry/typed_numbers.hpp"
#include "kybos/catalog.hpp"
#include "notation/variations.hpp"
#include "program/expression.hpp"
#include "readers/readers.hpp"
#include "table/decoder.hpp"

namespace kybos::reports {
namespace {

bool has_value(const ParseOptions& setting, const std::string& name) {
  return std::ranges::any_of(setting.values, [&](const auto& given) {
    return syntax::spelling_of_name(given.first) == syntax::spelling_of_name(name);
  });
}

// Each of the settings with each value that an entry such as "n=1..10" gives its name.
std::vector<ParseOptions> widened(const std::vector<ParseOptions>& settings,
                                  const std::string& entry) {
  const std::string parameter = mention(common::sweep.name);
  const auto equals = entry.find('=');
  if (equals == std::string::npos)
    fail("{} needs a name and its values, as in n=1..10, not {}.", parameter, quote(entry));
  const std::string name(trim(entry.substr(0, equals)));
  if (has_value(settings[0], name)) fail("{} gives {} twice.", parameter, quote(name));
  const std::vector<Value> values = typed_values(common::sweep.name, entry.substr(equals + 1));
  if (settings.size() * values.size() > most_swept)
    refuse("{} takes up to {} combinations. No option raises this.", parameter,
           grouped(most_swept));
  std::vector<ParseOptions> wider;
  for (const ParseOptions& setting : settings) {
    for (const Value value : values) wider.emplace_back(setting).values[name] = value;
  }
  return wider;
}

// The same for each name that the text varies, unless the settings have it.
std::vector<ParseOptions> varied(std::vector<ParseOptions> settings, const std::string& text,
                                 const std::string& file) {
  syntax::Scanner in(text, file);
  for (const syntax::Variation& each : take_variations(in)) {
    if (has_value(settings[0], each.name)) continue;
    try {
      settings = widened(settings, each.name + "=" + each.values);
    } catch (const Error& error) {
      each.place.fail(fmt::format("this vary stands for {}. {}", mention(common::sweep.name),
                                  message_of(error)),
                      error.kind());
    }
  }
  return settings;
}

}  // namespace

bool Invocation::has_file(const std::string& name) const {
  if (front_end_.files) return front_end_.files->contains(name);
  std::error_code ignored;
  return name == "-" || std::filesystem::exists(name, ignored);
}

InputFile Invocation::input_file(const std::string& name) {
  if (front_end_.files) {
    if (!has_file(name))
      throw_error(Error::Kind::io, fmt::format("there is no file {}.", quote(name)));
    return {name, front_end_.files->at(name)};
  }
  protect(name == "-" ? "/dev/stdin" : name);
  if (name == "-" && cluster().size() > 1) cluster().share_input();
  return InputFile(name);
}

std::optional<RollLog> Invocation::log_for(const Declaration& parameter) const {
  const auto given = arguments_.find(parameter.name);
  const auto* log =
      given == arguments_.end() ? nullptr : std::get_if<RollLog>(given->second.data());
  return log != nullptr ? std::optional(*log) : std::nullopt;
}

FileOptions Invocation::file_options() {
  return {get(common::encoding).value_or(""), get(common::sheet).value_or(""),
          get(common::lines).value_or(""), get(common::comments), get(common::totals)};
}

std::optional<InputFile> Invocation::file_with(const Declaration& parameter,
                                               std::string_view extension) {
  const std::vector<Argument> given = arguments_for(parameter);
  const auto* name = given.size() == 1 ? std::get_if<std::string>(given.data()) : nullptr;
  if (name == nullptr || !lower(*name).ends_with(extension)) return {};
  return input_file(*name);
}

InputFile Invocation::read(const Declaration& parameter, As<InputFile> /*type*/) {
  return input_file(text_for(parameter));
}

std::vector<InputFile> Invocation::read(const Declaration& parameter,
                                        As<std::vector<InputFile>> /*type*/) {
  std::vector<InputFile> files;
  for (const std::string& name : read(parameter, As<std::vector<std::string>>{}))
    files.push_back(input_file(name));
  return files;
}

OutputPath Invocation::read(const Declaration& parameter, As<OutputPath> /*type*/) const {
  if (front_end_.files)
    fail("no file can be written here, so leave out {}.", mention(parameter.name));
  return {text_for(parameter)};
}

ParseOptions Invocation::parse_options() {
  ParseOptions options{.tail = get(common::tail)};
  // The parser refuses any depth that is too great.
  if (const auto depth = get(common::depth))
    options.depth =
        static_cast<int>(std::min<std::uint64_t>(*depth, std::numeric_limits<int>::max()));
  return options;
}

std::string Invocation::text_of_expression(const std::string& argument, ParseOptions& options) {
  if (argument.ends_with(".dice") && !argument.starts_with('@') && has_file(argument))
    fail("{} is a file. To read a program from it, write @{}.", quote(argument),
         printable(argument));
  if (!argument.starts_with('@')) return argument;
  options.file = argument.substr(1);
  if (options.file.empty()) fail("@ needs the name of a file right after it, as in @pig.dice.");
  table::Decoder decoder(input_file(options.file), get(common::encoding).value_or(""));
  std::string text;
  while (decoder.read(text)) {
    if (text.size() > control().limits.length) {
      refuse("{} has more than the limit of {} bytes. Raise it with {}.", decoder.name(),
             control().limits.length, mention("max_length"));
    }
  }
  return text;
}

Expression Invocation::expression_of(const std::string& argument) {
  ParseOptions options = parse_options();
  const std::string text = text_of_expression(argument, options);
  return parse(text, options, control().limits);
}

DiceSet Invocation::set_of_expressions(const std::vector<std::string>& arguments) {
  std::vector<Die> dice;
  std::map<std::string, int> seen;
  for (const std::string& argument : arguments) {
    const Expression roll = expression_of(argument);
    const int copy = ++seen[roll.title()];
    dice.emplace_back(copy == 1 ? roll.title() : fmt::format("{} ({})", roll.title(), copy), roll);
  }
  return {"dice", std::move(dice)};
}

std::vector<ParseOptions> Invocation::swept_options() {
  std::vector<ParseOptions> settings{parse_options()};
  for (const std::string& entry : get(common::sweep)) settings = widened(settings, entry);
  return settings;
}

Expression Invocation::read(const Declaration& parameter, As<Expression> /*type*/) {
  const Argument argument = arguments_for(parameter).at(0);
  const auto* text = std::get_if<std::string>(&argument);
  Expression roll = only_result(
      text != nullptr ? expression_of(*text) : std::get<Expression>(argument), control());
  if (ExpressionAccess::is_anydice(roll)) append(understood_, roll.notes());
  return roll;
}

// Each text is read once for every combination of the swept values.
std::vector<Expression> Invocation::read(const Declaration& parameter,
                                         As<std::vector<Expression>> /*type*/) {
  constexpr double tree_bytes_per_character = 400;
  const std::vector<ParseOptions> swept = swept_options();
  std::vector<Expression> rolls;
  for (const Argument& argument : arguments_for(parameter)) {
    if (const auto* parsed = std::get_if<Expression>(&argument)) {
      rolls.push_back(*parsed);
      continue;
    }
    ParseOptions source;
    const std::string text = text_of_expression(std::get<std::string>(argument), source);
    const std::vector<ParseOptions> settings = varied(swept, text, source.file);
    if (as_double(text.size()) * as_double(settings.size()) * tree_bytes_per_character >
        control().limits.memory)
      refuse("the expressions are too many to hold. Raise the limit with {}.",
             mention("max_memory"));
    for (ParseOptions setting : settings) {
      setting.file = source.file;
      rolls.push_back(parse(text, setting, control().limits));
    }
  }
  return results_of(rolls);
}

// One word is a name in the catalogue, or else a file, or else a single die.
DiceSet Invocation::set_named(const std::string& word) {
  if (find_catalog_file(word) != nullptr) {
    if (std::error_code ignored;
        !front_end_.files && std::filesystem::is_regular_file(word, ignored))
      note(
          fmt::format("{0} is the catalogue's set. For the file of that name, write ./{0}.", word));
    return kybos::catalog(word);
  }
  if (has_file(word)) {
    const SetOptions options{get(common::set_layout), parse_options(), get(common::set_columns),
                             get(common::explain),    file_options(),  get(common::decimal_mark)};
    return content_of(readers::read_set(input_file(word), options, control().limits));
  }
  if (word.starts_with('@')) return set_of_expressions({word});
  try {
    return set_of_expressions({word});
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;
    fail("{} is neither a file nor a set in the catalogue.{}", quote(word), catalog_advice(word));
  }
}

DiceSet Invocation::read(const Declaration& parameter, As<DiceSet> /*type*/) {
  const Argument first = arguments_for(parameter).at(0);
  if (const auto* set = std::get_if<DiceSet>(&first)) return *set;
  const std::vector<std::string> words = read(parameter, As<std::vector<std::string>>{});
  return words.size() == 1 ? set_named(words[0]) : set_of_expressions(words);
}

}  // namespace kybos::reports
