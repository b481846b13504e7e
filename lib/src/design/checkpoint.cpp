#include "design/checkpoint.hpp"

#include "base/fail.hpp"
#include "base/saved_file.hpp"
#include "base/text.hpp"

namespace kybos::design {
namespace {

constexpr std::string_view search_format = "kybos-search";
constexpr int search_version = 1;

}  // namespace

void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  auto coolings = nlohmann::json::array();
  for (const auto& [number, cooling] : checkpoint.unfinished) {
    // In millionths, so that the checksum does not depend on how a double is printed.
    coolings.push_back({{"number", number},
                        {"millionths", std::llround(cooling.fraction * 1e6)},
                        {"segment", cooling.segment}});
  }
  save_json(path, search_format, search_version,
            {{"problem", checkpoint.problem},
             {"seed", checkpoint.seed},
             {"started", checkpoint.started},
             {"unfinished", coolings},
             {"best", checkpoint.best},
             {"best_energy", checkpoint.best_energy}});
}

Checkpoint load_checkpoint(const std::filesystem::path& path, const std::string& problem,
                           std::size_t dice, std::size_t copies) {
  const auto segment_of = [&](const nlohmann::json& saved) {
    Word segment = saved.get<Word>();
    std::vector<std::size_t> counts(dice + 1);
    for (const Letter letter : segment) ++counts[std::min<std::size_t>(letter, dice)];
    if (segment.size() != dice * copies ||
        std::any_of(counts.begin(), counts.end() - 1,
                    [&](std::size_t count) { return count != copies; })) {
      fail("{} is damaged: it holds dice with the wrong number of faces.",
           printable(path.string()));
    }
    return segment;
  };
  Checkpoint checkpoint;
  load_json(InputFile(path), search_format, search_version, [&](const nlohmann::json& saved) {
    saved.at("problem").get_to(checkpoint.problem);
    if (checkpoint.problem != problem) {
      fail("{} is from another search ({}), not this one ({}).", printable(path.string()),
           shortened(checkpoint.problem, 100), problem);
    }
    saved.at("seed").get_to(checkpoint.seed);
    saved.at("started").get_to(checkpoint.started);
    saved.at("best_energy").get_to(checkpoint.best_energy);
    checkpoint.best = segment_of(saved.at("best"));
    for (const auto& cooling : saved.at("unfinished")) {
      checkpoint.unfinished[cooling.at("number").get<std::uint64_t>()] = {
          segment_of(cooling.at("segment")),
          std::clamp(cooling.at("millionths").get<double>() / 1e6, 0.0, 1.0)};
    }
  });
  return checkpoint;
}

bool is_same_success(const std::filesystem::path& path, const Checkpoint& start, bool force) {
  const std::string name = printable(path.string());
  load_json(InputFile(path), search_format, search_version, [&](const nlohmann::json& saved) {
    if (force) return;
    if (saved.at("best_energy") != 0)
      fail("{} holds an unfinished search. Continue it with {}, or replace it with {}.", name,
           mention("resume"), mention("force"));
    if (saved.at("problem") == start.problem && saved.at("seed") == start.seed) return;
    throw_error(
        Error::Kind::io,
        fmt::format(
            "{} holds another search ({}, seed {}). Choose another file, or replace it with {}.",
            name, shortened(saved.at("problem").get<std::string>(), 100),
            saved.at("seed").get<std::uint64_t>(), mention("force")));
  });
  return !force;
}

}  // namespace kybos::design
