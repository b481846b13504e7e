#pragma once

#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>

#include "exact/dealing.hpp"
#include "exact/evaluator.hpp"
#include "exact/plan.hpp"

namespace kybos::exact {

// What one step can give in one state.
struct Branches {
  std::vector<Value> values{};  // For each branch, one for each slot that the step fills
  std::vector<Integer> weights{};
  // The weights add up to known * total. A state's weight already has the factor `known`, for the
  // ways to get what it knows of these dice, so dividing by it keeps the totals as short as they
  // would be if all the dice had been listed.
  Integer total = 1;
  Integer known = 1;

  // The ways of the total that are not followed, and the values that they give the step's slot.
  Integer cut{};
  Range beyond{};
  // If some are not, and it is known: three values with the step's mean and variance. One of their
  // weights may be negative.
  std::unique_ptr<Branches> stand_in{};
};

// Works out the branches of the steps that roll dice or look at them, once for each set of values
// that a step reads.
class Brancher {
 public:
  // The branches of one step.
  class OfStep {
   public:
    OfStep(Brancher& brancher, const Step& step);
    // The slots that its branches fill, in their order.
    [[nodiscard]] const std::vector<std::size_t>& fills() const { return fills_; }
    const Branches& at(const Values& values);

   private:
    Brancher& brancher_;
    const Step& step_;
    Slots reads_;
    std::vector<std::size_t> fills_;
    Values key_;
    RowSet keys_;
    std::deque<Branches> branches_;
  };

  // Explosions are followed until less than `tolerance` is left.
  Brancher(HandStore& hands, double tolerance, Budget& budget)
      : hands_(hands),
        tolerance_(tolerance),
        budget_(budget),
        held_(budget),
        evaluator_(budget, tolerance, &hands) {}

  // Whether its branches also serve for this tolerance.
  [[nodiscard]] bool serves(double tolerance) const { return !has_cut_ || tolerance >= tolerance_; }

  OfStep& of(const Step& step) { return steps_.try_emplace(&step, *this, step).first->second; }

 private:
  // What has been asked of a family, and every list of answers that it could have given. The slot
  // of a family holds the number of its inquiry, and the place of its own answers among those.
  struct Inquiry {
    std::vector<const HiddenDice*> hidden{};
    std::vector<Query> queries{};
    const std::vector<Answers>* answers = nullptr;
  };

  Branches branches_of(const Step& step, const Values& values);
  Branches share(const Step& step, const Values& values);
  Branches hide(const Step& step, const Values& values);
  HiddenDice hidden_dice_of(const Step& step, const Values& values);
  Branches look(const Step& step, const Values& values);
  std::size_t next_inquiry(std::size_t before, const Step& step, const Values& values,
                           const std::function<void(Inquiry&)>& extend);

  HandStore& hands_;
  double tolerance_;
  bool has_cut_ = false;
  Budget& budget_;
  HeldMemory held_;
  Evaluator evaluator_;
  std::unordered_map<const Step*, OfStep> steps_;

  std::deque<HiddenDice> hidden_;
  std::deque<std::vector<Answers>> answers_{{Answers{{}, 1}}};
  std::deque<Inquiry> inquiries_{Inquiry{.answers = &answers_.front()}};
  std::map<std::tuple<std::size_t, const Step*, Values>, std::size_t> inquiry_numbers_;
};

}  // namespace kybos::exact
