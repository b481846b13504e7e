#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kybos/render.hpp"
#include "report/presentation.hpp"

// A report as web pages.
namespace kybos::render {

// A name that is safe as a file and in a link.
std::string slug(std::string_view title);

// A report with its charts drawn and its pages laid out, and the same for its parts.
struct Site {
  explicit Site(const Report& of);

  const Report& report;
  std::vector<Figure> charts;
  std::vector<Page> pages;  // The index first
  std::vector<Site> parts;

  // Null if there is none.
  [[nodiscard]] const Figure* figure(const Picture& picture) const;
};

// The pages that a report lays out itself, with their mentions spelled. Most reports have none.
std::vector<Page> own_pages(const Report& report);

// A whole document. `parent` is the site of which this one is a part, if it is one.
void write_page(std::ostream& out, const Page& page, const Site& site, const Site* parent);

}  // namespace kybos::render
