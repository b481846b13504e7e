#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <numeric>

namespace kybos {
namespace {

// Edits between two words, where swapping neighbours counts as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::size_t end = std::ranges::find_first_of(text, separators) - text.begin();
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

void append(std::vector<std::string>& texts, const std::vector<std::string>& more) {
  texts.insert(texts.end(), more.begin(), more.end());
}

std::string listing(const std::vector<std::string>& pieces, std::string_view last) {
  constexpr std::size_t most = 20;
  if (pieces.size() < 2) return join(pieces, "");
  const std::size_t shown = std::min(pieces.size(), most) - 1;
  const std::vector head(pieces.data(), pieces.data() + shown);
  const auto tail = pieces.size() > most ? grouped(pieces.size() - shown) + " more" : pieces.back();
  return join(head, ", ") + " " + std::string(last) + " " + tail;
}

std::string grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  const std::string plural = many.empty() ? std::string(one) + "s" : std::string(many);
  return grouped(number) + " " + (number == 1 ? std::string(one) : plural);
}

std::size_t character_size(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  return utf::is_valid_codepoint(code) ? next - text.data() : 0;
}

std::size_t characters(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    const auto lead = static_cast<unsigned char>(text.front());
    const bool c1_control = size == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
    if (size == 0 || lead < 0x20 || lead == 0x7F || c1_control) {
      result += is_space(text.front()) ? ' ' : '?';
    } else {
      result += text.substr(0, size);
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string shortened(std::string_view text, std::size_t most) {
  std::string shown = printable(text.substr(0, 4 * most + 4));
  if (characters(shown) <= most) return shown;
  std::size_t end = 0;
  for (std::size_t kept = 3; kept < most; ++kept) {
    end += character_size(std::string_view(shown).substr(end));
  }
  return shown.substr(0, end) + "...";
}

std::string quote(std::string_view text) { return "'" + shortened(text, 60) + "'"; }

std::size_t place_among(const std::vector<std::string>& names, std::string_view name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end())
    found =
        std::ranges::find(names, lower(name), [](const std::string& each) { return lower(each); });
  return found - names.begin();
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices) {
  constexpr std::size_t longest = 64;
  if (word.size() > longest) return {};
  const std::string wanted = lower(word);
  std::size_t best = 2 + wanted.size() / 5;
  std::string result;
  for (const auto& choice : choices) {
    const std::string known = lower(std::string_view(choice).substr(0, longest));
    const bool prefix = wanted.size() >= 3 && (known.starts_with(wanted) ||
                                               (known.size() >= 4 && wanted.starts_with(known)));
    const std::size_t edits = prefix ? 1 : edit_distance(wanted, known);
    if (edits < best && edits < wanted.size()) {
      best = edits;
      result = " Did you mean " + printable(choice) + "?";
    }
  }
  return result;
}

}  // namespace kybos
