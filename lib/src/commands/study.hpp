#pragma once

#include "commands/checking.hpp"
#include "commands/duels.hpp"
#include "commands/solved_game.hpp"

namespace kybos::reports {

// Everything that `report` works out about one set, each result with its simulation.
class Study {
 public:
  Study(const DiceSet& set, const Checking& checking, std::uint64_t& simulations,
        const Control& control);

  // Every check, with a few words on what it tests.
  [[nodiscard]] std::vector<std::pair<std::string, Check*>> checks();
  // Its tables read the checks when they are written, so they follow any later correction.
  static Report report(const std::shared_ptr<Study>& study);

  [[nodiscard]] const DiceSet& set() const { return whole_->set; }
  [[nodiscard]] bool is_sampled() const { return dice_.size() < set().size(); }
  [[nodiscard]] const Structure& structure() const { return structure_; }
  // Empty unless two dice turn the strongest cycle round.
  [[nodiscard]] std::string reversal() const;

 private:
  [[nodiscard]] Table distributions() const;
  [[nodiscard]] View view() const;
  [[nodiscard]] std::vector<Chart> charts() const;

  Checking checking_;
  Control control_;
  std::shared_ptr<Duels> whole_;  // One die each, not simulated
  Structure structure_;
  DiceSet dice_;            // Those that are simulated: all of them, or a sample
  std::vector<Die> rolls_;  // Those dice, and then their sum
  std::vector<Sampling> samplings_;
  std::vector<Distribution> exact_;
  std::vector<Check> roll_checks_;
  std::vector<std::shared_ptr<Duels>> matches_;  // One die, two dice, ten rounds
  std::shared_ptr<SolvedGame> game_;
};

}  // namespace kybos::reports
