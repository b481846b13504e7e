#include "output.hpp"

#include <algorithm>
#include <cerrno>
#include <iostream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "report/own_files.hpp"
#include "report/shown.hpp"

namespace kybos::cli {

namespace common = reports::common;
using common::Format;

void tell(const std::string& text) { std::cerr << "kybos: " << printable(text) << '\n'; }

Output::Output(const reports::Command& command, reports::Invocation& invocation)
    : format_(invocation.get(common::format)),
      table_(invocation.get(common::table)),
      options_(invocation.output_options()) {
  if (shows_view() && !command.default_folder.empty()) folder_ = command.default_folder;
  if (const auto given = invocation.get(common::out)) folder_ = given->path;
  if (!folder_) return;
  // The names of the other files are not known yet. write_folder checks those.
  check_folder(*folder_);
  const FolderLock lock(*folder_, FolderLock::Kind::shared);
  if (!options_.force && !lock.is_refused())
    render::OwnFiles(*folder_).check_replaceable({"index.html"});
}

bool Output::shows_view() const { return format_ == Format::text && !table_; }

void Output::write(const Report& report) const {
  if (table_) static_cast<void>(report.table(*table_));  // A wrong name fails before any output.
  tell_notes(report);
  if (folder_) write_folder(*folder_, report, options_);
  print(report);
  if (!std::cout.flush()) fail_io("write to", "standard output", errno);
  // Without the view, nothing else would say why the exit code is 1.
  if (report.failed && !shows_view()) std::ranges::for_each(render::view_of(report).findings, tell);
  if (folder_)
    tell(fmt::format("wrote the tables and charts. Open {}", (*folder_ / "index.html").string()));
}

void Output::tell_notes(const Report& report) const {
  for (const std::string& sentence : report.presentation->understood) {
    if (!shows_view()) tell(spell(sentence, report.presentation->spelling));
  }
  for (const std::string& note : report.notes) tell("note: " + note);
  const bool gives_all_tables = folder_ || format_ == Format::json;
  for (const Table& table : report.tables) {
    if (gives_all_tables && table.on_request && table_ != table.name)
      tell(fmt::format(
          "note: the table {0} is very large, and is left out. --format csv --table {0} gives it.",
          table.name));
  }
}

void Output::print(const Report& report) const {
  switch (format_) {
    case Format::text:
      if (!table_) return write_text(std::cout, report);
      return render::write_text(std::cout, report.table(*table_), report.presentation->spelling);
    case Format::csv:
      return write_csv(std::cout, table_ ? report.table(*table_) : report.tables.front(), options_);
    case Format::json: {
      std::vector<Table> tables = report.tables;
      std::erase_if(tables, [&](const Table& each) {
        return table_ ? each.name != table_ : each.on_request;
      });
      return write_json(std::cout, tables, options_);
    }
  }
}

}  // namespace kybos::cli
