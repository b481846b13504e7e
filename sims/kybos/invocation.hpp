#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cluster.hpp"
#include "kybos/reports.hpp"

namespace kybos::cli {

// What was typed for each option.
using Typed = std::map<std::string, std::vector<std::string>>;

// One run of a command: its arguments as the library's types, and what it has to tell besides its
// report.
class Invocation {
 public:
  Invocation(Typed typed, Cluster& cluster);

  [[nodiscard]] bool has(const std::string& option) const { return typed_.contains(option); }
  [[nodiscard]] std::vector<std::string> texts(const std::string& option) const;
  [[nodiscard]] std::optional<std::string> text(const std::string& option) const;
  // Whole numbers may be written 1e9, 1_000 or 1,000.
  [[nodiscard]] std::optional<std::uint64_t> count(const std::string& option,
                                                   std::uint64_t least = 1) const;
  [[nodiscard]] std::optional<Value> value(const std::string& option) const;
  // "1,2" or "1..4".
  [[nodiscard]] std::vector<Value> values(const std::string& option) const;
  // "0.05" or "5%".
  [[nodiscard]] std::optional<double> number(const std::string& option) const;
  // The place of the option's value among the choices.
  [[nodiscard]] std::optional<std::size_t> choice(const std::string& option,
                                                  const std::vector<std::string>& choices) const;
  // Fails if both were given.
  void exclude(const std::string& one, const std::string& other) const;

  [[nodiscard]] std::optional<Expression> expression(const std::string& option) const;
  // EXPR, once for each combination of the values in --set.
  [[nodiscard]] std::vector<Expression> sweep() const;
  std::optional<DiceSet> set(const std::string& option = "SET");
  [[nodiscard]] Match match() const;
  [[nodiscard]] Rule rule() const;
  [[nodiscard]] Engine engine() const;
  [[nodiscard]] reports::SimulateOptions simulate_options() const;
  // The file of --save, or nothing.
  [[nodiscard]] std::string save_file() const;
  // Says that --resume found nothing to continue from.
  void note_fresh_start(const std::string& file);
  // Every file that is read passes through here, so that --out never replaces it.
  std::string reads(const std::string& file);
  std::uint64_t seed();
  reports::Checking checking(std::uint64_t default_trials = 0);

  // Keeps the sentences that say how a file was read.
  template <typename Content>
  Content take(Reading<Content> reading) {
    understood.insert(understood.end(), reading.understood.begin(), reading.understood.end());
    return std::move(reading.content);
  }

  Cluster& cluster;
  std::stop_source stop;
  Control control;
  std::vector<std::string> understood;
  std::vector<std::string> notes;
  std::vector<std::filesystem::path> inputs;
  bool writes_result;  // Whether this process writes the result

 private:
  [[nodiscard]] ParseOptions parse_options() const;

  Typed typed_;
};

}  // namespace kybos::cli
