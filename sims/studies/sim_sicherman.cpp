// Sicherman's dice roll the same totals as two ordinary dice. One misprinted face spoils it.

#include <algorithm>

#include "study.hpp"

namespace {

using Faces = std::vector<kybos::Value>;

struct Sum {
  std::string label;
  std::string text;

  void add(const std::string& die_label, const Faces& faces) {
    label += (label.empty() ? "" : " + ") + (die_label.empty() ? notation_of(faces) : die_label);
    text += (text.empty() ? "" : " + ") + notation_of(faces);
  }
  static std::string notation_of(const Faces& faces) {
    std::string list;
    for (const kybos::Value face : faces) list += (list.empty() ? "" : ",") + std::to_string(face);
    return "d{" + list + "}";
  }
};

Faces faces_of(const kybos::Die& die, const study::Setup& setup) {
  const kybos::Distribution exact = kybos::distribution(die.roll(), setup.control);
  if (exact.tail().weight != 0 || exact.total() < 2 || exact.total() > 1000)
    throw setup.unsuitable(die.name() + " must have from 2 to 1,000 equally likely faces.");
  if (exact.denominator() != 1)
    throw setup.unsuitable(die.name() + " must have whole faces, as ordinary dice do.");
  Faces faces;
  for (const auto& [value, weight] : exact) {
    for (int copy = 0; copy < weight; ++copy) faces.push_back(value);
  }
  return faces;
}

// The ordinary dice with this total or, if there are none, with as many faces: "2d6", or "d4 + d6".
std::string ordinary_dice(const kybos::Distribution& total, const study::Setup& setup) {
  std::vector<kybos::Value> sides;
  if (const auto same = kybos::ordinary_sides(total))
    sides = *same;
  else if (setup.dice.size() == 2)
    sides = {std::ssize(faces_of(setup.dice[0], setup)),
             std::ssize(faces_of(setup.dice[1], setup))};
  if (sides.empty() || setup.dice.size() == 1)
    throw setup.unsuitable(
        "it needs a pair of dice, or more dice that have ordinary totals. kybos relabel 2d8 finds "
        "such pairs.");
  const auto die = [](kybos::Value count) {
    return kybos::parse("d(" + std::to_string(count) + ")").notation();
  };
  if (std::ranges::count(sides, sides[0]) == std::ssize(sides))
    return std::to_string(sides.size()) + die(sides[0]);
  std::string sum;
  for (const kybos::Value each : sides) sum += (sum.empty() ? "" : " + ") + die(each);
  return sum;
}

// The sum of the set. In a misprint, the last face but one of the first die is lower by 1.
Sum sum_of(const study::Setup& setup, bool is_misprinted) {
  Sum sum;
  for (const kybos::Die& die : setup.dice) {
    Faces faces = faces_of(die, setup);
    const bool is_changed = is_misprinted && sum.text.empty();
    if (is_changed) --faces[faces.size() - 2];
    const bool is_named = die.name() != die.roll().title();
    sum.add(is_changed ? "" : is_named ? setup.dice.name() + "." + die.name() : die.name(), faces);
  }
  return sum;
}

// The total whose chance differs most between two distributions.
kybos::Value telling_total(const kybos::Distribution& a, const kybos::Distribution& b) {
  const auto gap = [&](const kybos::Outcome& total) -> kybos::Rational {
    return abs(a.probability(total.value) - b.probability(total.value));
  };
  return std::ranges::max(a, {}, gap).value;
}

std::string finding_on(const std::string& label, const std::string& usual,
                       const kybos::Rational& distance, kybos::Verdict verdict) {
  const std::string start =
      label + " is at distance " + distance.get_str() + " from " + usual + ", and its rolls are ";
  if (verdict == kybos::Verdict::rejected) return start + "rejected as those of " + usual + ".";
  if (verdict == kybos::Verdict::consistent && distance == 0)
    return start + "consistent with " + usual + ".";
  return start + "too few to show it.";
}

study::Result sicherman(const study::Setup& setup) {
  const auto exact_of = [&](const std::string& text) {
    return kybos::distribution(kybos::parse(text), setup.control);
  };
  const std::vector sums{sum_of(setup, false), sum_of(setup, true)};
  const std::string usual = ordinary_dice(exact_of(sums[0].text), setup);
  const kybos::Distribution ordinary = exact_of(usual);
  const kybos::Value total = telling_total(ordinary, exact_of(sums[1].text));

  kybos::Experiment experiment{
      .question = "Do these dice roll every total as often as " + usual +
                  " does? And do they with one face changed?",
      .prediction = {usual + " makes " + std::to_string(total) + " with chance " +
                     ordinary.probability(total).get_str() + "."}};
  std::vector<study::Row> rows;
  for (const auto& [label, text] : sums) {
    const auto trials = [&, roll = kybos::parse(text)](const kybos::Sampling& some) {
      return kybos::simulate(roll, some, setup.control);
    };
    const kybos::Distribution exact = exact_of(text);
    const kybos::Measurement& measured = experiment.measurements.emplace_back(
        kybos::measure({"How often " + label + " makes " + std::to_string(total), total}, exact,
                       trials, setup.sampling));
    const kybos::Rational apart = kybos::distance(exact, ordinary);
    const kybos::Fit fit = kybos::chi_square(measured.tally, ordinary);
    experiment.prediction.push_back(label + " makes it with chance " + measured.exact.get_str() +
                                    (apart == 0 ? ", and matches every other total too."
                                                : ", and its totals are not the ordinary ones."));
    experiment.findings.push_back(finding_on(label, usual, apart, fit.verdict));
    rows.push_back({label, kybos::to_double(apart), study::whole(measured.tally.trials()),
                    fit.statistic, kybos::PValue{fit.log_p}, std::string(to_string(fit.verdict))});
  }
  return {
      experiment,
      {"The totals of ordinary dice: " + setup.dice.name(),
       {study::table_of("sicherman",
                        {"pair", "distance", "trials", "statistic", "p_value", "verdict"}, rows)}}};
}

}  // namespace

int main(int argc, char** argv) {
  return study::run({.name = "sim_sicherman",
                     .summary = "Whether a pair of dice rolls the totals of an ordinary pair",
                     .default_set = "sicherman",
                     .default_sampling = {.trials = 100'000'000, .seed = 1978},
                     .conduct = sicherman},
                    argc, argv);
}
