#pragma once

#include <map>

#include "audit/audit.hpp"

// The models that the dice of a log might have.
namespace kybos::audit {

// Which other dice are tried when the first guess fails.
enum class Others {
  sums,   // Usual sums of dice, and if there is a 0 or less, of coins or a die that counts from 0
  usual,  // Those, and dice that are sold but are easily taken for a larger one
  any_size,  // Those, and a die with just as many sides as the highest roll
};

class Models {
 public:
  Models(const RollLog& log, const TestOptions& options, const Control& control)
      : log_(log), options_(options), control_(control) {}

  [[nodiscard]] const RollLog& log() const { return log_; }
  const Distribution& distribution_of(const Expression& roll);
  // The roll, if a name is notation for one that takes no time to compute.
  std::optional<Expression> small_roll(const std::string& text);

  // The binary logarithm of the chance of these rolls. It is minus infinity if the model lacks a
  // face.
  double likelihood(const LoggedDie& die, const std::string& model);
  bool holds(const LoggedDie& die, const std::string& model);
  // The likeliest of the others, if it is 20 times as likely as `rival` and a test does not reject
  // it.
  std::optional<std::string> fitting(const LoggedDie& die, Others others,
                                     const std::string& rival = {});
  // The likeliest model that holds the rolls, for a message.
  std::string suggestion(const LoggedDie& die);

  [[noreturn]] void fail_outside(const LoggedDie& die, const LoggedFace& face,
                                 const std::string& model);

 private:
  std::string likeliest(const LoggedDie& die, const std::vector<std::string>& models);

  const RollLog& log_;
  TestOptions options_;
  const Control& control_;
  std::map<std::string, Distribution> known_;
};

// Notation for the dice that the rolls most likely came from. These are in infer_model.cpp.
std::vector<Guess> guess_models(Models& models);
// Looks for another die where a guess was rejected, and returns whether any model has changed.
bool reconsider(Models& models, const std::vector<DieAudit>& audits, std::vector<Guess>& guesses);

}  // namespace kybos::audit
