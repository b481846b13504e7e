#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "kybos/report.hpp"
#include "report/layout.hpp"

namespace kybos::render {

// Whether this file of a report's folder is absent, or was written by some release of kybos.
// `table` is what is about to be written there, if it is a table.
bool is_ours_to_replace(const std::filesystem::path& folder, const std::filesystem::path& name,
                        const Table* table = nullptr);

// Whether the file has the header of one of these layouts that has the table's name.
bool has_layout_among(const std::filesystem::path& file, const Table& table,
                      const std::vector<TableLayout>& layouts);

// Whether the folder's page, written by kybos, links to this table. For a report that a program has
// put together itself, that is all there is to go by once its columns have changed.
bool is_listed_in_our_page(const std::filesystem::path& folder, const std::filesystem::path& name);

// Refuses to replace these files.
[[noreturn]] void fail_foreign(const std::vector<std::string>& paths);

}  // namespace kybos::render
