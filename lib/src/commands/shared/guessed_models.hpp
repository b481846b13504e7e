#pragma once

#include "audit/audit.hpp"

// What a report says of the models that it found for the dice of a log.
namespace kybos::reports {

// For the start of the readable view.
std::vector<std::string> inference_sentences(const std::vector<audit::DieAudit>& dice);
// For every format: where a model might be wrong.
std::vector<std::string> model_notes(const std::vector<audit::DieAudit>& dice);

}  // namespace kybos::reports
