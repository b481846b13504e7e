#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "kybos/report.hpp"

namespace kybos {

/// How exact values are written in CSV and JSON.
enum class Numbers {
  decimals,   ///< With a double's full precision, since spreadsheets read 5/9 as a date
  fractions,  ///< In lowest terms
};

/// How tables are written, and what they may replace.
struct OutputOptions {
  Numbers numbers = Numbers::decimals;
  bool bom = false;            ///< CSV starts with a byte-order mark, by which Excel knows UTF-8
  bool decimal_comma = false;  ///< CSV has decimal commas, and semicolons between its cells
  bool quote_big_integers = false;  ///< In JSON, integers past 2^53 are strings
  bool force = false;  ///< A folder's files are replaced even if they are not as kybos wrote them
};

/// The readable view: sentences, aligned tables and bars.
void write_text(std::ostream& out, const Report& report);
/// One table in the same style, up to 100,000 rows.
void write_text(std::ostream& out, const Table& table);

/// RFC 4180. Text that a spreadsheet would run as a formula gets an apostrophe in front.
void write_csv(std::ostream& out, const Table& table, const OutputOptions& options = {});

/// An object with a list of rows for each table.
void write_json(std::ostream& out, const std::vector<Table>& tables,
                const OutputOptions& options = {});

/// The readable view and the charts as a piece of HTML that needs no other file.
void write_html(std::ostream& out, const Report& report);

/// Every table as CSV, every chart as SVG, and an index.html. They replace all the files of the
/// folder's last report, together or not at all. It writes nothing if that would replace one of the
/// report's inputs or, without `force`, a file that is not as kybos wrote it.
void write_folder(const std::filesystem::path& folder, const Report& report,
                  const OutputOptions& options = {});

/// A chart.
struct Figure {
  std::string name{};
  std::string title{};
  std::string caption{};
  std::string svg{};
};

/// A report's charts, each as an SVG document.
std::vector<Figure> figures(const Report& report);

}  // namespace kybos
