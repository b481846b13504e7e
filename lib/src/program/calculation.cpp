#include "program/calculation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.hpp"

namespace kybos::program {
namespace {

// To three digits. A number that passes those only by the error of doubles stays at them.
double rounded_up(double number) {
  const double unit = std::pow(10, std::max(std::floor(std::log10(number)) - 2, -300.0));
  return std::ceil(number / unit - 1e-9) * unit;
}

}  // namespace

std::vector<std::string> caveats_of(std::span<const Output> outputs) {
  constexpr std::size_t most_named = 12;
  struct Affected {
    const Output* output;
    const Caveat* caveat;
  };
  std::map<std::string_view, std::vector<Affected>> by_rule;
  for (const Output& output : outputs) {
    for (const Caveat& caveat : output.caveats) by_rule[caveat.rule].push_back({&output, &caveat});
  }
  std::vector<std::string> sentences;
  for (auto& [rule, affected] : by_rule) {
    std::ranges::stable_sort(affected, {},
                             [](const Affected& each) { return -each.caveat->chance; });
    std::vector<std::string> shares;
    for (const auto& [output, caveat] : affected) {
      if (shares.size() == most_named) break;
      shares.push_back(fmt::format("{:.3g}% {} {}", rounded_up(100 * caveat->chance),
                                   shares.empty() ? "of the rolls for" : "for",
                                   quote(output->label)));
    }
    if (affected.size() > most_named)
      shares.push_back("no more than that for " + counted(affected.size() - most_named, "other"));
    sentences.push_back(fmt::format("By AnyDice's rules, {} in up to {}. {}", rule,
                                    join(shares, ", "), affected[0].caveat->advice));
  }
  return sentences;
}

}  // namespace kybos::program
