#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "table/table_reader.hpp"

// What stands around the data of a table: titles, headers, numbering and totals.
namespace kybos::table {

// What a header says that its column holds.
enum class Role { other, die, face, count, index, total, note };
Role role_of(std::string_view header);

// "3" for the header "Face 3" or "Side 3", and otherwise the header.
std::string_view face_heading(std::string_view header);

// Whether the row is a total, a mean or the like.
bool is_summary(const Row& row);

// Removes the lines above a table that are titles, and the columns to its left that are empty.
// It adds a sentence about the titles, and returns the number of those columns.
std::size_t remove_margins(std::vector<Row>& rows, std::vector<std::string>& understood);

// In "Red 1, 4, 4" the first cell holds a name and a number. If every row is like that, and the
// names differ without their numbers, this gives each number a cell of its own.
void detach_names(std::vector<Row>& rows, const TableReader& reader);

// Whether the column counts up by one from 0 or 1.
bool counts_up(const std::vector<Row>& rows, std::size_t column);

}  // namespace kybos::table
