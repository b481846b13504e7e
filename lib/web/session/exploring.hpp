#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "report/page.hpp"

// What the page needs so that a reader can explore an answer, as page/engine/protocol.ts has it.
namespace kybos::web {

// Cuts a report's first page down to a part of it, which is "sweep", "results" or "all". The charts
// and tables that the web page draws itself are taken out, and given as data.
nlohmann::json take_curves(const Report& report, Page& page, std::string_view part);

}  // namespace kybos::web
