#include <algorithm>
#include <array>

#include "readers/pair_list.hpp"

namespace kybos::readers {
namespace {

struct Verb {
  std::string_view text;
  bool forward;
};

constexpr std::array<Verb, 9> verbs{{{" beats ", true},
                                     {" beat ", true},
                                     {" defeats ", true},
                                     {" loses to ", false},
                                     {"->", true},
                                     {"=>", true},
                                     {"\u2192", true},
                                     {">", true},
                                     {"<", false}}};

// The first verb in the text, and where it stands.
std::pair<const Verb*, std::size_t> find_verb(std::string_view text) {
  const auto same = [](char a, char b) { return lower(a) == b; };
  for (std::size_t at = 0; at < text.size(); ++at) {
    for (const Verb& verb : verbs) {
      if (std::ranges::equal(text.substr(at, verb.text.size()), verb.text, same))
        return {&verb, at};
    }
  }
  return {nullptr, text.size()};
}

std::vector<std::string> names_in(std::string_view list) {
  std::string text(list);
  for (auto at = text.find(" and "); at != std::string::npos; at = text.find(" and ", at))
    text.replace(at, 5, "  ,  ");
  std::vector<std::string> names = split(text, ",{}\"");
  for (std::string& name : names) name = std::string(without_emphasis(name));
  return names;
}

bool is_nobody(const std::string& name) {
  const std::string word = lower(name);
  return word == "nobody" || word == "no one" || word == "none" || word == "nothing";
}

// Without what follows the names: "(5/9)", "with probability 5/9", "but not C" or a full stop.
std::string without_remark(std::string text) {
  if (text.ends_with('.')) text.pop_back();
  if (const auto open = text.rfind(" ("); text.ends_with(')') && open != std::string::npos &&
                                          text.find_first_of("/.%", open) != std::string::npos)
    text.erase(open);
  for (const char* remark : {" with probability ", " with chance ", " but not "}) {
    const auto at = lower(text).find(remark);
    if (at != std::string::npos && find_verb(text.substr(at)).first == nullptr) text.erase(at);
  }
  return text;
}

// A verb may have a cell to itself.
std::string sentence_of(const Row& row) {
  return row.cells.size() == 3 && find_verb(" " + row.cells[1] + " ").second <= 1
             ? join(row.cells, " ")
             : row.raw;
}

// "A beats B beats C" and "A beats B, C; B beats C".
void read_sentence(PairList& list, const Row& row) {
  const std::string line = sentence_of(row);
  for (const std::string& statement : split(without_marker(line), ";")) {
    const std::string plain = without_remark(statement);
    std::string_view text = plain;
    auto [verb, at] = find_verb(text);
    std::vector<std::string> left = names_in(text.substr(0, at));
    do {
      if (verb == nullptr || left.empty()) list.fail_pair(row);
      const bool forward = verb->forward;
      text.remove_prefix(at + verb->text.size());
      std::tie(verb, at) = find_verb(text);
      std::vector<std::string> right = names_in(text.substr(0, at));
      if (right.empty()) list.fail_pair(row);
      if (is_nobody(right[0])) {
        for (const std::string& name : left) list.place_of(name);
        break;
      }
      if (verb != nullptr && right.size() > 1)
        list.sheet.reader.fail_at(
            row.line,
            "this line can be read in two ways. Put a semicolon or a new line "
            "between its statements.");
      for (const std::string& a : left) {
        for (const std::string& b : right) list.add(forward ? a : b, forward ? b : a, row.line);
      }
      left = std::move(right);
    } while (verb != nullptr);
  }
}

}  // namespace

bool is_sentence(const Row& row) { return find_verb(sentence_of(row)).first != nullptr; }

void read_sentences(PairList& list) {
  for (const Row& row : list.sheet.lines) {
    if (list.names.empty() && !is_sentence(row))
      list.sheet.note_title(row);
    else
      read_sentence(list, row);
  }
}

}  // namespace kybos::readers
