#include "report/told_apart.hpp"

#include <algorithm>
#include <string_view>

#include "base/text.hpp"

namespace kybos {
namespace {

using NameWords = std::vector<std::string_view>;

// "n=3" is one word.
bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '=' || (c & 0x80) != 0; }

// Each word has the signs and the spaces that follow it.
NameWords words_of_name(std::string_view name) {
  constexpr std::size_t longest = 16;
  NameWords words;
  while (!name.empty()) {
    std::size_t end = 1;
    while (end < name.size() &&
           (is_continuation(name[end]) ||
            (end < longest && (is_in_word(name[end - 1]) || !is_in_word(name[end])))))
      ++end;
    words.push_back(name.substr(0, end));
    name.remove_prefix(end);
  }
  return words;
}

std::string with_gaps(const NameWords& words, const std::vector<bool>& is_kept) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is_kept[i]) {
      text += words[i];
    } else if (i == 0 || is_kept[i - 1]) {
      text.erase(text.find_last_not_of(" .") + 1);
      text += "...";
    }
  }
  return text;
}

// It keeps each word at which it parts from another name, and then what else fits: first the words
// after the last of those, and then the words from the start.
std::string cut_name(const std::string& name, const NameWords& words,
                     const std::vector<NameWords>& all, std::size_t most) {
  std::vector<bool> is_kept(words.size());
  std::size_t last = 0;
  for (const NameWords& other : all) {
    const auto own = std::ranges::mismatch(words, other).in1;
    if (own == words.end()) continue;
    const auto place = static_cast<std::size_t>(own - words.begin());
    is_kept[place] = true;
    last = std::max(last, place);
  }
  const auto needed =
      static_cast<std::size_t>(words[last].data() - name.data()) + words[last].size();
  if (characters(std::string_view(name).substr(0, needed)) + 3 <= most)
    return shortened(name, most);
  for (const std::size_t from : {last, std::size_t{0}}) {
    for (std::size_t i = from; i < words.size(); ++i) {
      if (is_kept[i]) continue;
      is_kept[i] = true;
      is_kept[i] = characters(with_gaps(words, is_kept)) <= most;
      if (!is_kept[i]) break;
    }
  }
  return with_gaps(words, is_kept);
}

}  // namespace

std::vector<std::string> told_apart(const std::vector<std::string>& names, std::size_t most) {
  constexpr std::size_t most_compared = 200;  // No table or chart shows more that are so long.
  std::vector<std::string> whole;
  for (const std::string& name : names) whole.push_back(printable(name));
  std::vector<NameWords> words;
  for (std::size_t i = 0; i < std::min(whole.size(), most_compared); ++i)
    words.push_back(words_of_name(whole[i]));
  std::vector<std::string> cut;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool is_compared = i < words.size() && characters(whole[i]) > most;
    cut.push_back(is_compared ? cut_name(whole[i], words[i], words, most)
                              : shortened(whole[i], most));
  }
  return cut;
}

}  // namespace kybos
