#pragma once

#include <chrono>
#include <exception>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sample/sharing.hpp"

// How the workers of a page share a command's simulations. They have no memory in common and cannot
// wait for each other in mid-call, so they go in rounds:
//
//   1. The leader runs the command, and gives up at a simulation that is worth sharing.
//   2. Each worker runs it too, rolling only its own share of each simulation.
//   3. The leader runs it again, and is handed the sums instead of rolling.
//
// A simulation that depends on an earlier one's counts takes another round.
namespace kybos::web {

// What one run of a command has rolled, or has been handed.
class Ledger {
 public:
  // Takes in what another ledger has written.
  void read(const std::string& text);
  // All that was added here, for the others.
  [[nodiscard]] std::string written() const;

  // The name of the run's next simulation, which is the same in every worker.
  std::string next_name(const Sampling& sampling, sample::Blocks blocks);
  // Nothing unless all its blocks were read.
  [[nodiscard]] std::optional<Tally> whole(const std::string& name, sample::Blocks blocks) const;
  void add(const std::string& name, sample::Blocks blocks, const Tally& tally);

 private:
  struct Entry {
    std::string name;
    sample::Blocks blocks;
    Tally tally;
  };
  std::map<std::pair<std::string, std::uint64_t>, Entry> read_;  // By name and first block
  std::vector<Entry> added_;
  std::size_t simulations_ = 0;
};

// Ends the leader's run, so that a round can start.
struct NeedsHelp : std::exception {};

class Leader : public sample::Sharing {
 public:
  using Seconds = std::chrono::duration<double>;
  // It asks for help with rolling that would take longer than its patience and a round's cost.
  Leader(Ledger& ledger, Seconds patience) : ledger_(ledger), patience_(patience) {}
  Tally tally(const Sampling& sampling, sample::Blocks blocks,
              const sample::RollBlocks& roll) override;

 private:
  using Clock = std::chrono::steady_clock;
  Tally timed(const sample::RollBlocks& roll, sample::Blocks blocks);

  Ledger& ledger_;
  Seconds patience_;
  Clock::time_point start_ = Clock::now();
  Seconds rolling_{};
};

// A worker that rolls one share. Its run goes on with a part of each tally, so only its ledger is
// of use.
class Hand : public sample::Sharing {
 public:
  Hand(Ledger& ledger, std::uint64_t share, std::uint64_t shares)
      : ledger_(ledger), share_(share), shares_(shares) {}
  Tally tally(const Sampling& sampling, sample::Blocks blocks,
              const sample::RollBlocks& roll) override;

  // After that, an error may be only the effect of a partial tally.
  [[nodiscard]] bool has_rolled() const { return has_rolled_; }

 private:
  Ledger& ledger_;
  std::uint64_t share_;  // From 0
  std::uint64_t shares_;
  bool has_rolled_ = false;
};

}  // namespace kybos::web
