#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kybos/report.hpp"

namespace kybos::render {

// Whether this file of a report's folder is absent, or was written by some release of kybos.
// `table` is what is about to be written there, if it is a table.
bool is_ours_to_replace(const std::filesystem::path& folder, const std::filesystem::path& name,
                        const Table* table = nullptr);

// Refuses to replace these files.
[[noreturn]] void fail_foreign(const std::vector<std::string>& paths);

}  // namespace kybos::render
