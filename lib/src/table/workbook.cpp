#include "table/workbook.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <chrono>
#include <cmath>
#include <map>
#include <set>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "table/archive.hpp"
#include "table/cells.hpp"
#include "table/doubt.hpp"

namespace kybos::table {
namespace {

using pugi::xml_node;

// Writes a sheet's cells as text, row by row and from the left. Places count from 0.
class SheetWriter {
 public:
  SheetWriter(Archive& archive, std::string_view name)
      : sheet{printable(name)}, archive_(archive) {}

  void put(double row, double column, std::string cell) {
    cell = trim(printable(cell));
    if (cell.empty()) return;
    if (row > row_) column_ = 0;
    if (row < row_ || column < column_ + (row == row_ && !sheet.text.empty()))
      archive_.fail_damaged();
    archive_.charge(row - row_ + column - column_ + as_double(cell.size()));
    sheet.text.append(std::size_t(row - row_), '\n').append(std::size_t(column - column_), '\t');
    sheet.has_numbers = sheet.has_numbers || is_number(cell);
    sheet.text += cell[0] == '"' ? '"' + boost::replace_all_copy(cell, "\"", "\"\"") + '"' : cell;
    row_ = row;
    column_ = column;
  }

  void put_uncomputed(double row, double column) {
    put(row, column, "0");
    if (sheet.fault.empty())
      sheet.fault = fmt::format(
          "the formula in row {}, column {} has no stored value. Have a spreadsheet program "
          "compute the workbook, and save it again",
          row + 1, column + 1);
  }

  Worksheet sheet;

 private:
  Archive& archive_;
  double row_ = 0;
  double column_ = 0;
};

// A spreadsheet stores 17 digits and shows 15, so that 0.1 + 0.2 is 0.3.
std::string shown(double number) { return fmt::format("{:.15g}", number); }

// --- Office Open XML

// Plain text, or runs with styles of their own. Phonetic hints are no part of it.
std::string text_of_string(xml_node string) {
  std::string text = string.child_value("t");
  for (const xml_node run : string.children("r")) text += run.child_value("t");
  return text;
}

// Whether it shows a part of a date or a time, outside its quotes and brackets.
bool is_date_format(std::string_view code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = lower(code[at]);
    if (c == 'y' || c == 'm' || c == 'd' || c == 'h' || c == 's') return true;
    if (c == '"' || c == '[') at = std::min(code.find(c == '"' ? c : ']', at + 1), code.size());
    at += c == '\\' || c == '_' || c == '*' ? 1 : 0;
  }
  return false;
}

// For each style of a cell, whether it makes a number a date.
std::vector<bool> date_styles(xml_node styles) {
  std::set<int> formats{14, 15, 16, 17, 18, 19, 20, 21, 22, 27, 30, 31, 36, 45, 46, 47, 50, 57, 58};
  for (const xml_node format : styles.child("numFmts")) {
    const int id = format.attribute("numFmtId").as_int();
    is_date_format(format.attribute("formatCode").value()) ? void(formats.insert(id))
                                                           : void(formats.erase(id));
  }
  std::vector<bool> dates;
  for (const xml_node style : styles.child("cellXfs"))
    dates.push_back(formats.contains(style.attribute("numFmtId").as_int()));
  return dates;
}

std::string date_after(std::chrono::sys_days epoch, double days) {
  const double whole = std::floor(days >= 0 && days < 3e6 ? days : 0);
  const std::chrono::year_month_day date(epoch + std::chrono::days(static_cast<int>(whole)));
  return fmt::format("{}-{:02}-{:02}", int(date.year()), unsigned(date.month()),
                     unsigned(date.day()));
}

struct Xlsx {
  std::vector<std::string> strings;
  std::vector<bool> dates;
  std::chrono::sys_days epoch;
  bool is_stale =
      false;  // It asks to be computed when it is opened, so a stored 0 only holds a place

  [[nodiscard]] std::string text_of(xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const pugi::xml_text value = cell.child("v").text();
    const std::size_t style = cell.attribute("s").as_uint();
    if (type == "inlineStr") return text_of_string(cell.child("is"));
    if (value.empty()) return "";
    if (type == "s") return value.as_uint() < strings.size() ? strings[value.as_uint()] : "#REF!";
    if (type == "b") return value.as_bool() ? "true" : "false";
    if (type != "n") return value.get();
    return style < dates.size() && dates[style] ? date_after(epoch, value.as_double())
                                                : shown(value.as_double());
  }

  void write(xml_node worksheet, SheetWriter& writer) const {
    double row = -1;
    for (const xml_node cells : worksheet.child("sheetData").children("row")) {
      row = cells.attribute("r").empty() ? row + 1 : cells.attribute("r").as_uint() - 1.0;
      double column = -1;
      for (const xml_node cell : cells.children("c")) {
        double named = 0;  // "AB12" is in column 28
        for (const char* c = cell.attribute("r").value(); is_letter(*c); ++c)
          named = 26 * named + (lower(*c) - 'a' + 1);
        column = named > 0 ? named - 1 : column + 1;
        const bool is_text = std::string_view(cell.attribute("t").value()) == "str";
        const std::string_view value = cell.child_value("v");
        if (!cell.child("f").empty() && ((value.empty() && !is_text) || (is_stale && value == "0")))
          writer.put_uncomputed(row, column);
        else
          writer.put(row, column, text_of(cell));
      }
    }
  }
};

std::vector<Worksheet> read_xlsx(Archive& archive) {
  using namespace std::chrono_literals;
  Xlsx xlsx;
  pugi::xml_document index;
  pugi::xml_document part;
  std::map<std::string, std::string> worksheets;  // Their parts, by the ids of their relationships
  for (const xml_node link : archive.read("xl/_rels/workbook.xml.rels", index)) {
    archive.charge(1e4);  // For finding its part among the others
    const std::string_view type = link.attribute("Type").value();
    const std::string target = link.attribute("Target").value();
    const std::string path = target.starts_with('/') ? target.substr(1) : "xl/" + target;
    if (type.ends_with("/worksheet")) worksheets[link.attribute("Id").value()] = path;
    if (type.ends_with("/styles")) xlsx.dates = date_styles(archive.read(path, part));
    if (!type.ends_with("/sharedStrings")) continue;
    for (const xml_node string : archive.read(path, part).children("si"))
      xlsx.strings.push_back(text_of_string(string));
  }
  const xml_node workbook = archive.read("xl/workbook.xml", index);
  xlsx.epoch = workbook.child("workbookPr").attribute("date1904").as_bool() ? 1904y / 1 / 1
                                                                            : 1899y / 12 / 30;
  xlsx.is_stale = workbook.child("calcPr").attribute("fullCalcOnLoad").as_bool();
  std::vector<Worksheet> sheets;
  for (const xml_node sheet : workbook.child("sheets")) {
    const auto path = worksheets.extract(sheet.attribute("id").value());
    if (path.empty()) continue;  // A chart
    SheetWriter writer(archive, sheet.attribute("name").value());
    xlsx.write(archive.read(path.mapped(), part), writer);
    sheets.push_back(std::move(writer.sheet));
  }
  return sheets;
}

// --- OpenDocument

bool is_named(xml_node node, std::string_view name) { return node.name() == name; }

// Finds elements of one name at any depth. With no name it finds text, and the elements for spaces.
struct Finder : pugi::xml_tree_walker {
  std::string_view name;
  std::vector<xml_node> found;

  bool for_each(xml_node& node) override {
    if (is_named(node, name) || (name.empty() && is_named(node, "s"))) found.push_back(node);
    return true;
  }
  static std::vector<xml_node> all(xml_node parent, std::string_view name) {
    Finder finder;
    finder.name = name;
    parent.traverse(finder);
    return std::move(finder.found);
  }
};

std::string text_of_ods(xml_node cell) {
  const std::string_view type = cell.attribute("value-type").value();
  if (type == "float" || type == "percentage" || type == "currency")
    return shown(cell.attribute("value").as_double());
  if (type == "date") return cell.attribute("date-value").value();
  std::string text;
  for (const xml_node paragraph : cell.children("p")) {  // And not those of a comment on the cell
    for (const xml_node node : Finder::all(paragraph, ""))
      text += is_named(node, "s") ? " " : node.value();
    text += ' ';
  }
  return text;
}

// A row or a cell may stand for many that are alike.
void write_ods(xml_node table, SheetWriter& writer) {
  double row = 0;
  for (const xml_node cells : Finder::all(table, "table-row")) {
    std::vector<std::tuple<double, double, std::string>> runs;  // The first, the end and the text
    double column = 0;
    for (const xml_node cell : cells) {
      if (!std::string_view(cell.name()).ends_with("table-cell")) continue;
      const double end = column + cell.attribute("number-columns-repeated").as_uint(1);
      const std::string text = text_of_ods(cell);
      if (!trim(printable(text)).empty() && end > column) runs.emplace_back(column, end, text);
      if (!cell.attribute("formula").empty() && cell.attribute("value-type").empty() &&
          cell.child("p").empty())
        runs.emplace_back(column, end, "");
      column = end;
    }
    const double end = row + cells.attribute("number-rows-repeated").as_uint(1);
    for (; !runs.empty() && row < end; ++row) {
      for (auto [place, last, text] : runs) {
        for (; place < last; ++place)
          text.empty() ? writer.put_uncomputed(row, place) : writer.put(row, place, text);
      }
    }
    row = end;
  }
}

std::vector<Worksheet> read_ods(Archive& archive) {
  pugi::xml_document content;
  const xml_node workbook = archive.read("content.xml", content).child("body").child("spreadsheet");
  if (workbook.empty()) archive.fail_damaged();
  std::vector<Worksheet> sheets;
  for (const xml_node table : workbook.children("table")) {
    SheetWriter writer(archive, table.attribute("name").value());
    write_ods(table, writer);
    sheets.push_back(std::move(writer.sheet));
  }
  return sheets;
}

}  // namespace

std::vector<Worksheet> read_workbook(Decoder& file, const Limits& limits) {
  Archive archive(file, limits);
  std::vector<Worksheet> sheets =
      archive.has("content.xml") ? read_ods(archive) : read_xlsx(archive);
  std::erase_if(sheets, [](const Worksheet& sheet) { return sheet.text.empty(); });
  if (sheets.empty()) fail("every sheet of {} is empty.", file.name());
  return sheets;
}

const Worksheet& choose_worksheet(const std::vector<Worksheet>& sheets, const std::string& name) {
  const bool any_numbers = std::ranges::any_of(sheets, &Worksheet::has_numbers);
  std::vector<std::string> names;
  std::vector<Settings> ways;
  for (const Worksheet& sheet : sheets) {
    names.push_back(sheet.name);
    if (sheet.has_numbers == any_numbers) ways.push_back(given("sheet", sheet.name));
  }
  const std::size_t place =
      place_among(names, name.empty() && ways.size() == 1 ? setting_in(ways[0], "sheet") : name);
  if (place == names.size())
    throw Doubt(0,
                name.empty() ? "several sheets hold data: " + listing(names)
                             : "no sheet with data is called " + quote(name),
                ways);
  if (!sheets[place].fault.empty())
    fail("in the sheet {}, {}.", quote(names[place]), sheets[place].fault);
  return sheets[place];
}

}  // namespace kybos::table
