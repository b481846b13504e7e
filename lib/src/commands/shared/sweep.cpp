#include "commands/shared/sweep.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/variations.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "report/told_apart.hpp"

namespace kybos::reports {
namespace {

std::string heading_of_program(const Expression& roll) {
  const std::vector<std::string> values = value_texts(roll.options().values);
  return fmt::format(
      "{}{}, as it was read:", roll.options().file.empty() ? "The program" : roll.options().file,
      values.empty() ? "" : " with " + join(values, ", "));
}

std::string_view manner_of(Play play) {
  switch (play) {
    case Play::best: return "takes the best option";
    case Play::rule:
      return "follows the rule where there is one, and otherwise takes the best option";
    case Play::random: return "takes each open option with the same chance";
    case Play::worst: return "takes the worst option";
  }
  unreachable();
}

// A sentence for each way in which a game is played.
std::vector<std::string> plays_of(const std::vector<Expression>& rolls) {
  std::map<Play, bool> has_opponent;
  for (const Expression& roll : rolls) {
    if (has_choice(roll)) has_opponent[play_of(roll)] |= program::has_opponent(*program_of(roll));
  }
  std::vector<std::string> sentences;
  for (const auto& [play, is_duel] : has_opponent) {
    sentences.push_back(fmt::format("Under {} play, {} {}.{}", name_of(play),
                                    is_duel ? "player 1" : "the player", manner_of(play),
                                    is_duel ? " Player 2 replies as well as possible." : ""));
  }
  return sentences;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines{""};
  for (const char c : text) {
    if (c == '\n')
      lines.emplace_back();
    else
      lines.back() += c;
  }
  return lines;
}

void collect_notes(const Expression& roll, std::vector<std::string>& notes) {
  constexpr std::size_t most_notes = 10;
  if (ExpressionAccess::is_anydice(roll)) return;
  for (const std::string& note : roll.notes()) {
    if (notes.size() < most_notes && std::ranges::find(notes, note) == notes.end())
      notes.push_back(note);
  }
}

}  // namespace

Sweep::Sweep(std::vector<Expression> rolls) : rolls_(std::move(rolls)) {
  if (rolls_.empty()) fail("give at least one expression, such as 3d6.");
  NameValues first_values;
  std::map<std::string_view, std::size_t> places;
  std::vector<std::string> titles;
  std::set<std::string_view> noted;
  for (const Expression& roll : rolls_) {
    for (const auto& [name, value] : roll.options().values) {
      names_.insert(name);
      if (first_values.try_emplace(name, value).first->second != value) varied_.insert(name);
    }
    const auto [place, is_new] = places.try_emplace(roll.title(), titles.size());
    if (is_new) titles.push_back(without_variations(roll.title()));
    title_of_roll_.push_back(place->second);
    // A note may quote a value, and would come again for each.
    if (!roll.notes().empty() && noted.insert(roll.text()).second) collect_notes(roll, notes_);
  }
  short_titles_ = told_apart(titles, 40);
}

std::string Sweep::label_with(std::size_t roll, const NameValues& values) const {
  std::vector<std::string> parts = value_texts(values);
  if (parts.empty() || short_titles_.size() > 1 || rolls_.size() == 1)
    parts.insert(parts.begin(), short_titles_[title_of_roll_[roll]]);
  return join(parts, ", ") + play_suffix(rolls_[roll]);
}

std::string Sweep::label(std::size_t roll) const {
  return label_with(roll, rolls_[roll].options().values);
}

std::string Sweep::brief_label(std::size_t roll) const {
  NameValues values = rolls_[roll].options().values;
  std::erase_if(values, [&](const auto& entry) { return !varied_.contains(entry.first); });
  return label_with(roll, values);
}

// A result is known by its text and its title. AnyDice can put a value into a title, as in
// "[N] dice". Where no title of a text comes twice, its outputs are known by their places.
Sweep::Results Sweep::results() const {
  std::map<std::string_view, std::set<std::size_t>> titles_of_text;
  std::map<std::string_view, std::set<NameValues>> values_of_text;
  std::set<std::string_view> repeats_title;
  for (std::size_t i = 0; i < rolls_.size(); ++i) {
    const std::string& text = rolls_[i].text();
    values_of_text[text].insert(rolls_[i].options().values);
    if (!titles_of_text[text].insert(title_of_roll_[i]).second) repeats_title.insert(text);
  }
  using Key = std::pair<std::string_view, std::size_t>;
  std::map<std::pair<Key, NameValues>, std::size_t> earlier;  // Rolls that are alike in both
  std::map<std::pair<Key, std::size_t>, std::size_t> places;
  Results results;
  for (std::size_t i = 0; i < rolls_.size(); ++i) {
    const Expression& roll = rolls_[i];
    const bool is_by_place =
        !repeats_title.contains(roll.text()) && values_of_text[roll.text()].size() > 1;
    const std::size_t output = ExpressionAccess::place_of_result(roll);
    const Key key{roll.text(), is_by_place ? output : title_of_roll_[i]};
    const auto [place, is_new] =
        places.try_emplace({key, earlier[{key, roll.options().values}]++}, results.titles.size());
    if (is_new)
      results.titles.push_back(is_by_place ? fmt::format("output {}", output + 1)
                                           : without_variations(roll.title()));
    results.of_roll.push_back(place->second);
  }
  results.titles = told_apart(results.titles, 60);
  std::map<std::string, int> copies;
  for (std::string& title : results.titles) {
    if (const int copy = ++copies[title]; copy > 1) title += fmt::format(" ({})", copy);
  }
  return results;
}

bool Sweep::has_tuples() const {
  return std::ranges::count(rolls_, ResultKind::tuple, &Expression::kind) > 0;
}

// Each text is restated once, with the first of its values. The later shows of a program add only
// their own lines.
View Sweep::restated() const {
  constexpr std::size_t most = 12;
  constexpr std::size_t most_lines = 100;
  View view;
  std::map<std::string_view, const Expression*> firsts;
  std::size_t count = 0;
  for (std::size_t i = 0; i < rolls_.size(); ++i) {
    const Expression& roll = rolls_[i];
    if (ExpressionAccess::is_anydice(roll)) continue;
    const Expression& first = *firsts.try_emplace(roll.text(), &roll).first->second;
    if (first.options().values != roll.options().values || ++count > most) continue;
    const std::string text = roll.describe();
    if (text.find('\n') == std::string::npos) {
      const bool is_echo = text == label(i) || text.starts_with("show \"");
      if (!is_echo || program_of(roll)->written->is_plain)
        view.lead.push_back(fmt::format("{}: {}.", label(i), shortened(text, 1000)));
      continue;
    }
    std::vector<std::string> lines = lines_of(text);
    if (ExpressionAccess::place_of_result(roll) > 0 && &first != &roll)
      lines = {lines.back()};
    else
      view.listing.push_back(heading_of_program(roll));
    for (std::size_t line = 0; line < lines.size(); ++line) {
      if (line < most_lines || line + 1 == lines.size())
        view.listing.push_back("  " + shortened(lines[line], 1000));
      if (line == most_lines && line + 1 < lines.size()) view.listing.emplace_back("  ...");
    }
  }
  if (count > most)
    (view.listing.empty() ? view.lead : view.listing)
        .push_back(fmt::format("And {} more.", count - most));
  append(view.lead, plays_of(rolls_));
  return view;
}

void Sweep::explain_anydice(Report& report) const {
  std::vector<std::string> sentences;
  std::vector<program::Output> outputs;
  for (const Expression& roll : rolls_) {
    if (ExpressionAccess::output(roll) == nullptr) continue;
    program::Output& output = outputs.emplace_back(*ExpressionAccess::output(roll));
    for (const std::string& value : value_texts(roll.options().values))
      output.label += ", " + value;
    const std::string& how_read = roll.notes()[0];
    if (sentences.empty() || sentences.back() != how_read) sentences.push_back(how_read);
  }
  if (outputs.empty()) return;
  append(sentences, program::caveats_of(outputs));
  amend(report, [&](Presentation& presentation) { presentation.understood = sentences; });
}

Heading Sweep::with_names(Heading heading) const {
  for (const std::string& name : names_) add_own_column(heading, name, "set_");
  return heading;
}

Table Sweep::rows_under(Heading heading, Fill fill, Finish finish) const {
  return table_of(std::move(heading), [rolls = rolls_, names = names_, fill = std::move(fill),
                                       finish = std::move(finish)](const RowSink& sink) {
    bool wants_more = true;
    Cells row;
    for (std::size_t i = 0; i < rolls.size() && wants_more; ++i) {
      const Cells values = value_cells(rolls[i].options().values, names);
      fill(i, [&](const Cells& middle) {
        row = {rolls[i].title()};
        row.insert(row.end(), middle.begin(), middle.end());
        row.insert(row.end(), values.begin(), values.end());
        if (finish) finish(rolls[i], row);
        return wants_more = sink(row);
      });
    }
  });
}

Table Sweep::table(Heading heading, Fill fill) const {
  return rows_under(with_names(std::move(heading)), std::move(fill), nullptr);
}

Table Sweep::table_around_names(const TableLayout& layout, const std::vector<std::string>& columns,
                                std::function<Cells(std::size_t)> row) const {
  // It is made as any other, and then the columns change places.
  Heading heading(layout);
  const auto move_names = [kept = std::ssize(heading.columns),
                           moved = std::ssize(columns)](auto& entries) {
    std::rotate(entries.begin() + kept, entries.begin() + kept + moved, entries.end());
  };
  append(heading.columns, columns);
  heading = with_names(std::move(heading));
  move_names(heading.columns);
  return rows_under(
      std::move(heading),
      [row = std::move(row)](std::size_t roll, const RowSink& sink) { sink(row(roll)); },
      [move_names](const Expression& /*roll*/, Cells& entries) { move_names(entries); });
}

Table Sweep::table_of_outcomes(const TableLayout& layout, Fill fill) const {
  Heading heading = with_names(layout);
  const std::size_t outcome = place_among(heading.columns, "outcome");
  const std::size_t first_part = heading.columns.size();
  std::map<std::string, std::size_t> columns;  // By the name of a part
  for (const Expression& roll : rolls_) {
    for (const std::string& name : roll.part_names()) {
      if (columns.try_emplace(name, heading.columns.size()).second)
        add_own_column(heading, name, "part_");
    }
  }
  return rows_under(std::move(heading), std::move(fill), [=](const Expression& roll, Cells& row) {
    row.resize(first_part + columns.size());
    const auto* tuple = std::get_if<Tuple>(&row[outcome]);
    if (tuple == nullptr) return;
    for (auto part = tuple->parts.begin(); const std::string& name : roll.part_names())
      row[columns.at(name)] = outcome_cell(*part++);
  });
}

std::string without_variations(const std::string& title) {
  try {
    syntax::Scanner in(title);
    if (take_variations(in).empty()) return title;
    in.skip_spaces();
    return in.rest().empty() ? title : title.substr(std::min(in.offset(), title.size()));
  } catch (const Error&) {
    return title;  // That of a show may be any text.
  }
}

Cells value_cells(const NameValues& values, const std::set<std::string>& names) {
  Cells row;
  for (const std::string& name : names)
    row.push_back(values.contains(name) ? to_cell(values.at(name)) : Cell());
  return row;
}

void add_own_column(Heading& heading, std::string name, std::string_view prefix) {
  while (std::ranges::count(heading.columns, name) > 0) name.insert(0, prefix);
  heading.columns.push_back(std::move(name));
}

std::string play_suffix(const Expression& roll) {
  const Play play = play_of(roll);
  return play == Play::best ? "" : fmt::format(" under {} play", name_of(play));
}

std::vector<std::string> notes_on(const DiceSet& set) {
  std::vector<std::string> notes;
  for (const Die& die : set) collect_notes(die.roll(), notes);
  return notes;
}

}  // namespace kybos::reports
