#include "invocation.hpp"

#include <algorithm>
#include <filesystem>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "kybos/catalog.hpp"
#include "table/cells.hpp"

namespace kybos::cli {
namespace {

constexpr std::size_t most_swept = 10'000;

Integer whole_number(const std::string& option, const std::string& text) {
  const auto number =
      text.find('.') == std::string::npos ? table::cell_number(text, true) : try_number(text);
  if (!number || number->get_den() != 1)
    fail("{} needs a whole number, not {}.", option, quote(text));
  return number->get_num();
}

Value whole_value_of(const std::string& option, const std::string& text) {
  const Integer number = whole_number(option, text);
  if (!number.fits_slong_p()) fail("{}: {} does not fit a 64-bit integer.", option, quote(text));
  return number.get_si();
}

std::vector<Value> value_list(const std::string& option, const std::string& text) {
  std::vector<Value> list;
  for (const std::string& entry : split(text, ", ")) {
    const auto dots = entry.find("..");
    const Value first = whole_value_of(option, entry.substr(0, dots));
    const Value last =
        dots == std::string::npos ? first : whole_value_of(option, entry.substr(dots + 2));
    if (last < first)
      fail("{}: {} runs downwards. Write a range like 1..10.", option, quote(entry));
    if (gap(first, last) >= most_swept - list.size())
      refuse("{} takes up to {} values. No option raises this.", option, grouped(most_swept));
    for (std::uint64_t i = 0; i <= gap(first, last); ++i) list.push_back(advance(first, i));
  }
  if (list.empty()) fail("{} needs at least one number.", option);
  return list;
}

// "2e9", "500M" or "4GB".
std::optional<double> bytes_from(std::optional<std::string> text) {
  if (!text) return {};
  std::string digits = lower(*text);
  for (const char suffix : {'b', 'i'}) {
    if (digits.ends_with(suffix)) digits.pop_back();
  }
  const auto unit =
      digits.empty() ? std::string_view::npos : std::string_view("kmgt").find(digits.back());
  if (unit != std::string_view::npos)
    digits.replace(digits.size() - 1, 1, "e" + std::to_string(3 * unit + 3));
  const auto bytes = try_number(digits);
  if (!bytes || *bytes <= 0)
    fail("--max-memory needs a size such as 8G or 500M, not {}.", quote(*text));
  return to_double(*bytes);
}

DiceSet set_of_expressions(const std::vector<std::string>& texts, const ParseOptions& options,
                           const Limits& limits) {
  std::vector<Die> dice;
  std::map<std::string, int> seen;
  for (const std::string& text : texts) {
    const Expression roll = parse(text, options, limits);
    const int copy = ++seen[roll.text()];
    dice.emplace_back(copy == 1 ? roll.text() : fmt::format("{} ({})", roll.text(), copy), roll);
  }
  return {"dice", std::move(dice)};
}

}  // namespace

Invocation::Invocation(Typed typed, Cluster& cluster)
    : cluster(cluster), writes_result(cluster.rank() == 0), typed_(std::move(typed)) {
  Limits& limits = control.limits;
  limits.memory = bytes_from(text("--max-memory")).value_or(limits.memory);
  for (auto [option, limit] : {std::pair{"--max-work", &limits.work},
                               {"--max-rolls", &limits.rolls},
                               {"--max-rows", &limits.rows}}) {
    *limit = number(option).value_or(*limit);
    if (*limit <= 0) fail("{} must be above 0.", option);
  }
  limits.length = count("--max-length").value_or(limits.length);
  limits.nesting = count("--max-nesting").value_or(limits.nesting);
  constexpr std::uint64_t most_threads = 1024;
  const std::uint64_t threads = count("--threads", 0).value_or(0);
  if (threads > most_threads) fail("--threads must be at most {}.", most_threads);
  control.threads = static_cast<unsigned>(threads);
  control.stop = stop.get_token();
}

std::vector<std::string> Invocation::texts(const std::string& option) const {
  return has(option) ? typed_.at(option) : std::vector<std::string>{};
}

std::optional<std::string> Invocation::text(const std::string& option) const {
  return has(option) ? std::optional(typed_.at(option).back()) : std::nullopt;
}

std::optional<std::uint64_t> Invocation::count(const std::string& option,
                                               std::uint64_t least) const {
  const auto typed = text(option);
  if (!typed) return {};
  const Integer number = whole_number(option, *typed);
  if (number < least) fail("{} must be at least {}, not {}.", option, least, quote(*typed));
  if (!number.fits_ulong_p()) fail("{}: {} does not fit a 64-bit integer.", option, quote(*typed));
  return number.get_ui();
}

std::optional<Value> Invocation::value(const std::string& option) const {
  const auto typed = text(option);
  return typed ? std::optional(whole_value_of(option, *typed)) : std::nullopt;
}

std::vector<Value> Invocation::values(const std::string& option) const {
  const auto typed = text(option);
  return typed ? value_list(option, *typed) : std::vector<Value>{};
}

std::optional<double> Invocation::number(const std::string& option) const {
  const auto typed = text(option);
  if (!typed) return {};
  const auto exact = with_percent(*typed, try_number);
  if (!exact) fail("{} needs a number, such as 0.05 or 1e9, not {}.", option, quote(*typed));
  return to_double(*exact);
}

std::optional<std::size_t> Invocation::choice(const std::string& option,
                                              const std::vector<std::string>& choices) const {
  const auto typed = text(option);
  if (!typed) return {};
  const auto found = std::ranges::find(choices, lower(*typed));
  if (found == choices.end())
    fail("{} is {}, not {}.", option, listing(choices, "or"), quote(*typed));
  return found - choices.begin();
}

void Invocation::exclude(const std::string& one, const std::string& other) const {
  if (has(one) && has(other)) fail("{} and {} do not go together. Give one of them.", one, other);
}

ParseOptions Invocation::parse_options() const {
  return {.depth = static_cast<int>(std::min<std::uint64_t>(
              count("--depth", 0).value_or(ParseOptions{}.depth), 1U << 30U))};
}

std::optional<Expression> Invocation::expression(const std::string& option) const {
  const auto typed = text(option);
  return typed ? std::optional(parse(*typed, parse_options(), control.limits)) : std::nullopt;
}

std::vector<Expression> Invocation::sweep() const {
  std::vector<ParseOptions> settings{parse_options()};
  for (const std::string& entry : texts("--set")) {
    const auto mark = entry.find('=');
    if (mark == std::string::npos)
      fail("--set needs a name and its values, as in n=1..10, not {}.", quote(entry));
    const std::string name(trim(entry.substr(0, mark)));
    if (std::ranges::any_of(settings[0].values,
                            [&](const auto& given) { return lower(given.first) == lower(name); }))
      fail("--set gives {} twice.", quote(name));
    const std::vector<Value> list = value_list("--set", entry.substr(mark + 1));
    if (settings.size() * list.size() > most_swept)
      refuse("--set takes up to {} combinations. No option raises this.", grouped(most_swept));
    std::vector<ParseOptions> wider;
    for (const ParseOptions& setting : settings) {
      for (const Value each : list) wider.emplace_back(setting).values[name] = each;
    }
    settings = std::move(wider);
  }
  std::vector<Expression> rolls;
  for (const std::string& typed : texts("EXPR")) {
    if (as_double(typed.size()) * as_double(settings.size()) * 400 > control.limits.memory)
      refuse("the expressions are too many to hold. Raise the limit with --max-memory.");
    for (const ParseOptions& setting : settings)
      rolls.push_back(parse(typed, setting, control.limits));
  }
  return rolls;
}

std::optional<DiceSet> Invocation::set(const std::string& option) {
  const std::vector<std::string> words = texts(option);
  if (words.empty()) return {};
  if (words.size() > 1) return set_of_expressions(words, parse_options(), control.limits);
  const std::string& word = words[0];
  std::error_code ignored;
  if (find_catalog_file(word) != nullptr) {
    if (std::filesystem::is_regular_file(word, ignored))
      notes.push_back(
          fmt::format("{0} is the catalogue's set. For the file of that name, write ./{0}.", word));
    return catalog(word);
  }
  if (word == "-" || std::filesystem::exists(word, ignored)) {
    const auto layout = choice("--layout", {"rows", "columns"});
    return take(read_set(
        reads(word),
        {layout ? std::optional(static_cast<SetLayout>(*layout)) : std::nullopt, parse_options()},
        control.limits));
  }
  try {
    return set_of_expressions(words, parse_options(), control.limits);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;

    fail("{} is neither a file nor a set in the catalogue.{}", quote(word), catalog_advice(word));
  }
}

Match Invocation::match() const {
  return {value("--dice").value_or(1), value("--rounds").value_or(1)};
}

Rule Invocation::rule() const {
  return static_cast<Rule>(choice("--rule", {"margin", "majority"}).value_or(0));
}

Engine Invocation::engine() const {
  return static_cast<Engine>(choice("--engine", {"vector", "boost"}).value_or(0));
}

reports::SimulateOptions Invocation::simulate_options() const {
  return {expression("--against"), number("--alpha").value_or(reports::SimulateOptions{}.alpha)};
}

std::string Invocation::save_file() const {
  const auto file = text("--save");
  if (!file && has("--resume"))
    fail("--resume needs the file to continue from, given with --save.");
  if (file == "" || file == "-") fail("--save needs the name of a file.");
  return file.value_or("");
}

void Invocation::note_fresh_start(const std::string& file) {
  notes.push_back(fmt::format("there was no {} to resume, so this run started afresh.", file));
}

std::string Invocation::reads(const std::string& file) {
  inputs.emplace_back(file == "-" ? "/dev/stdin" : file);
  if (file == "-" && cluster.size() > 1) cluster.share_input();
  return file;
}

std::uint64_t Invocation::seed() {
  if (const auto given = count("--seed", 0)) return *given;
  const std::uint64_t drawn = cluster.gather({random_seed()})[0][0];
  typed_["--seed"] = {std::to_string(drawn)};
  notes.push_back(fmt::format("drew the seed {0}. --seed {0} repeats this run.", drawn));
  return drawn;
}

reports::Checking Invocation::checking(std::uint64_t default_trials) {
  const std::uint64_t trials = count("--trials").value_or(default_trials);
  if (trials == 0 && has("--check")) fail("--check needs --trials, or there is no test to check.");
  return {trials, trials > 0 ? seed() : count("--seed", 0).value_or(0),
          number("--alpha").value_or(reports::Checking{}.alpha), engine()};
}

}  // namespace kybos::cli
