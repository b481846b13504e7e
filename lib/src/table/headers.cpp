#include "table/headers.hpp"

#include <algorithm>
#include <array>
#include <span>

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

constexpr std::array<Vocabulary, 13> vocabularies{{
    {.role = Role::total,
     .alone = " row_min row_minimum row_minima column_max column_maximum column_maxima ",
     .first = " total totals sum summe gesamt insgesamt totale totaal somme suma mean average avg "
              "mittelwert ",
     .last = " total totals average mean "},
    {.role = Role::note,
     .alone = " ev modifier mod bonus dc ac target success hit crit price cost distinct ",
     .first = " cumulative cum relative rel fx expected expectation median variance stdev "},
    {.role = Role::die, .alone = " die dice würfel wuerfel dado dé colour color "},
    {.role = Role::owner, .alone = " name player student pupil group team "},
    {.role = Role::batch, .alone = " set brand maker manufacturer material bag kit "},
    {.role = Role::person, .alone = " user username author who person character roller "},
    {.role = Role::dice_count, .alone = " number_of_dice num_dice n_dice ndice dice_count "},
    {.role = Role::roll,
     .alone = " roll rolls throw toss flip wurf reroll die_roll dice_roll raw_roll natural "},
    {.role = Role::index,
     .alone = " # session game match turn move ply level run batch attempt seed seat table line "
              "day weekday week month year hour rownames runde spiel ",
     .first = " unnamed ",
     .last = " obs observation index idx id no nr trial row i time timestamp date datetime datum "
             "round "},
    {.role = Role::count,
     .alone = " number_of_rolls number_of_throws ",
     .last = " count counts frequency frequencies freq f n times tally observed occurrences weight "
             "weights anzahl häufigkeit "},
    {.role = Role::face,
     .last = " face faces side sides value values result results outcome outcomes pips score "
             "augenzahl ergebnis "},
    {.role = Role::share,
     .alone = " p ",
     .first = " percent percentage % share proportion ",
     .last = " % probability probabilities prob probs chance "},
    {.role = Role::note, .first = " note notes comment comments remark remarks "},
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

Role role_among(std::string_view header, std::span<const Vocabulary> known) {
  const auto words = words_of(header);
  // "Total 2" is one of several, and a capital letter is more likely the name of a die.
  if (words.empty() || (words.size() > 1 && is_digit(words.back()[0]) && words[0] != "unnamed") ||
      (header.size() == 1 && header != lower(header)))
    return Role::other;
  const bool numbers = words.size() == 2 && is_among(words[1], " # no nr num number id index ");
  const bool names = words.size() == 2 && is_among(words[1], " type name label colour color ");
  const std::string subject = numbers || names ? words[0] : join(words, "_");
  for (const auto& [role, alone, first, last] : known) {
    if (role == Role::roll && (numbers || names) && is_among(subject, alone))
      return numbers ? Role::index : Role::other;
    if (is_among(subject, alone) || is_among(words[0], first) || is_among(words.back(), last))
      return role;
  }
  return numbers && is_among(words[0], " trial row obs observation round ") ? Role::index
                                                                            : Role::other;
}

}  // namespace

bool is_among(std::string_view word, std::string_view words) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

Role role_of(std::string_view header) { return role_among(header, vocabularies); }

NumberedHeader without_number(std::string_view header) {
  if (cell_faces(header)) return {"", header};
  const auto digits = header.find_last_not_of("0123456789") + 1;
  return {join(words_of(header.substr(0, digits)), " "), header.substr(digits)};
}

bool is_summary(const Row& row) {
  if (row.raw.find("dtype: ") != std::string::npos)
    return true;  // The last line that pandas prints
  const auto word = std::ranges::find_if(
      row.cells, [](const std::string& cell) { return !cell.empty() && !is_number(cell); });
  const std::span totals = std::span(vocabularies).first(1);
  return word != row.cells.end() && role_among(*word, totals) == Role::total;
}

}  // namespace kybos::table
