#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kybos/expression.hpp"
#include "kybos/fairness.hpp"
#include "kybos/roll_log.hpp"

// "Is this die fair?", for each die of a log.
namespace kybos::audit {

struct FaceAudit {
  std::string label;
  std::uint64_t observed;
  Rational expected;  // The model's share
  Interval interval;  // Of the true share. Those of one die all hold at once.

  [[nodiscard]] bool is_off() const { return expected < interval.low || expected > interval.high; }
};

// The model of a die that the user did not give one for.
struct Guess {
  std::string model;
  bool is_named = false;    // The log says so
  std::string also_fits{};  // If the model is rejected: a smaller die that would explain the rolls
};

struct DieAudit {
  std::string name;
  std::string model_text;
  std::optional<Guess> guess;
  Distribution model;  // With one outcome for each of the log's bins
  std::vector<FaceAudit> faces;
  std::uint64_t rolls = 0;
  Fit pearson;
  Fit g;
  std::optional<Fit> order;
  // Holm's correction across all tests of all dice, which the verdicts follow. These are
  // logarithms.
  double adjusted = 0;
  double adjusted_order = 0;
  Rational error{};  // The most by which a share of the model may be off

  // Cohen's w, less the part that chance alone would give.
  [[nodiscard]] double effect() const;
  [[nodiscard]] bool is_rejected() const {
    return pearson.verdict == Verdict::rejected || (order && order->verdict == Verdict::rejected);
  }
};

std::vector<DieAudit> audit(const RollLog& log, const std::optional<Expression>& model,
                            const TestOptions& options, const Control& control);

// The model that more than half of three or more dice have, if there is one.
std::optional<std::string> usual_model(const std::vector<std::string>& models);

// Fails with the place in the log where this face first stands.
[[noreturn]] void fail_at_face(const RollLog& log, const LoggedFace& face,
                               const std::string& message);

}  // namespace kybos::audit
