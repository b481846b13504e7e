#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "report/presentation.hpp"

// What the terminal, HTML and SVG have in common.
namespace kybos::render {

// A cell for a reader. Bars are left to the medium.
std::string shown(const Cell& cell, ColumnStyle style);
// Whether the column holds numbers, which are aligned to the right.
bool is_numeric(const ShownTable& table, std::size_t column);
// As the public function, for a front end that has its own spelling.
void write_text(std::ostream& out, const Table& table, const Spelling& spelling);
// Spells the mentions in its sentences.
void spell_view(View& view, const Spelling& spelling);
// A report's view with its mentions spelled, or its tables if it has no view.
View view_of(const Report& report);
// Text that is safe inside an element or an attribute of HTML or SVG.
std::string escaped(std::string_view text);

}  // namespace kybos::render
