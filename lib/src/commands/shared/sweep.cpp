#include "commands/shared/sweep.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "exact/evaluator.hpp"

namespace kybos::reports {
namespace {

void collect_notes(const Expression& roll, const Control& control,
                   std::vector<std::string>& notes) {
  constexpr std::size_t most_notes = 10;
  if (notes.size() >= most_notes) return;
  std::vector<std::string> found = roll.notes();
  if (const auto cutoff = exact::cutoff_of(roll, control)) {
    const std::string reach = cutoff->chance ? fmt::format(", and reaches that with chance {}",
                                                           rounded(ways_of(*cutoff->chance)))
                                             : "";
    found.push_back(fmt::format("in {}, a die explodes at most {} (the depth){}. {} changes this.",
                                shortened(roll.text(), 40), counted(cutoff->depth, "time"), reach,
                                mention("depth")));
  }
  for (const std::string& note : found) {
    if (std::ranges::find(notes, note) == notes.end()) notes.push_back(note);
  }
}

}  // namespace

Sweep::Sweep(std::vector<Expression> rolls, const Control& control) : rolls_(std::move(rolls)) {
  if (rolls_.empty()) fail("give at least one expression, such as 3d6.");
  std::set<std::string> names;
  for (const Expression& roll : rolls_) {
    for (const auto& entry : roll.options().values) names.insert(entry.first);
    collect_notes(roll, control, notes_);
  }
  names_.assign(names.begin(), names.end());
}

std::string Sweep::label(std::size_t roll) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : rolls_[roll].options().values)
    values.push_back(fmt::format("{}={}", name, value));
  const bool one_text = std::ranges::all_of(
      rolls_, [&](const Expression& other) { return other.text() == rolls_[0].text(); });
  if (values.empty() || !one_text || rolls_.size() == 1)
    values.insert(values.begin(), shortened(rolls_[roll].text(), 40));
  return join(values, ", ");
}

std::vector<std::string> Sweep::restated() const {
  constexpr std::size_t most = 12;
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < std::min(rolls_.size(), most); ++i)
    lines.push_back(fmt::format("{}: {}.", label(i), shortened(rolls_[i].describe(), 1000)));
  if (rolls_.size() > most) lines.push_back(fmt::format("And {} more.", rolls_.size() - most));
  return lines;
}

Table Sweep::table(const TableLayout& layout,
                   std::function<void(std::size_t, const RowSink&)> fill) const {
  Heading heading(layout);
  for (const std::string& name : names_)
    heading.columns.push_back((std::ranges::count(heading.columns, name) > 0 ? "set_" : "") + name);
  return table_of(heading,
                  [rolls = rolls_, names = names_, fill = std::move(fill)](const RowSink& sink) {
                    bool wants_more = true;
                    Cells row;
                    for (std::size_t i = 0; i < rolls.size() && wants_more; ++i) {
                      const auto& values = rolls[i].options().values;
                      fill(i, [&](const Cells& middle) {
                        row = {rolls[i].text()};
                        row.insert(row.end(), middle.begin(), middle.end());
                        for (const std::string& name : names)
                          row.push_back(values.contains(name) ? to_cell(values.at(name)) : Cell());
                        return wants_more = sink(row);
                      });
                    }
                  });
}

std::vector<std::string> notes_on(const DiceSet& set, const Control& control) {
  std::vector<std::string> notes;
  for (const Die& die : set) collect_notes(die.roll(), control, notes);
  return notes;
}

}  // namespace kybos::reports
