// Writes and reads the format kybos-tally, which docs/saved.md describes. Blocks are rolled in
// order, so the number of trials in a tally says where its run goes on.

#include "runs/saved_tally.hpp"

#include <map>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/saved_file.hpp"
#include "base/text.hpp"
#include "notation/program.hpp"

namespace kybos {
namespace {

constexpr std::string_view tally_format = "kybos-tally";
constexpr int tally_version = 2;

// Version 1 has no line ends in its texts, and so no comments, and has only plain rolls. It is
// still written where it will do, so that older programs can read those.
bool needs_version_2(const Expression& roll) {
  return !tree_of_any_kind(roll)->is_plain || roll.text().find('#') != std::string::npos ||
         !roll.options().file.empty();
}

std::string printable_lines(std::string_view text) {
  std::string lines;
  for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string::npos;
       text.remove_prefix(end + 1))
    lines += printable(text.substr(0, end)) + text[end];
  return lines + printable(text);
}

// A label or a tuple is stored as it is written, so that a file does not depend on their codes.
nlohmann::json stored_counts(const Expression& roll, const Tally& tally) {
  auto counts = nlohmann::json::array();
  for (const auto& [outcome, count] : tally.counts()) {
    nlohmann::json written = outcome;
    if (roll.kind() == ResultKind::label) written = roll.outcome_text(outcome);
    if (roll.kind() == ResultKind::tuple) written = roll.outcome_parts(outcome);
    counts.push_back(nlohmann::json::array({std::move(written), count}));
  }
  return counts;
}

nlohmann::json stored_roll(const Expression& roll, const Tally& tally, int version) {
  nlohmann::json stored{{"expression", printable(roll.text())},
                        {"depth", roll.options().depth},
                        {"values", roll.options().values},
                        {"counts", stored_counts(roll, tally)}};
  if (version == 1) return stored;
  stored.update({{"expression", printable_lines(roll.text())},
                 {"file", printable(roll.options().file)},
                 {"show", ExpressionAccess::place_of_result(roll) + 1},
                 {"tail", roll.options().tail},
                 {"discarded", tally.discarded()}});
  return stored;
}

Simulation loaded_roll(const nlohmann::json& stored, const Sampling& sampling,
                       const std::string& name, const Limits& limits) {
  const ParseOptions options{stored.at("depth").get<int>(),
                             stored.at("values").get<std::map<std::string, Value>>(),
                             stored.value("tail", ParseOptions{}.tail), stored.value("file", "")};
  const std::vector<Expression> results =
      parse(stored.at("expression").get<std::string>(), options, limits).results();
  const std::size_t show = stored.value("show", std::size_t{1}) - 1;
  if (show >= results.size()) fail("{} is damaged: its program has no such show.", name);
  const syntax::ResultType& type = result_type(*tree_of_any_kind(results[show]));
  std::map<Value, std::uint64_t> counts;
  for (const auto& entry : stored.at("counts")) {
    const nlohmann::json& written = entry.at(0);
    const auto outcome = type.kind() == ResultKind::label ? type.code_of(written.get<std::string>())
                         : type.kind() == ResultKind::tuple
                             ? type.code_of(written.get<std::vector<Value>>())
                             : written.get<Value>();
    if (!outcome) fail("{} is damaged: it counts an outcome that its program does not have.", name);
    counts.emplace(*outcome, entry.at(1).get<std::uint64_t>());
  }
  return {
      results[show], sampling, {std::move(counts), stored.value("discarded", std::uint64_t{0})}};
}

bool can_explode(const syntax::Node& node) {
  return (node.pool && std::ranges::any_of(node.pool->modifiers, &syntax::Modifier::explodes)) ||
         std::ranges::any_of(children(node), [](const auto& child) { return can_explode(*child); });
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
  const int version = std::ranges::any_of(simulations, needs_version_2, &Simulation::roll) ? 2 : 1;
  auto rolls = nlohmann::json::array();
  for (const auto& [roll, unused, tally] : simulations)
    rolls.push_back(stored_roll(roll, tally, version));
  save_json(file, tally_format, version,
            {{"streams", sample::stream_version},
             {"engine", sampling.engine == Engine::vector ? "vector" : "boost"},
             {"seed", sampling.seed},
             {"trials", sampling.trials},
             {"shard", sampling.shard.index},
             {"shards", sampling.shard.count},
             {"rolls", std::move(rolls)}});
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
        can_explode(*tree_of_any_kind(a[i].roll)))
      return fmt::format("its depth is {}, not {}", a[i].roll.options().depth,
                         b[i].roll.options().depth);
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
  // A count of a dozen bytes takes 110 as JSON in memory, and 64 more in the tally.
  Budget(control).reserve(12 * file.size());
  load_json(file, tally_format, tally_version, [&](const nlohmann::json& saved) {
    if (saved.at("streams") != sample::stream_version)
      fail("{} was rolled with random streams that this kybos does not have. Use a newer kybos.",
           name);
    const auto number = [&](const char* key) { return saved.at(key).get<std::uint64_t>(); };
    const Sampling sampling{number("trials"),
                            number("seed"),
                            saved.at("engine") == "boost" ? Engine::boost : Engine::vector,
                            {number("shard"), number("shards")}};
    for (const auto& roll : saved.at("rolls")) {
      simulations.push_back(loaded_roll(roll, sampling, name, limits));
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
