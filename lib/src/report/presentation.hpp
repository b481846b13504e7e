#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/mention.hpp"
#include "kybos/report.hpp"
#include "report/chart.hpp"

// How a report is shown to a reader, in words and pictures, whatever the medium.
namespace kybos {

struct Curves;

// How a column of a shown table reads.
enum class ColumnStyle {
  plain,
  percent,
  chance,  // A percentage, with its fraction beside it if that is short
  bar,     // A share from 0 to 1 of the longest bar
};

struct ShownTable {
  std::string caption;
  std::vector<std::string> columns;
  std::vector<ColumnStyle> styles;
  std::vector<std::vector<Cell>> rows;
  bool cut = false;     // There are more rows than these
  std::string chart{};  // One that has the same figures, if there is one
};

struct View {
  std::vector<std::string> lead;
  std::vector<ShownTable> tables;
  std::vector<std::string> findings;
  // Lines of a program or a trace, set as they are after the lead.
  std::vector<std::string> listing{};
};

// A chart on a page. It is left out if there is none of that name.
struct Picture {
  std::string chart;
  std::string part{};  // The title of the part that has it, unless it is the report's own
};

struct Link {
  std::string text;
  std::string target;  // Made by the library, from slugs
  std::string remark{};
};

// A stretch of a web page: its heading, words, pictures, tables and links, in that order.
struct Passage {
  enum class Rank {
    chapter,
    section,  // Within the chapter before it
    card,     // One of several short chapters, which stand side by side where there is room
    sweep,    // The opening of a sweep. Its table comes before its pictures.
  };
  Rank rank = Rank::chapter;
  std::string heading{};
  View view{};
  std::vector<Picture> pictures{};
  std::vector<Link> links{};
};

struct Page {
  std::string name;  // Of its file
  std::string title;
  std::vector<Passage> passages{};
};

// The view, the charts and the pages are computed only for the formats that show them.
struct Presentation {
  std::function<View()> view;
  std::function<Charts()> charts;
  std::vector<std::string> notes{};   // Those of the report, with their mentions not yet spelled
  Spelling spelling = spell_for_cpp;  // Of the mentions in those, and in the view
  std::vector<std::string> understood{};  // How the files were read. The view starts with these.
  // The index, and any others. Without this there is one page, of the view and all the charts.
  std::function<std::vector<Page>()> pages{};

  // The rest is for a front end that lets the reader explore.
  std::function<std::vector<Curves>()> sweep_curves{};
  std::function<std::vector<Curves>()> outcome_curves{};
  // Of a solved game: the situation that it meets most, and the report on any.
  std::function<std::optional<std::string>()> commonest_situation{};
  std::function<Report(const std::string&)> in_situation{};
};

// Completes a report. Its notes and its view may mention parameters.
void present(Report& report, std::function<View()> view, std::function<Charts()> charts = {});

// Changes how a report is presented, and spells its notes afresh. One that has not been through
// `present` shows its tables as they are.
void amend(Report& report, const std::function<void(Presentation&)>& change);

// Puts these sentences at the start of a report's view.
void introduce(Report& report, const std::vector<std::string>& sentences);

// These say so if only the first of some things, such as "results", are shown.
void say_if_cut(View& view, std::size_t shown, std::size_t all, std::string_view things);
void say_if_cut(Charts& charts, std::size_t shown, std::size_t all, std::string_view things);

// Makes a report and its parts name parameters as a front end does.
void respell(Report& report, const Spelling& spelling);

}  // namespace kybos
