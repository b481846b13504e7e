#include "report/tables.hpp"

#include <algorithm>

namespace kybos::reports {
namespace {

void set_presentation(Report& report, Presentation presentation) {
  report.notes.clear();
  for (const std::string& note : presentation.notes)
    report.notes.push_back(spell(note, presentation.spelling));
  report.presentation = make_shared_value(std::move(presentation));
}

}  // namespace

Table table_of(std::string name, std::vector<std::string> columns, std::vector<Cells> rows) {
  const auto kept = make_shared_value(std::move(rows));
  return table_of(std::move(name), std::move(columns), kept->size(),
                  [kept](std::size_t i) { return (*kept)[i]; });
}

Table table_of(std::string name, std::vector<std::string> columns, std::size_t rows,
               std::function<Cells(std::size_t)> row) {
  return {std::move(name), std::move(columns), [rows, row = std::move(row)](const RowSink& sink) {
            for (std::size_t i = 0; i < rows; ++i) {
              if (!sink(row(i))) return;
            }
          }};
}

Table renamed(Table table, std::string name) {
  table.name = std::move(name);
  return table;
}

void append(Cells& row, const Cells& more) { row.insert(row.end(), more.begin(), more.end()); }

void append(std::vector<std::string>& texts, const std::vector<std::string>& more) {
  texts.insert(texts.end(), more.begin(), more.end());
}

ShownTable show(const Table& table, const std::vector<ShownColumn>& picks, std::string caption,
                std::size_t most_rows) {
  std::vector<Cells> rows;
  ShownTable shown{std::move(caption)};
  table.fill([&](const Cells& row) {
    shown.cut = rows.size() == most_rows;
    if (!shown.cut) rows.push_back(row);
    return !shown.cut;
  });
  shown.rows.resize(rows.size());
  for (const ShownColumn& pick : picks) {
    const auto column = static_cast<std::size_t>(std::ranges::find(table.columns, pick.column) -
                                                 table.columns.begin());
    if (column == table.columns.size() ||
        std::ranges::all_of(rows, [&](const Cells& row) { return row[column].index() == 0; }))
      continue;
    std::ranges::replace(
        shown.columns.emplace_back(pick.heading.empty() ? pick.column : pick.heading), '_', ' ');
    shown.styles.push_back(pick.style);
    for (std::size_t i = 0; i < rows.size(); ++i) shown.rows[i].push_back(rows[i][column]);
  }
  return shown;
}

void present(Report& report, std::function<View()> view,
             std::function<std::vector<Chart>()> charts) {
  set_presentation(report, {std::move(view), std::move(charts), report.notes});
}

void add_notes(Report& report, const std::vector<std::string>& notes) {
  Presentation presentation = *report.presentation;
  append(presentation.notes, notes);
  set_presentation(report, std::move(presentation));
}

Report introduced(Report report, const std::vector<std::string>& sentences) {
  Presentation presentation = *report.presentation;
  presentation.view = [rest = presentation.view, sentences] {
    View view = rest();
    view.lead.insert(view.lead.begin(), sentences.begin(), sentences.end());
    return view;
  };
  set_presentation(report, std::move(presentation));
  return report;
}

Report respelled(Report report, const Spelling& spelling) {
  for (Report& part : report.parts) part = respelled(std::move(part), spelling);
  Presentation presentation = *report.presentation;
  presentation.spelling = spelling;
  set_presentation(report, std::move(presentation));
  return report;
}

std::string describe(const Match& match) {
  const std::string dice =
      match.dice == 1 ? "one die each" : fmt::format("the sum of {} dice each", match.dice);
  return match.rounds == 1 ? dice : fmt::format("{}, in a match of {} rounds", dice, match.rounds);
}

std::vector<std::string> names_of(const DiceSet& set, const std::vector<std::size_t>& dice) {
  std::vector<std::string> names;
  for (const std::size_t die : dice) names.push_back(set[die].name());
  return names;
}

}  // namespace kybos::reports
