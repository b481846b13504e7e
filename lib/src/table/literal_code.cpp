// What R, Python and JavaScript put around a literal: a name to hold it, and calls that wrap it.

#include "table/headers.hpp"
#include "table/literal.hpp"

namespace kybos::table {
namespace {

// Whether the function gives its arguments as they are. Its module, as in np.array, is ignored.
bool only_wraps(std::string_view name) {
  return is_among(name.substr(name.rfind('.') + 1),
                  " array asarray matrix Matrix c list tuple dict Counter defaultdict OrderedDict "
                  "rbind frame tibble DataFrame Series int64 float64 freeze ");
}

// R's matrix(c(1, 2, 3, 4), nrow = 2) fills its columns first, unless it has byrow = TRUE.
Literal matrix_of_r(const Literal& arguments, const TableReader& reader) {
  const auto argument = [&](std::string_view key, std::size_t place) -> std::string {
    const auto named = std::ranges::find(arguments.items, key, &Literal::key);
    if (named != arguments.items.end()) return named->text;
    return place < arguments.items.size() && arguments.items[place].key.empty()
               ? arguments.items[place].text
               : "";
  };
  const std::vector<Literal>& cells = arguments.items[0].items;
  const auto size = std::ssize(cells);
  const Value given_width = cell_value(argument("ncol", 2)).value_or(0);
  const Value height =
      cell_value(argument("nrow", 1)).value_or(given_width > 0 ? size / given_width : 0);
  if (height < 1 || size == 0 || size % height != 0 ||
      (given_width != 0 && given_width != size / height))
    reader.fail_at(arguments.line, "nrow and ncol do not fit the {} of this matrix.",
                   counted(size, "number"));
  const bool by_row = argument("byrow", 3).starts_with('T');
  Literal matrix{.bracket = '[', .line = arguments.line};
  matrix.items.assign(height, matrix);
  for (Value i = 0; i < size; ++i)
    matrix.items[by_row ? i / (size / height) : i % height].items.push_back(cells[i]);
  return matrix;
}

}  // namespace

Literal value_of_call(std::string_view name, Literal arguments, const TableReader& reader) {
  if (!only_wraps(name))
    reader.fail_at(arguments.line, "kybos runs no code, so write out what {} gives.", quote(name));
  std::vector<Literal>& items = arguments.items;
  arguments.bracket = '[';
  std::erase_if(items, [](const Literal& each) { return each.key == "dtype"; });
  if (name == "matrix" && items.size() > 1) return matrix_of_r(arguments, reader);
  const bool wraps =
      name == "defaultdict" || (items.size() == 1 && items[0].key.empty() && name != "c");
  return wraps && !items.empty() ? std::move(items.back()) : arguments;
}

bool is_bracketed(std::string_view text) {
  std::size_t depth = 0;
  std::size_t opened = 0;
  bool round = false;  // Several round brackets are pairs or arithmetic
  std::string outside;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (starts_remark(text.substr(at)) || (c == '"' && depth > 0)) {
      const char end = c == '"' ? '"' : '\n';
      for (++at; at < text.size() && text[at] != end; ++at) at += text[at] == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{' || c == '(') {
      if (depth++ > 0) continue;
      std::vector<std::string> words = split(outside, " \t\r,;:=<-");
      std::erase_if(words, [](const std::string& word) { return is_among(word, keywords); });
      const bool call = c == '(' && !words.empty() && outside.ends_with(words.back());
      const bool keyed = outside.find_first_of(":=<") != std::string::npos;
      round = round || (c == '(' && !call);
      if (words.size() != std::size_t{keyed} + call || (call && !only_wraps(words.back())) ||
          (round && opened > 0))
        return false;
      ++opened;
      outside.clear();
    } else if (depth > 0) {
      depth -= c == ']' || c == '}' || c == ')' ? 1 : 0;
    } else if (c != '\n') {
      outside += c;
    } else if (!split(std::exchange(outside, ""), " ,;").empty()) {
      return false;
    }
  }
  return opened > 0;
}

}  // namespace kybos::table
