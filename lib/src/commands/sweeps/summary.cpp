#include "commands/sweeps/summary.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

// A result, or a part of a tuple, for each of its combinations.
struct Followed {
  std::string title;
  bool is_test = false;
  std::map<NameValues, Distribution> found{};
};

Measure means_of(const Followed& result) {
  const auto is_chance = [](const auto& entry) { return is_yes_or_no(entry.second); };
  const auto is_unsure = [](const auto& entry) { return entry.second.size() > 1; };
  const bool is_test = result.is_test || (std::ranges::all_of(result.found, is_chance) &&
                                          std::ranges::any_of(result.found, is_unsure));
  Measure measure{result.title, is_test ? Quantity::chance : Quantity::mean};
  for (const auto& [values, exact] : result.found) {
    const std::optional<Bounded> mean = exact.bounded_mean();
    if (!mean) continue;
    const std::optional<Approximate> sd = deviation_of(exact.bounded_variance());
    measure.entries[values] = {*mean, sd ? std::optional(sd->value) : std::nullopt};
  }
  return measure;
}

Bounded chance_of_label(const Distribution& exact, const std::string& label) {
  if (are_numbers(exact.kind())) return {};
  const std::optional<Value> code = Coding::type(exact).code_of(std::vector<Scalar>{label});
  return code ? chance_within(exact, {*code, *code}) : Bounded{};
}

// The labels that occur, in their order. Of too many, the likeliest are kept.
struct Labels {
  std::vector<std::string> kept;
  bool has_others = false;
  bool has_numbers = false;
};

Labels labels_of(const Followed& result) {
  constexpr std::size_t most = 11;
  Labels labels;
  std::map<std::string, double> chances;
  for (const auto& [values, exact] : result.found) {
    for (const auto& [code, weight] : exact) {
      const Scalar outcome = Coding::type(exact).read(code)[0];
      const auto* label = std::get_if<std::string>(&outcome);
      if (label == nullptr) {
        labels.has_numbers = true;
        break;  // The labels come first.
      }
      chances[*label] += ratio(weight, exact.total());
    }
  }
  std::set<std::string> taken;
  for (const auto& [values, exact] : result.found) {
    for (const std::string& label : Coding::type(exact).labels()) {
      if (chances.contains(label) && taken.insert(label).second) labels.kept.push_back(label);
    }
  }
  if (labels.kept.size() <= most + (labels.has_numbers ? 0 : 1)) return labels;
  std::vector<std::string> likeliest = labels.kept;
  std::ranges::stable_sort(likeliest, std::greater{},
                           [&](const std::string& label) { return chances.at(label); });
  likeliest.resize(most);
  std::erase_if(labels.kept, [&](const std::string& label) {
    return std::ranges::count(likeliest, label) == 0;
  });
  labels.has_others = true;
  return labels;
}

void add_labels(const Followed& result, std::vector<Measure>& measures) {
  const Labels labels = labels_of(result);
  Measure rest{result.title, Quantity::label, labels.has_others ? "(others)" : "(a number)"};
  for (const auto& entry : result.found) rest.entries[entry.first] = {Bounded{1}};
  for (const std::string& label : labels.kept) {
    Measure& measure = measures.emplace_back(Measure{result.title, Quantity::label, label});
    for (const auto& [values, exact] : result.found) {
      const Bounded chance = chance_of_label(exact, label);
      measure.entries[values] = {chance};
      Bounded& left = rest.entries[values].value;
      left = {left.value - chance.value, left.error + chance.error};
    }
  }
  if (labels.has_others || labels.has_numbers) measures.push_back(std::move(rest));
}

}  // namespace

const char* name_of(Quantity quantity) {
  switch (quantity) {
    case Quantity::mean: return "mean";
    case Quantity::chance:
    case Quantity::label: return "chance";
    case Quantity::distance: return "distance";
  }
  unreachable();
}

const Measure::Entry* Measure::at(const NameValues& values) const {
  NameValues own = entries.begin()->first;
  for (auto& [name, value] : own) {
    if (const auto given = values.find(name); given != values.end()) value = given->second;
  }
  const auto found = entries.find(own);
  return found == entries.end() ? nullptr : &found->second;
}

SweepSummary::SweepSummary(std::vector<Measure> found) : measures(std::move(found)) {
  std::erase_if(measures, [](const Measure& each) { return each.entries.empty(); });
  std::map<std::string, std::set<Value>> taken;
  for (const Measure& measure : measures) {
    for (const auto& entry : measure.entries) {
      for (const auto& [name, value] : entry.first) taken[name].insert(value);
    }
  }
  for (const auto& [name, values] : taken) {
    if (values.size() > 1) names.push_back({name, {values.begin(), values.end()}});
  }
  std::ranges::stable_sort(names, std::greater{},
                           [](const SweptName& each) { return each.values.size(); });
}

SweepSummary summary_of_distributions(
    const Sweep& sweep, const std::function<const Distribution*(std::size_t)>& found) {
  const Sweep::Results results = sweep.results();
  std::map<std::pair<std::size_t, std::size_t>, Followed> followed;  // By result and part
  for (std::size_t i = 0; i < sweep.rolls().size(); ++i) {
    const Distribution* exact = found(i);
    if (exact == nullptr) continue;
    const Expression& roll = sweep.rolls()[i];
    const std::size_t result = results.of_roll[i];
    const std::string& title = results.titles[result];
    const auto add = [&](std::size_t part, const Followed& first, const Distribution& own) {
      followed.try_emplace({result, part}, first)
          .first->second.found.emplace(roll.options().values, own);
    };
    const std::vector<std::string> parts = roll.part_names();
    if (parts.empty()) add(0, {title, ends_in_test(roll)}, *exact);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      add(part + 1, {results.titles.size() == 1 ? parts[part] : parts[part] + " of " + title},
          marginal(*exact, part));
    }
  }
  std::vector<Measure> measures;
  for (const auto& [place, each] : followed) {
    if (std::ranges::all_of(each.found,
                            [](auto& entry) { return are_numbers(entry.second.kind()); }))
      measures.push_back(means_of(each));
    else
      add_labels(each, measures);
  }
  return SweepSummary(std::move(measures));
}

SweepSummary summary_of_means(const Sweep& sweep,
                              const std::function<std::optional<Bounded>(std::size_t)>& mean) {
  const Sweep::Results results = sweep.results();
  std::vector<Measure> measures;
  for (const std::string& title : results.titles) measures.push_back({title, Quantity::chance});
  for (std::size_t i = 0; i < sweep.rolls().size(); ++i) {
    const Expression& roll = sweep.rolls()[i];
    Measure& measure = measures[results.of_roll[i]];
    if (!is_yes_or_no(roll)) measure.quantity = Quantity::mean;
    if (const std::optional<Bounded> known = mean(i))
      measure.entries[roll.options().values] = {*known};
  }
  return SweepSummary(std::move(measures));
}

}  // namespace kybos::reports
