#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kybos/experiment.hpp"
#include "play/study.hpp"
#include "report/face_grids.hpp"
#include "report/tables.hpp"

namespace kybos::reports::story {

// A winner and a loser, by their places in the set.
using Pair = std::pair<std::size_t, std::size_t>;

// The exact figures of a point beside the rolled ones.
struct Evidence {
  ShownTable table{};
  // Wins in the table, as in "A beats B", for which the interval of the edge still reaches to 0.
  std::vector<std::string> unshown_wins{};
};

// A set that has been studied, with the words and tables that several points need.
struct Subject {
  const Study& study;
  double alpha;
  Control control;

  [[nodiscard]] std::size_t size() const { return study.set().size(); }
  [[nodiscard]] const WinMatrix& wins() const { return study.whole.wins; }
  [[nodiscard]] Duel chances(Pair pair) const { return wins().duel(pair.first, pair.second); }

  // A die's name, cut to fit a picture or a sentence.
  [[nodiscard]] std::string label(std::size_t die) const;
  // For a sentence: the label, in quotes if it could pass for several names.
  [[nodiscard]] std::string name(std::size_t die) const;
  [[nodiscard]] std::vector<std::string> names(const std::vector<std::size_t>& dice) const;
  // Empty if there are too many to draw.
  [[nodiscard]] std::optional<NamedFaces> faces(std::size_t die) const;
  [[nodiscard]] DiceDiagram::Box box(std::size_t die) const;
  // "A beats B, B beats C, and C beats A", with `last` in the place of "and".
  [[nodiscard]] std::string chain(const std::vector<Pair>& links, std::string_view last) const;

  // For rolls that a page needs and the study has not made. Each key gives other rolls.
  [[nodiscard]] Sampling further_sampling(std::uint64_t key) const;
  // The share of the trials that the first die wins, as they grow.
  [[nodiscard]] Measurement follow(const Duels& duels, Pair pair) const;
  // Adds a row to the evidence for each of the first few pairs.
  void add_rolled(Evidence& evidence, const Duels& duels, const std::vector<Pair>& pairs) const;
};

// A table with the columns of what is counted, exact, rolled, from and to.
ShownTable evidence_table(std::string what);
Cells evidence_row(const std::string& what, const Rational& exact, const Estimate& rolled);
// Such a table for each outcome of a roll, if there are few.
ShownTable evidence_table(std::string what, const Study::Roll& roll, double alpha);
// The share of the likeliest outcome, as the trials grow.
Measurement follow_likeliest(const Study::Roll& roll, const Subject& set);

// "wins 2 rolls in 3 (66.67%)", or with ties "wins 47.22% of the rolls and loses 44.44%".
std::string wins_phrase(const Duel& chances);
// For an arrow: "66.67%", or with ties "47.22% to 44.44%".
std::string wins_label(const Duel& chances);
std::string percent_of(const Rational& share);
// In words up to twelve.
std::string number_word(std::size_t number);

}  // namespace kybos::reports::story
