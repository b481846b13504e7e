// Checks a command's arguments, reads those that are numbers or words, and runs the command.

#include "commands/registry/invocation.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/registry.hpp"
#include "commands/registry/typed_numbers.hpp"
#include "report/presentation.hpp"

namespace kybos::reports {
namespace {

bool has_type_for(const Declaration& parameter, const Argument& argument) {
  if (std::holds_alternative<DiceSet>(argument)) return parameter.type == Type::set;
  if (std::holds_alternative<Expression>(argument)) return parameter.type == Type::expression;
  if (std::holds_alternative<RollLog>(argument)) return parameter.takes_log;
  return true;
}

}  // namespace

Invocation::Invocation(const Command& command, Arguments arguments, FrontEnd front_end)
    : command_(command), arguments_(std::move(arguments)), front_end_(std::move(front_end)) {
  std::erase_if(arguments_, [](const auto& entry) { return entry.second.empty(); });
  check_arguments();
  read_limits();
  read_arithmetic();
  if (!control().stop.stop_possible()) front_end_.control.stop = front_end_.stop.get_token();
}

void Invocation::check_arguments() const {
  for (const auto& [name, given] : arguments_) {
    const Declaration* parameter = command_.find_parameter(name);
    if (parameter == nullptr) {
      std::vector<std::string> known;
      for (const Declaration& each : command_.parameters) known.emplace_back(each.name);
      fail("{} has no parameter {}.{}", command_.name, quote(name), suggestion(name, known));
    }
    if (given.size() > 1 && !parameter->repeats && !parameter->takes_several_words())
      fail("{} takes one value, not {}.", mention(name), given.size());
    for (const Argument& argument : given) {
      const bool is_lone_or_text = given.size() == 1 || !std::holds_alternative<DiceSet>(argument);
      if (!has_type_for(*parameter, argument) || !is_lone_or_text)
        fail("{} cannot take these {}.", mention(name),
             std::holds_alternative<RollLog>(argument) ? "rolls" : "dice");
    }
  }
  for (const Declaration& parameter : command_.parameters) {
    if (parameter.required && !has(parameter))
      fail("{} needs {}.", command_.name, mention(parameter.name));
  }
}

void Invocation::read_limits() {
  Limits& limits = front_end_.control.limits;
  if (has(common::max_memory)) limits.memory = get(common::max_memory).count;
  for (auto [parameter, limit] : {std::pair{common::max_work, &limits.work},
                                  {common::max_rolls, &limits.rolls},
                                  {common::max_rows, &limits.rows}}) {
    if (!has(parameter)) continue;
    *limit = get(parameter);
    if (*limit <= 0) fail("{} must be above 0.", mention(parameter.name));
  }
  if (has(common::max_length)) limits.length = to_size(get(common::max_length));
  if (has(common::max_nesting)) limits.nesting = to_size(get(common::max_nesting));
  if (has(common::max_turns)) limits.turns = as_double(get(common::max_turns));
  if (const auto threads = get(common::threads)) {
    constexpr std::uint64_t most_threads = 1024;
    if (*threads > most_threads) fail("{} must be at most {}.", mention("threads"), most_threads);
    front_end_.control.threads = static_cast<unsigned>(*threads);
  }
}

void Invocation::read_arithmetic() {
  Arithmetic& arithmetic = front_end_.control.arithmetic;
  if (has(common::arithmetic)) arithmetic = get(common::arithmetic);
  if (!has(common::exact)) return;
  if (has(common::arithmetic) && arithmetic == Arithmetic::floating)
    fail("{} gives no fractions, and {} asks for them. Give one of the two.",
         mention(common::arithmetic.name, "float"), mention(common::exact.name));
  arithmetic = Arithmetic::exact;
}

Report Invocation::run() {
  Report report = command_.run(*this);
  report.inputs.insert(report.inputs.end(), inputs_.begin(), inputs_.end());
  amend(report, [&](Presentation& presentation) {
    append(presentation.understood, understood_);
    if (has(common::explain) && presentation.understood.empty())
      presentation.understood = {"No table was read from a file, so there is nothing to explain."};
    presentation.notes.insert(presentation.notes.begin(), notes_.begin(), notes_.end());
  });
  respell(report, front_end_.spelling);
  return report;
}

void Invocation::exclude(const Declaration& one, const Declaration& other) const {
  if (has(one) && has(other))
    fail("{} and {} do not go together. Give one of them.", mention(one.name), mention(other.name));
}

std::uint64_t Invocation::seed() {
  if (has(common::seed)) return unnoted_seed();
  const std::uint64_t drawn = unnoted_seed();
  note(fmt::format("drew the seed {}. {} repeats this run.", drawn,
                   mention("seed", std::to_string(drawn))));
  return drawn;
}

std::uint64_t Invocation::unnoted_seed() {
  if (const auto given = get(common::seed)) return *given;
  const std::uint64_t drawn = cluster().gather({front_end_.draw_seed()})[0][0];
  arguments_["seed"] = {std::to_string(drawn)};
  return drawn;
}

OutputOptions Invocation::output_options() {
  return {.numbers = get(common::exact) ? Numbers::fractions : Numbers::decimals,
          .bom = get(common::bom),
          .decimal_comma = get(common::decimal_comma),
          .quote_big_integers = get(common::quote_big_integers),
          .force = get(common::force)};
}

std::vector<Argument> Invocation::arguments_for(const Declaration& parameter) const {
  if (command_.find_parameter(parameter.name) == nullptr)
    throw std::logic_error(fmt::format("{} does not declare {}", command_.name, parameter.name));
  if (const auto given = arguments_.find(parameter.name); given != arguments_.end())
    return given->second;
  if (parameter.default_text.empty()) return {};
  return {std::string(parameter.default_text)};
}

std::string Invocation::text_for(const Declaration& parameter) const {
  return std::get<std::string>(arguments_for(parameter).at(0));
}

bool Invocation::read(const Declaration& parameter, As<bool> /*type*/) const {
  return !arguments_for(parameter).empty();
}

Value Invocation::read(const Declaration& parameter, As<Value> /*type*/) const {
  return typed_value(parameter.name, text_for(parameter));
}

std::uint64_t Invocation::read(const Declaration& parameter, As<std::uint64_t> /*type*/) const {
  return typed_count(parameter.name, text_for(parameter), parameter.least);
}

Values Invocation::read(const Declaration& parameter, As<Values> /*type*/) const {
  return {typed_values(parameter.name, text_for(parameter))};
}

double Invocation::read(const Declaration& parameter, As<double> /*type*/) const {
  return to_double(typed_number(parameter.name, text_for(parameter)));
}

Rational Invocation::read(const Declaration& parameter, As<Rational> /*type*/) const {
  return typed_number(parameter.name, text_for(parameter));
}

Bytes Invocation::read(const Declaration& parameter, As<Bytes> /*type*/) const {
  return {typed_bytes(parameter.name, text_for(parameter))};
}

std::string Invocation::read(const Declaration& parameter, As<std::string> /*type*/) const {
  return text_for(parameter);
}

std::vector<std::string> Invocation::read(const Declaration& parameter,
                                          As<std::vector<std::string>> /*type*/) const {
  std::vector<std::string> texts;
  for (const Argument& argument : arguments_for(parameter))
    texts.push_back(std::get<std::string>(argument));
  return texts;
}

std::size_t Invocation::place_of_choice(const Declaration& parameter) const {
  const std::vector<std::string> choices = parameter.choices();
  const std::string text = text_for(parameter);
  const std::size_t place = place_among(choices, text);
  if (place == choices.size())
    fail("{} is {}, not {}.", mention(parameter.name), listing(choices, "or"), quote(text));
  return place;
}

}  // namespace kybos::reports
