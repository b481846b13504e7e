// Dice that are numbered in another way than ordinary ones, and yet roll the same totals.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>

#include "base/text.hpp"
#include "commands/story/point.hpp"
#include "design/factors.hpp"
#include "design/ordinary_dice.hpp"
#include "report/histogram.hpp"
#include "values/faces.hpp"

namespace kybos::reports::story {
namespace {

using design::ordinary_die;

std::string ordinary_phrase(const Study::Ordinary& ordinary) {
  return fmt::format("{} ordinary {} ({})", number_word(ordinary.sides.size()),
                     ordinary.sides.size() == 1 ? "die" : "dice", ordinary.name);
}

std::string faces_sentence(const Subject& set) {
  constexpr std::size_t most_listed = 24;
  std::vector<std::string> dice;
  std::size_t listed = 0;
  for (std::size_t die = 0; die < set.size(); ++die) {
    const auto faces = set.faces(die);
    listed += faces ? faces->faces.size() : most_listed + 1;
    if (listed > most_listed) return "These dice are not numbered like ordinary ones.";
    dice.push_back(fmt::format("{} has {}{}", faces->name, die == 0 ? "the faces " : "",
                               fmt::join(faces->faces, ", ")));
  }
  return "Die " + listing(dice) + ".";
}

Chart totals_chart(const Study::Roll& sum, const Study::Ordinary& ordinary) {
  const Folding folding = fold({sum.exact}, 40);
  Plot plot{"total", "chance"};
  const auto add = [&](const std::string& name, const Distribution& exact) {
    Plot::Series& bars = plot.series.emplace_back(Plot::Series{name, Plot::Mark::bars});
    const std::vector<Integer> weights = folding.weights(exact);
    for (std::size_t r = 0; r < weights.size(); ++r) {
      if (!folding.is_tail(r))
        bars.points.push_back({folding.middle(r), ratio(weights[r], exact.total())});
    }
  };
  add("these dice", sum.exact);
  add(fmt::format("ordinary dice ({})", ordinary.name), ordinary.roll.exact);
  return {"totals",
          "The chance of each total",
          "In every pair of bars, both are exactly the same height.",
          {plot}};
}

void add_grids(Point& point, const Subject& set, const Study::Ordinary& ordinary) {
  if (set.size() != 2 || ordinary.sides.size() != 2) return;
  const auto ordinary_faces = [&](std::size_t die) {
    const Value sides = ordinary.sides[die];
    return NamedFaces{
        fmt::format("d{}", sides),
        faces_of(ordinary_die(sides), most_faces_drawn).value_or(std::vector<Value>())};
  };
  const auto first = set.faces(0);
  const auto second = set.faces(1);
  if (!first || !second || ordinary_faces(1).faces.empty()) return;
  const Distribution& exact = ordinary.roll.exact;
  const Outcome& likeliest = *std::ranges::max_element(exact, {}, &Outcome::weight);
  const std::string share =
      exact.total() == set.study.rolls.back().exact.total()
          ? fmt::format("{} of the {} squares", likeliest.weight.get_str(), exact.total().get_str())
          : percent_of(exact.probability(likeliest.value)) + " of the squares";
  point.more.push_back(
      {.heading = "Why: the same sums, in other places",
       .view = {.lead = {fmt::format(
                    "Each grid holds every way in which a pair can fall. The total "
                    "{} fills {} in both, and every other total matches too.",
                    likeliest.value, share)}},
       .pictures = {
           add_chart(point, sum_grid("sums", *first, *second)),
           add_chart(point, sum_grid("ordinary_sums", ordinary_faces(0), ordinary_faces(1)))}});
}

void add_doubles(Point& point, const Subject& set, const Study::Ordinary& ordinary) {
  constexpr std::size_t most_rows = 24;
  if (ordinary.sides.size() != set.size()) return;
  std::vector<Distribution> own_dice;
  std::vector<Distribution> ordinary_dice;
  for (std::size_t die = 0; die < set.size(); ++die) {
    own_dice.push_back(set.study.rolls[die].exact);
    ordinary_dice.push_back(ordinary_die(ordinary.sides[die]));
  }
  const design::Doubles own = design::doubles_of(own_dice);
  const design::Doubles usual = design::doubles_of(ordinary_dice);
  if (own.by_face == usual.by_face) return;

  std::map<Value, Cells> rows;
  for (const auto* doubles : {&own, &usual}) {
    for (const auto& [face, share] : doubles->by_face)
      rows.try_emplace(face, cells(face, Rational(), Rational()))
          .first->second[doubles == &own ? 1 : 2] = to_cell(share);
  }
  ShownTable table{.columns = {"every die shows", "these dice", "ordinary dice"},
                   .styles = std::vector(3, ColumnStyle::chance)};
  for (const auto& [face, row] : rows) {
    if (rows.size() <= most_rows) table.rows.push_back(row);
  }
  const std::string sentence =
      own.chance == usual.chance
          ? fmt::format(
                "They come up as often as with ordinary dice, with chance {}, but on other "
                "numbers.",
                chance(own.chance))
          : fmt::format(
                "Here that has the chance {}, against {} with ordinary dice, so a game in "
                "which it counts would play differently.",
                chance(own.chance), chance(usual.chance));
  point.more.push_back(
      {.heading = set.size() == 2 ? "What differs: doubles" : "What differs: rolls of one number",
       .view = {.lead = {"Sometimes every die shows the same number. " + sentence},
                .tables = {table}}});
}

// "x³", "x", or nothing.
std::string power_text(Value power) {
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  if (power == 0 || power == 1) return power == 0 ? "" : "x";
  std::string text = "x";
  for (const char c : std::to_string(power)) text += c == '-' ? "⁻" : raised.at(c - '0');
  return text;
}

// "1 − x + x²". The lowest coefficient is positive.
std::string polynomial_text(const algebra::Coefficients& coefficients) {
  std::string text;
  for (Value power = 0; const Integer& coefficient : coefficients) {
    const std::string size = Integer(abs(coefficient)).get_str();
    if (coefficient != 0) {
      text += text.empty() ? "" : coefficient < 0 ? " − " : " + ";
      text += (size == "1" && power > 0 ? "" : size) + power_text(power);
    }
    ++power;
  }
  return text;
}

// "x (1 + x) (1 + x + x²)", with the short factors first. A factor that repeats is written again.
std::string factors_text(const Distribution& die, const Control& control) {
  Budget budget(control);
  std::vector<design::Factor> factors;
  const Integer content = design::add_factors(factors, die, 1, budget);
  std::ranges::sort(factors, [](const design::Factor& a, const design::Factor& b) {
    const auto& [first, second] = std::tie(a.coefficients, b.coefficients);
    return first.size() != second.size() ? first.size() < second.size() : first > second;
  });
  std::vector<std::string> texts;
  if (content != 1 || die.min() != 0)
    texts.push_back((content == 1 ? "" : content.get_str()) + power_text(die.min()));
  for (const auto& [coefficients, count] : factors)
    texts.insert(texts.end(), count, "(" + polynomial_text(coefficients) + ")");
  return texts.empty() ? "1" : join(texts, " ");
}

void add_factors(Point& point, const Subject& set, const Study::Ordinary& ordinary) {
  constexpr Value highest_degree = 100;
  const Distribution& total = ordinary.roll.exact;
  if (total.max() - total.min() > highest_degree) return;
  ShownTable table{.columns = {"die", "factors"}, .styles = std::vector(2, ColumnStyle::plain)};
  for (std::size_t die = 0; die < set.size(); ++die)
    table.rows.push_back(
        cells(set.name(die), factors_text(set.study.rolls[die].exact, set.control)));
  for (const Value sides : ordinary.sides)
    table.rows.push_back(
        cells(fmt::format("d{}", sides), factors_text(ordinary_die(sides), set.control)));
  const std::string constant = total.total() == set.study.rolls.back().exact.total()
                                   ? ""
                                   : ", apart from a constant that changes no chance";
  point.more.push_back(
      {.heading = "How such dice are found: the factors of a polynomial",
       .view = {
           .lead = {"Write a die as a polynomial, with x for a face 1, x² for a face 2, and so "
                    "on. Multiplying the polynomials of several dice counts the ways to roll "
                    "each total.",
                    "These dice hold the same factors as the ordinary ones, only shared out "
                    "differently, so the product is the same" +
                        constant + "."},
           .tables = {table}}});
}

}  // namespace

std::optional<Point> totals_point(const Subject& set) {
  if (!set.study.ordinary) return {};
  const Study::Ordinary& ordinary = *set.study.ordinary;
  const Study::Roll& sum = set.study.rolls.back();
  Point point{
      .kind = "totals",
      .heading = "other numbers, the same totals",
      .sentences = {faces_sentence(set),
                    fmt::format("Yet together they roll every total from {} to {} exactly as often "
                                "as {}.",
                                sum.exact.min(), sum.exact.max(), ordinary_phrase(ordinary))},
      .rolled = {evidence_table("total", ordinary.roll, set.alpha)},
      .follow = [set, &ordinary] { return follow_likeliest(ordinary.roll, set); }};
  point.rolled.table.caption =
      fmt::format("The exact chances of {}, and the rolls of these dice", ordinary.name);
  point.pictures = {add_chart(point, totals_chart(sum, ordinary))};
  add_grids(point, set, ordinary);
  add_doubles(point, set, ordinary);
  add_factors(point, set, ordinary);
  return point;
}

}  // namespace kybos::reports::story
