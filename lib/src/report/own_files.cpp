// Tells the files that kybos wrote from those of the user.
//
// A list kept in the folder would not do: earlier releases kept none, and it would be wrong after
// an interrupted run, or once the user has put another file in the place of one. So each file is
// known by its own content. A page and a chart have markup that only kybos writes, and a table has
// one of kybos's headers for a table of its name.

#include "report/own_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "kybos/render.hpp"

namespace kybos::render {
namespace {

using Path = std::filesystem::path;

// The headers that the first release gave a file, where they depend on the command or its options.
// One that ends in a comma goes on with names of the user's. When a table gains a column, its old
// header is added here.
const std::multimap<std::string, std::string>& released_headers() {
  static const std::string pairs = "a,b,win,tie,loss,winner";
  static const std::string played =
      pairs + ",simulated_win,low,high,p_value,adjusted_p,verdict,simulated_tie,simulated_loss";
  static const std::string census = "dice,tied_pairs,cycles,tied_share,cycle_share";
  static const std::string game = "value,complete,row_strategies,column_strategies";
  static const std::multimap<std::string, std::string> headers{
      {"bins", "die,from,to,observed,expected"},
      {"bins", "expression,from,to,observed,expected,"},
      {"counts", "expression,outcome,count,"},
      {"counts", "expression,outcome,observed,expected,probability,share,low,high,"},
      {"cycles", "a,b,c"},
      {"cycles", "cycle,length,least_win,strongest"},
      {"distribution", "expression,outcome,probability,at_least,at_most,"},
      {"pairs", pairs},
      {"pairs", played},
      {"pairs", "dice," + pairs},
      {"pairs", "dice," + played},
      {"players", "die,outright,shared"},
      {"players", "die,outright,shared,simulated_outright,low,high,p_value,verdict"},
      {"power", "alpha,power,rolls"},
      {"power", "die,rolls,alpha,power,detectable_bias,bias,rolls_needed"},
      {"rolls", "expression,roll,outcome,"},
      {"sets", "name,dice,title,source"},
      {"sets", "set,die,faces"},
      {"summary", census},
      {"summary", census + ",tied_pairs_low,tied_pairs_high,cycles_low,cycles_high,trials,seed"},
      {"summary", game},
      {"summary", game + ",guaranteed,exploitability"},
      {"summary", "count"},
      {"summary", "dice,transitive,three_cycles,cycles_complete,least_win"},
      {"summary", "expression,total,mean,variance,sd,min,median,max,"},
      {"summary", "least_win,proved,status,bound,smallest_values,wrong_pairs"},
      {"summary", "opponents,choices,answered"},
      {"test", "expression,trials,seed,statistic,df,p_value,verdict,adjusted_p,"}};
  return headers;
}

std::string start_of(const Path& path, std::size_t bytes = 1U << 20U) {
  std::string text(bytes, '\0');
  std::ifstream file(path, std::ios::binary);
  text.resize(file.read(text.data(), std::ssize(text)).gcount());
  return text;
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_our_page(std::string_view text) {
  return text.starts_with("<!DOCTYPE html>\n") && has(text, "<body>\n<main class=\"kybos\">\n");
}

bool links_to(const Path& our_page, const Path& file) {
  constexpr std::size_t longest_page = 16U << 20U;
  const std::string text = start_of(our_page, longest_page);
  return is_our_page(text) && has(text, fmt::format(R"(<a href="{}">)", file.generic_string()));
}

bool is_our_chart(std::string_view text) {
  return text.starts_with(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 )") &&
         has(text, R"( role="img" font-family="Helvetica, Arial, sans-serif" )");
}

// The first line of a table, with the options for spreadsheets undone. kybos ends it with CRLF.
std::string header_of(std::string_view text) {
  if (text.starts_with("\uFEFF")) text.remove_prefix(3);
  const auto end = text.find("\r\n");
  std::string header(text.substr(0, end == std::string_view::npos ? 0 : end));
  std::ranges::replace(header, ';', ',');
  return header;
}

std::string header_of(const Table& table) {
  std::ostringstream out;
  write_csv(out, {table.name, table.columns, [](const RowSink& /*sink*/) {}});
  return header_of(out.str());
}

// A matrix has the user's names as its columns, and its first row starts with the first of them.
bool is_matrix(const std::string& name, const std::string& header, std::string_view text) {
  if (!name.starts_with("matrix") || !header.starts_with("die")) return false;
  const std::string first_row = header_of(text.substr(text.find("\r\n") + 2));
  const auto names = split(header, ",");
  return names.size() > 1 && first_row.starts_with(names[1]);
}

// So do a grid, whose columns are faces, and a sweep.
bool has_users_columns(const std::string& name, const std::string& header, std::string_view text) {
  if (name == "grid") return header.starts_with("face,");
  if (name == "sweep") return header.starts_with("expression,") && header.ends_with(",mean,sd");
  return is_matrix(name, header, text);
}

bool is_our_table(const Path& folder, const Path& name, const Table& table) {
  const std::string text = start_of(folder / name);
  const std::string header = header_of(text);
  if (header.empty()) return false;
  if (header == header_of(table)) return true;
  const auto [first, end] = released_headers().equal_range(table.name);
  if (std::any_of(first, end, [&](const auto& known) {
        return known.second.ends_with(',') ? (header + ",").starts_with(known.second)
                                           : header == known.second;
      }))
    return true;
  return has_users_columns(table.name, header, text) &&
         is_our_page(start_of(folder / "index.html"));
}

}  // namespace

bool is_ours_to_replace(const Path& folder, const Path& name, const Table* table) {
  const Path path = folder / name;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return true;
  if (table != nullptr) return is_our_table(folder, name, *table);
  return name.extension() == ".svg" ? is_our_chart(start_of(path)) : is_our_page(start_of(path));
}

bool has_layout_among(const Path& file, const Table& table,
                      const std::vector<TableLayout>& layouts) {
  const std::string header = header_of(start_of(file));
  return std::ranges::any_of(layouts, [&](const TableLayout& layout) {
    return layout.name == table.name && (header == join(layout.column_names(false), ",") ||
                                         header == join(layout.column_names(true), ","));
  });
}

bool is_listed_in_our_page(const Path& folder, const Path& name) {
  // A part's files are listed in its own page. The release listed them in that of the whole.
  const Path path = folder / name;
  return (links_to(path.parent_path() / "index.html", name.filename()) ||
          links_to(folder / "index.html", name)) &&
         !header_of(start_of(path)).empty();
}

void fail_foreign(const std::vector<std::string>& paths) {
  throw_error(Error::Kind::io, fmt::format("cannot replace {}, which kybos did not write. Nothing "
                                           "was written. Choose another folder, or use {}.",
                                           listing(paths), mention("force")));
}

}  // namespace kybos::render
