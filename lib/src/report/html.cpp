// Reports as HTML. It has no script, and needs no other file.

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <set>

#include "base/text.hpp"
#include "kybos/render.hpp"
#include "report/html_style.hpp"
#include "report/page.hpp"
#include "report/shown.hpp"

namespace kybos::render {
namespace {

std::string link_to(std::string_view target, std::string_view text) {
  return fmt::format(R"(<a href="{}">{}</a>)", escaped(target), escaped(text));
}

std::string html_of(const Cell& cell, ColumnStyle style) {
  if (style == ColumnStyle::bar)
    return fmt::format(R"(<div class="bar" style="width:{:.2f}em"></div>)",
                       6 * std::get<double>(cell));
  // A page can wrap text that a terminal would cut.
  const auto* text = std::get_if<std::string>(&cell);
  return escaped(text != nullptr ? shortened(*text, 400) : shown(cell, style));
}

// The first cell of each row is its heading. A wide table scrolls, also from the keyboard.
void write_html_table(std::ostream& out, const ShownTable& table) {
  std::vector<const char*> attributes;
  out << R"(<div class="scroll" tabindex="0"><table>)";
  if (!table.caption.empty()) out << "<caption>" << escaped(table.caption) << "</caption>";
  out << "\n<thead><tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    attributes.push_back(table.styles[i] == ColumnStyle::bar ? R"( aria-hidden="true")"
                         : is_numeric(table, i)              ? R"( class="number")"
                                                             : "");
    out << fmt::format(R"(<th scope="col"{}>{}</th>)", attributes[i], escaped(table.columns[i]));
  }
  out << "</tr></thead>\n<tbody>\n";
  for (const auto& row : table.rows) {
    out << "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i)
      out << fmt::format("<{0}{1}{2}>{3}</{0}>", i == 0 ? "th" : "td",
                         i == 0 ? R"( scope="row")" : "", attributes[i],
                         html_of(row[i], table.styles[i]));
    out << "</tr>\n";
  }
  out << "</tbody></table></div>\n"
      << (table.cut ? "<p class=\"aside\">The full table has more rows.</p>\n" : "");
}

class PageWriter {
 public:
  // A page that is not in a folder, as in a notebook, has nothing to link to.
  PageWriter(std::ostream& out, const Site& site, bool is_in_folder)
      : out_(out), site_(site), is_in_folder_(is_in_folder) {}

  void write_passages(const std::vector<Passage>& passages) {
    bool among_cards = false;
    for (const Passage& passage : passages) {
      if (among_cards != (passage.rank == Passage::Rank::card)) {
        out_ << (among_cards ? "</div>\n" : "<div class=\"cards\">\n");
        among_cards = !among_cards;
      }
      write_passage(passage);
    }
    if (among_cards) out_ << "</div>\n";
  }

  void write_notes() {
    for (const std::string& note : site_.report.notes)
      out_ << "<p class=\"aside\">Note: " << escaped(note) << "</p>\n";
  }

  // The tables, and the charts that the page has not shown.
  void write_files() {
    std::vector<std::string> links;
    const auto add = [&](const std::string& file) { links.push_back(link_to(file, file)); };
    for (const Table& table : site_.report.tables) {
      if (!table.on_request) add(slug(table.name) + ".csv");
    }
    for (const Figure& chart : site_.charts) {
      if (!drawn_.contains(&chart)) add(chart.name + ".svg");
    }
    if (!links.empty()) out_ << "<p class=\"files\">Files: " << join(links, ", ") << "</p>\n";
  }

 private:
  void write_passage(const Passage& passage) {
    const View& view = passage.view;
    if (passage.heading.empty() && passage.pictures.empty() && passage.links.empty() &&
        view.lead.empty() && view.listing.empty() && view.tables.empty() && view.findings.empty())
      return;
    write_heading(passage);
    for (const std::string& line : view.lead) out_ << "<p>" << escaped(line) << "</p>\n";
    if (!view.listing.empty()) {
      out_ << R"(<pre class="scroll" tabindex="0">)";
      for (const std::string& line : view.listing) out_ << escaped(line) << '\n';
      out_ << "</pre>\n";
    }
    std::vector<std::string> findings;
    for (const std::string& line : view.findings) findings.push_back(escaped(line));
    // A long list would push the pictures off the screen.
    const bool is_long = findings.size() > 5;
    if (passage.rank == Passage::Rank::sweep) {
      write_tables(view);
      write_pictures(passage);
      write_list(findings);
    } else {
      if (!is_long) write_list(findings);
      write_pictures(passage);
      if (is_long) write_list(findings);
      write_tables(view);
    }
    std::vector<std::string> links;
    for (const auto& [text, target, remark] : passage.links) {
      if (is_in_folder_ || !remark.empty())
        links.push_back((is_in_folder_ ? link_to(target, text) : escaped(text)) +
                        (remark.empty() ? "" : ": " + escaped(remark)));
    }
    write_list(links);
    out_ << "</section>\n";
  }

  // A heading's slug is its anchor, unless an earlier heading has taken that.
  void write_heading(const Passage& passage) {
    if (passage.heading.empty()) {
      out_ << (passage.rank == Passage::Rank::sweep ? "<section class=\"sweep\">\n"
                                                    : "<section>\n");
      return;
    }
    constexpr std::array classes{"chapter", "within", "card"};
    const std::string anchor = slug(passage.heading);
    out_ << fmt::format(
        "<section class=\"{0}\"{1}>\n<h{2}>{3}</h{2}>\n",
        classes.at(static_cast<std::size_t>(passage.rank)),
        is_in_folder_ && anchors_.insert(anchor).second ? " id=\"" + anchor + "\"" : "",
        passage.rank == Passage::Rank::section ? 3 : 2, escaped(passage.heading));
  }

  void write_tables(const View& view) {
    for (const ShownTable& table : view.tables) {
      if (!table.rows.empty()) write_html_table(out_, table);
    }
  }

  void write_list(const std::vector<std::string>& items) {
    if (!items.empty()) out_ << "<ul>\n<li>" << join(items, "</li>\n<li>") << "</li>\n</ul>\n";
  }

  void write_pictures(const Passage& passage) {
    std::string html;
    for (const Picture& picture : passage.pictures) {
      const Figure* chart = site_.figure(picture);
      if (chart == nullptr) continue;
      drawn_.insert(chart);
      const std::string folder = picture.part.empty() ? "" : slug(picture.part) + "/";
      const std::string link =
          is_in_folder_ ? fmt::format(R"( <a href="{}{}.svg" aria-label="SVG file: {}">SVG</a>)",
                                      folder, chart->name, escaped(chart->title))
                        : "";
      html += fmt::format("<figure>{}<figcaption>{}{}</figcaption></figure>\n", chart->svg,
                          escaped(chart->caption), link);
    }
    if (!html.empty()) out_ << "<div class=\"charts\">\n" << html << "</div>\n";
  }

  std::ostream& out_;
  const Site& site_;
  bool is_in_folder_;
  std::set<const Figure*> drawn_;
  std::set<std::string> anchors_;
};

}  // namespace

void write_page(std::ostream& out, const Page& page, const Site& site, const Site* parent) {
  const Page& index = site.pages.front();
  out << "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      << "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      << "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
         "'unsafe-inline'\">\n"
      << "<title>" << escaped(page.title) << "</title>\n"
      << html_style << "</head>\n<body>\n<main class=\"kybos\">\n";
  if (&page != &index)
    out << "<nav>" << link_to("index.html", index.title) << "</nav>\n";
  else if (parent != nullptr)
    out << "<nav>" << link_to("../index.html", parent->pages.front().title) << "</nav>\n";
  out << "<h1>" << escaped(page.title) << "</h1>\n";
  PageWriter writer(out, site, true);
  writer.write_passages(page.passages);
  if (&page == &index) {
    writer.write_notes();
    writer.write_files();
  }
  out << "<p class=\"aside\">Written by kybos " KYBOS_VERSION ".</p>\n</main>\n</body>\n</html>\n";
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    if (std::string_view("<>&\"'").find(c) == std::string_view::npos)
      result += c;
    else
      result += fmt::format("&#{};", int{c});
    // XML allows every other character but these two.
    if (result.ends_with("\xEF\xBF\xBE") || result.ends_with("\xEF\xBF\xBF"))
      result.back() = '\xBD';
  }
  return result;
}

}  // namespace kybos::render

namespace kybos {

void write_html(std::ostream& out, const Report& report) {
  const render::Site site(report);
  out << render::html_style << "<div class=\"kybos\">\n";
  render::PageWriter writer(out, site, false);
  writer.write_passages(site.pages.front().passages);
  writer.write_notes();
  out << "</div>\n";
}

}  // namespace kybos
