// Writes and reads the format kybos-tally, which docs/saved.md describes. Blocks are rolled in
// order, so the number of trials in a tally says where its run goes on.

#include "runs/saved_tally.hpp"

#include <map>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/saved_file.hpp"
#include "base/text.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "values/coding.hpp"

namespace kybos {
namespace {

constexpr std::string_view tally_format = "kybos-tally";
constexpr int tally_version = 4;

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string::npos;
       text.remove_prefix(end + 1))
    lines += printable(text.substr(0, end)) + text[end];
  return lines + printable(text);
}

// Version 3 holds whole numbers, labels and tuples of whole numbers, under best play.
int version_for(const Expression& roll) {
  const bool is_plain =
      roll.kind() == ResultKind::label || program_of(roll)->type.has_whole_parts();
  return is_plain && play_of(roll) == Play::best ? 3 : tally_version;
}

// A decimal is text within an object. As a number it would be read as a double.
nlohmann::json stored_scalar(const Scalar& scalar) {
  const auto* number = std::get_if<Rational>(&scalar);
  if (number == nullptr) return std::get<std::string>(scalar);
  if (const std::optional<Value> whole = whole_value(*number)) return *whole;
  return {{"decimal", decimal_text(*number)}};
}

Scalar loaded_scalar(const nlohmann::json& stored) {
  if (stored.is_string()) return stored.get<std::string>();
  if (stored.is_object()) return parse_number(stored.at("decimal").get<std::string>());
  return Rational(to_integer(stored.get<Value>()));
}

// An outcome is stored as what it is, so that a file does not depend on the codes.
nlohmann::json stored_outcome(const Expression& roll, Value code) {
  if (roll.kind() == ResultKind::number) return code;
  auto parts = nlohmann::json::array();
  for (const Scalar& part : roll.outcome(code)) parts.push_back(stored_scalar(part));
  return parts.size() == 1 ? parts[0] : parts;
}

std::optional<Value> loaded_outcome(const program::ResultType& type, const nlohmann::json& stored) {
  if (!stored.is_array()) return type.code_of(std::vector{loaded_scalar(stored)});
  std::vector<Scalar> parts;
  for (const nlohmann::json& part : stored) parts.push_back(loaded_scalar(part));
  return type.code_of(parts);
}

nlohmann::json stored_counts(const Expression& roll, const Tally& tally) {
  auto counts = nlohmann::json::array();
  for (const auto& [code, count] : tally.counts())
    counts.push_back(nlohmann::json::array({stored_outcome(roll, code), count}));
  return counts;
}

nlohmann::json stored_roll(const Expression& roll, const Tally& tally) {
  const ParseOptions& options = roll.options();
  nlohmann::json stored{{"expression", printable_lines(roll.text())},
                        {"file", printable(options.file)},
                        {"show", ExpressionAccess::place_of_result(roll) + 1},
                        {"depth", options.depth ? nlohmann::json(*options.depth) : nullptr},
                        {"tail", options.tail},
                        {"values", options.values},
                        {"counts", stored_counts(roll, tally)},
                        {"discarded", tally.discarded()}};
  if (play_of(roll) != Play::best) stored["play"] = name_of(play_of(roll));
  return stored;
}

Play loaded_play(const std::string& word, const std::string& name) {
  for (const Play play : {Play::best, Play::rule, Play::random, Play::worst}) {
    if (word == name_of(play)) return play;
  }
  fail("{} is damaged: {} is not a play.", name, quote(word));
}

Simulation loaded_roll(const nlohmann::json& stored, const Sampling& sampling,
                       const std::string& name, const Limits& limits) {
  const nlohmann::json& depth = stored.at("depth");
  const ParseOptions options{
      .depth = depth.is_null() ? std::nullopt : std::optional(depth.get<int>()),
      .values = stored.at("values").get<std::map<std::string, Value>>(),
      .tail = stored.value("tail", ParseOptions{}.tail),
      .file = stored.value("file", ""),
      .is_saved = true,
      .play = loaded_play(stored.value("play", "best"), name)};
  const std::vector<Expression> results =
      parse(stored.at("expression").get<std::string>(), options, limits).results();
  const std::size_t show = stored.value("show", std::size_t{1}) - 1;
  if (show >= results.size()) fail("{} is damaged: its program has no such show.", name);
  const program::ResultType& type = program_of(results[show])->type;
  std::map<Value, std::uint64_t> counts;
  for (const auto& entry : stored.at("counts")) {
    const std::optional<Value> outcome = loaded_outcome(type, entry.at(0));
    if (!outcome) fail("{} is damaged: it counts an outcome that its program does not have.", name);
    counts.emplace(*outcome, entry.at(1).get<std::uint64_t>());
  }
  const Tally tally(counts, stored.value("discarded", std::uint64_t{0}));
  return {results[show], sampling, Coding::typed(tally, type_of(program_of(results[show])))};
}

bool depends_on_depth(const syntax::Node& node) {
  const auto has_depth = [](const syntax::Modifier& each) { return each.explodes() && !each.once; };
  return (node.pool && std::ranges::any_of(node.pool->modifiers, has_depth)) ||
         std::ranges::any_of(children(node),
                             [](const auto& child) { return depends_on_depth(*child); });
}

std::string depth_text(const Expression& roll) {
  const std::optional<int> depth = roll.options().depth;
  return depth ? mention("depth", std::to_string(*depth)) : "no " + mention("depth");
}

}  // namespace

sample::Blocks remaining_blocks(const Simulation& simulation) {
  const sample::Blocks all = sample::blocks_of(simulation.sampling);
  const std::uint64_t done = simulation.tally.attempts();
  return {all.first + done / sample::block_trials + (done % sample::block_trials > 0 ? 1 : 0),
          all.end};
}

bool is_finished(const Simulation& simulation) {
  const sample::Blocks rest = remaining_blocks(simulation);
  return rest.first == rest.end;
}

void save_simulations(const std::filesystem::path& file,
                      const std::vector<Simulation>& simulations) {
  const Sampling& sampling = simulations.front().sampling;
  auto rolls = nlohmann::json::array();
  std::set<std::uint32_t> streams;
  int version = 0;
  for (const Simulation& each : simulations) {
    version = std::max(version, version_for(each.roll));
    rolls.push_back(stored_roll(each.roll, each.tally));
    streams.insert(each.streams.begin(), each.streams.end());
  }
  save_json(file, tally_format, version,
            {{"streams", streams},
             {"engine", sampling.engine == Engine::vector ? "vector" : "boost"},
             {"seed", sampling.seed},
             {"trials", sampling.trials},
             {"shard", sampling.shard.index},
             {"shards", sampling.shard.count},
             {"rolls", std::move(rolls)}});
}

std::vector<Expression> with_depth(std::vector<Expression> rolls, std::optional<int> depth,
                                   const Limits& limits) {
  for (Expression& roll : rolls) {
    if (!depth || roll.options().depth || !depends_on_depth(*program_of(roll)->written)) continue;
    ParseOptions options = roll.options();
    options.depth = depth;
    roll =
        parse(roll.text(), options, limits).results().at(ExpressionAccess::place_of_result(roll));
  }
  return rolls;
}

Play play_of(const std::vector<Simulation>& simulations) {
  for (const Simulation& each : simulations) {
    if (const Play play = play_of(each.roll); play != Play::best) return play;
  }
  return Play::best;
}

std::optional<int> depth_of(const std::vector<Simulation>& simulations) {
  for (const Simulation& each : simulations) {
    if (depends_on_depth(*program_of(each.roll)->written)) return each.roll.options().depth;
  }
  return {};
}

std::string difference(const std::vector<Simulation>& a, const std::vector<Simulation>& b) {
  const Sampling& x = a.front().sampling;
  const Sampling& y = b.front().sampling;
  if (a.size() != b.size())
    return fmt::format("it has {}, not {}", counted(a.size(), "expression"), b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i].roll.notation() != b[i].roll.notation())
      return fmt::format("it rolls {}, not {}", quote(a[i].roll.notation()),
                         quote(b[i].roll.notation()));
    if (a[i].roll.options().depth != b[i].roll.options().depth &&
        depends_on_depth(*program_of(a[i].roll)->written))
      return fmt::format("it was rolled with {}, and the other with {}", depth_text(a[i].roll),
                         depth_text(b[i].roll));
    if (play_of(a[i].roll) != play_of(b[i].roll))
      return fmt::format("it was played with {}, not {}",
                         mention("play", name_of(play_of(a[i].roll))),
                         mention("play", name_of(play_of(b[i].roll))));
  }
  if (x.seed != y.seed) return fmt::format("its seed is {}, not {}", x.seed, y.seed);
  if (x.trials != y.trials) return fmt::format("it has {} trials, not {}", x.trials, y.trials);
  if (x.shard.count != y.shard.count)
    return fmt::format("it is one of {} shards, not {}", x.shard.count, y.shard.count);
  return x.engine != y.engine ? "it uses the other engine" : "";
}

std::vector<Simulation> load_simulations(const std::filesystem::path& file, const Limits& limits) {
  return load_simulations(InputFile(file), limits);
}

std::vector<Simulation> load_simulations(const InputFile& file, const Limits& limits) {
  std::vector<Simulation> simulations;
  const std::string name = file.name();
  const Control control{limits};
  // A count of a dozen bytes takes 110 as JSON in memory, and 170 more in the tally.
  Budget(control).reserve(22 * file.size());
  load_json(file, tally_format, tally_version, [&](const nlohmann::json& saved) {
    const nlohmann::json& versions = saved.at("streams");  // Before version 3, one number
    const auto streams = versions.is_array() ? versions.get<std::set<std::uint32_t>>()
                                             : std::set{versions.get<std::uint32_t>()};
    if (!streams.empty() && *streams.rbegin() > sample::stream_version)
      fail("{} was rolled with random streams that this kybos does not have. Use a newer kybos.",
           name);
    const auto number = [&](const char* key) { return saved.at(key).get<std::uint64_t>(); };
    const Sampling sampling{number("trials"),
                            number("seed"),
                            saved.at("engine") == "boost" ? Engine::boost : Engine::vector,
                            {number("shard"), number("shards")}};
    for (const auto& roll : saved.at("rolls")) {
      simulations.push_back(loaded_roll(roll, sampling, name, limits));
      simulations.back().streams = streams;
      const sample::Blocks rest = remaining_blocks(simulations.back());
      if (rest.first > rest.end ||
          simulations.back().tally.attempts() !=
              sample::trials_in({sample::blocks_of(sampling).first, rest.first}, sampling.trials)) {
        fail("{} is damaged: its counts do not add up to its trials.", name);
      }
    }
  });
  if (simulations.empty()) fail("{} holds no simulation.", name);
  return simulations;
}

}  // namespace kybos
