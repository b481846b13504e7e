// Text in brackets to a tree of literals. The JSON library reads whatever is JSON.

#include "table/literal.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "table/headers.hpp"

namespace kybos::table {
namespace {

using nlohmann::json;

void check_depth(std::size_t depth, const TableReader& reader, std::size_t line) {
  constexpr std::size_t deepest = 20;
  if (depth > deepest) reader.fail_at(line, "brackets may be nested {} deep.", deepest);
}

// Takes the library's events and not its document, so that decimals stay exact and rows keep
// their lines.
struct JsonEvents {
  const TableReader& reader;
  std::istringstream in{std::string(reader.ahead())};
  std::vector<Literal> open{Literal{.bracket = '['}};
  std::string last_key{};
  std::size_t counted = 0;
  std::size_t line = 1;

  bool null() { return add(""); }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add(text); }
  bool string(const std::string& text) { return add(clean(text)); }
  bool key(const std::string& text) { return (last_key = clean(text), true); }
  bool start_object(std::size_t /*size*/) { return add("", '{'); }
  bool start_array(std::size_t /*size*/) { return add("", '['); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open[open.size() - 2].items.push_back(std::move(open.back()));
    return (open.pop_back(), true);
  }
  static bool binary(const json::binary_t& /*bytes*/) { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const json::exception& /*error*/) {
    return false;
  }

  bool add(std::string text, char bracket = 0) {
    // The library has read one character past a number, which may be the end of its line.
    const std::size_t read = in.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    for (; counted + 1 < read; ++counted) line += reader.ahead()[counted] == '\n' ? 1 : 0;
    (bracket != 0 ? open : open.back().items)
        .push_back({std::exchange(last_key, ""), std::move(text), bracket, line, line});
    check_depth(open.size(), reader, line);
    return true;
  }
};

// What JSON does not allow: other quotes and brackets, bare words, calls, and lists without commas.
class LooseParser {
 public:
  explicit LooseParser(const TableReader& reader) : reader_(reader), text_(reader.ahead()) {}

  Literal container(char bracket, std::size_t depth) {
    Literal list{.bracket = bracket, .line = line_, .row = row_};
    check_depth(depth, reader_, line_);
    std::string key;
    while (skip_blanks()) {
      const char c = text_[0];
      if (c == ']' || c == '}' || c == ')') {
        if (depth == 0) reader_.fail_at(line_, "this bracket was never opened.");
        text_.remove_prefix(1);
        return list;
      }
      if (c == ':' && bracket == '(')
        reader_.fail_at(line_, "write out the numbers of a run such as 1:6.");
      if ((c == ':' || c == '=' || text_.starts_with("<-")) && !list.items.empty()) {
        key = list.items.back().text;
        list.items.pop_back();
        text_.remove_prefix(c == '<' ? 2 : 1);
      } else if (Literal next = item(depth);
                 depth > 0 || next.is_quoted || !is_among(next.text, keywords)) {
        list.items.push_back(std::move(next));
        list.items.back().key = std::exchange(key, "");
      }
    }
    if (depth > 0) reader_.fail_at(list.line, "a bracket is never closed.");
    return list;
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = text_.substr(0, size);
    text_.remove_prefix(taken.size());
    line_ += std::ranges::count(taken, '\n');
    row_ += std::ranges::count(taken, '\n') + std::ranges::count(taken, ';');
    return taken;
  }

  // False at the end of the text.
  bool skip_blanks() {
    take(text_.find_first_not_of(" \t\r\n,;"));
    while (starts_remark(text_)) {
      take(text_.find('\n'));
      take(text_.find_first_not_of(" \t\r\n,;"));
    }
    return !text_.empty();
  }

  Literal item(std::size_t depth) {
    const char c = text_[0];
    if (c == '[' || c == '{' || c == '(') return container(take(1)[0], depth + 1);
    Literal word{.line = line_, .row = row_, .is_quoted = c == '"' || c == '\''};
    if (word.is_quoted) {
      for (take(1); !text_.empty() && text_[0] != c; word.text += take(1)) {
        if (text_[0] == '\\') take(1);
      }
      take(1);
    } else {
      word.text = take(text_.find_first_of(" \t\r\n,;:=<()[]{}", 1));
      if (text_.starts_with('(') && is_letter(c))
        return value_of_call(word.text, container(take(1)[0], depth + 1), reader_);
    }
    word.text = word.text == "None" ? "" : clean(word.text);
    return word;
  }

  const TableReader& reader_;
  std::string_view text_;
  std::size_t line_ = 1;
  std::size_t row_ = 1;
};

}  // namespace

Literal parse_literals(const TableReader& reader) {
  JsonEvents events{reader};
  while (!(events.in >> std::ws).eof()) {  // JSON Lines has one value after another
    if (!json::sax_parse(events.in, &events, json::input_format_t::json, false))
      return LooseParser(reader).container('[', 0);
  }
  return std::move(events.open[0]);
}

}  // namespace kybos::table
