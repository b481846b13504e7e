#pragma once

#include <memory>

#include "kybos/reports.hpp"
#include "play/study.hpp"
#include "report/layout.hpp"

// The part of a full report that is about one set.
namespace kybos::reports {

std::vector<TableLayout> study_layouts();

// Its tables read the checks when they are written, so they follow any later correction.
Report study_report(const std::shared_ptr<Study>& study, const Checking& checking,
                    const Control& control);

}  // namespace kybos::reports
