#pragma once

#include <map>

#include "audit/audit.hpp"

// The models that the dice of a log might have.
namespace kybos::audit {

// Notation for the dice that the rolls came from. It asks where looks do not decide.
std::vector<Guess> guess_models(const RollLog& log);

// For a face that the model cannot show. It suggests one that can.
[[noreturn]] void fail_outside(const RollLog& log, const LoggedDie& die, const LoggedFace& face,
                               const std::string& model);

}  // namespace kybos::audit
