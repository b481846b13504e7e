#include "table/headers.hpp"

#include <algorithm>
#include <array>

#include "table/cells.hpp"

namespace kybos::table {
namespace {

// The words that give a header its role, by where they stand in it. The first role to match holds.
struct Vocabulary {
  Role role;
  std::string_view alone{};  // The whole header, which may go on with "id" or "name"
  std::string_view first{};
  std::string_view last{};
};

// Means, indexes and notes may be left out on their word alone, so those can mean nothing else.
constexpr std::array<Vocabulary, 14> vocabularies{{
    {.role = Role::total,
     .first = " total totals sum summe gesamt insgesamt totale totaal somme suma ",
     .last = " total totals "},
    {.role = Role::mean, .first = " mean average avg mittelwert ", .last = " average mean "},
    {.role = Role::note,
     .alone = " ev modifier mod bonus dc ac price cost distinct rank version sd std ",
     .first = " cumulative cum relative rel fx expected theoretical expectation median variance "
              "stdev note "
              "notes comment comments remark remarks "},
    {.role = Role::note,
     .alone = " row_min row_minimum row_minima column_max column_maximum column_maxima "},
    {.role = Role::die, .alone = " die dice würfel wuerfel dado dé colour color "},
    {.role = Role::owner, .alone = " name player student pupil group team "},
    {.role = Role::batch, .alone = " set brand maker manufacturer material bag kit batch "},
    {.role = Role::person, .alone = " user username author who person character roller speaker "},
    {.role = Role::dice_count, .alone = " number_of_dice num_dice n_dice ndice dice_count "},
    {.role = Role::roll,
     .alone = " roll rolls throw toss flip wurf reroll die_roll dice_roll raw_roll natural "},
    {.role = Role::index,
     .alone = " session game match turn round move ply attempt trial obs observation row seed day "
              "weekday week month year hour time rownames unnamed_0 runde spiel ",
     .last = " index idx id timestamp date datetime datum "},
    {.role = Role::count,
     .alone = " number_of_rolls number_of_throws trials # ",
     .last = " count counts frequency frequencies freq f n times tally observed occurrences weight "
             "weights anzahl häufigkeit "},
    {.role = Role::face,
     .last = " face faces side sides value values result results outcome outcomes pips score "
             "augenzahl ergebnis "},
    {.role = Role::share,
     .alone = " p ",
     .first = " percent percentage % share proportion ",
     .last = " % probability probabilities prob probs chance "},
}};

// Lower case, without the marks and units that headers carry.
std::vector<std::string> words_of(std::string_view header) {
  std::string text;
  for (std::size_t i = 0; i < header.size() && header[i] != '('; ++i) {
    if (i > 0 && header[i] != lower(header[i]) && header[i - 1] >= 'a' && !header.ends_with("dF"))
      text += ' ';  // camelCase
    text += lower(header[i]);
  }
  return split(text, " _-.:");
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  for (auto at = words.find(word, 1); at < words.size() && at + word.size() < words.size();
       at = words.find(word, at + 1)) {
    if (words[at - 1] == ' ' && words[at + word.size()] == ' ') return true;
  }
  return false;
}

Role role_of(std::string_view header) {
  if (header.find_first_not_of("0123456789-.:/ ") == std::string_view::npos) return Role::other;
  const auto words = words_of(header);
  if (words.empty()) return Role::other;
  // "Total 2" is one of several, and "Average die" and a capital letter are the names of dice.
  if ((words.size() > 1 && words[0] != "unnamed" &&
       (is_digit(words.back()[0]) || words.back() == "die")) ||
      (header.size() == 1 && header != lower(header)))
    return Role::other;
  const bool numbers = words.size() == 2 && is_among(words[1], " # no nr num number id index ");
  const bool names = words.size() == 2 && is_among(words[1], " type name label colour color ");
  const std::string subject = numbers || names ? words[0] : join(words, "_");
  for (const auto& [role, alone, first, last] : vocabularies) {
    if (role == Role::roll && (numbers || names) && is_among(subject, alone))
      return numbers ? Role::index : Role::other;
    if (is_among(subject, alone) || is_among(words[0], first) || is_among(words.back(), last))
      return role;
  }
  return Role::other;
}

NumberedHeader without_number(std::string_view header) {
  if (cell_faces(header)) return {"", header};
  const auto last_word = header.rfind(' ') + 1;
  const auto digits = is_number(header.substr(last_word)) &&
                              header.find_first_of(".,", last_word) < header.size() - 1
                          ? last_word
                          : header.find_last_not_of("0123456789") + 1;
  return {join(words_of(header.substr(0, digits)), " "), header.substr(digits)};
}

std::string face_heading(std::string_view header) {
  static const std::vector<std::string> words =
      split("one two three four five six seven eight nine ten eleven twelve", " ");
  const auto [stem, number] = without_number(header);
  if (!number.empty())
    return std::string(is_among(stem, " face side count freq ") ? number : header);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string face = std::to_string(i + 1);
    if (stem == words[i] || stem == words[i] + (i == 5 ? "es" : "s") || stem == face + "s")
      return face;
  }
  return std::string(header);
}

bool is_wordy(const Row& row) { return std::ranges::none_of(row.cells, is_numeric); }

}  // namespace kybos::table
