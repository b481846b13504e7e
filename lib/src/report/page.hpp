#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "kybos/render.hpp"

namespace kybos::render {

// A name that is safe as a file and in a link.
std::string slug(std::string_view title);

// A report or one of its parts, and where its files are.
struct Section {
  const Report* report;
  std::vector<Figure> charts;
  std::string folder;  // Empty, or ending in a slash
};

// The index.html of a folder. The first section is the report itself.
void write_page(std::ostream& out, const std::vector<Section>& sections);

}  // namespace kybos::render
