// Reads the arguments that name files or dice.

#include <algorithm>
#include <filesystem>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/invocation.hpp"
#include "kybos/catalog.hpp"
#include "program/expression.hpp"
#include "readers/readers.hpp"
#include "table/decoder.hpp"

namespace kybos::reports {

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

std::vector<SweptText> Invocation::swept_texts(const Declaration& parameter, std::size_t most) {
  Combinations given(most);
  for (const std::string& entry : get(common::sweep)) given.add(entry);
  std::vector<SweptText> texts;
  for (const Argument& argument : arguments_for(parameter)) {
    SweptText& each =
        texts.emplace_back(SweptText{"", parse_options(), control().limits, Combinations(most)});
    if (const auto* parsed = std::get_if<Expression>(&argument)) {
      each.parsed = *parsed;
      continue;
    }
    each.text = text_of_expression(std::get<std::string>(argument), each.options);
    each.combinations = given;
    each.combinations.add_variations(each.text, each.options.file);
  }
  return texts;
}

Expression Invocation::one_result(const Expression& expression) {
  Expression roll = only_result(expression, control());
  if (!ExpressionAccess::is_anydice(roll)) return roll;
  constexpr std::size_t most_sentences = 20;
  for (const std::string& note : roll.notes()) {
    if (understood_.size() < most_sentences && std::ranges::count(understood_, note) == 0)
      understood_.push_back(note);
  }
  return roll;
}

Expression Invocation::read(const Declaration& parameter, As<Expression> /*type*/) {
  const Argument argument = arguments_for(parameter).at(0);
  const auto* text = std::get_if<std::string>(&argument);
  return one_result(text != nullptr ? expression_of(*text) : std::get<Expression>(argument));
}

std::vector<Expression> Invocation::read(const Declaration& parameter,
                                         As<std::vector<Expression>> /*type*/) {
  std::vector<Expression> rolls;
  for (const SweptText& text : swept_texts(parameter))
    std::ranges::move(text.read_all(), std::back_inserter(rolls));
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
