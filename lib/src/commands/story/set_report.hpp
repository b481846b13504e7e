#pragma once

#include <memory>

#include "commands/story/set_story.hpp"
#include "kybos/reports.hpp"
#include "report/layout.hpp"

// The part of a full report that is about one set.
namespace kybos::reports::story {

std::vector<TableLayout> set_layouts();

// Its tables and its page read the checks when they are written, so they follow any later
// correction.
Report set_report(const std::shared_ptr<SetStory>& story, const Checking& checking,
                  const Control& control);

}  // namespace kybos::reports::story
