#include "program/label_checks.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kybos::program {
namespace {

// " Did you mean "Hit"?", or nothing.
std::string nearest_label(const ScalarType& subject, const ScalarType& wanted,
                          const std::vector<std::string>& labels) {
  for (const std::size_t label : subject.labels.places()) {
    if (wanted.labels.places().size() == 1 &&
        !suggestion(labels[wanted.labels.places()[0]], {labels[label]}).empty())
      return fmt::format(" Did you mean \"{}\"?", shortened(labels[label], 40));
  }
  return {};
}

// "hit", "miss" or a number.
std::string values_of(const ScalarType& type, const std::vector<std::string>& labels) {
  std::vector<std::string> texts;
  for (const std::size_t label : type.labels.places())
    texts.push_back('"' + shortened(labels[label], 40) + '"');
  if (type.has_numbers) texts.emplace_back("a number");
  return listing(texts, "or");
}

}  // namespace

void LabelChecks::compare(ScalarType subject, ScalarType wanted, const Place& place) {
  for (ScalarType* side : {&subject, &wanted}) {
    side->has_numbers = side->has_numbers || !side->before_tests.places().empty();
    side->labels = side->labels.with(side->before_tests);
  }
  Comparison& known = by_offset_.try_emplace(place.offset, Comparison{place}).first->second;
  const auto is_shared = [&](std::size_t label) { return has(subject.labels.places(), label); };
  known.can_be_equal = known.can_be_equal || (subject.has_numbers && wanted.has_numbers) ||
                       std::ranges::any_of(wanted.labels.places(), is_shared);
  if (known.can_be_equal) return;
  known.subject = joined(known.subject, subject, place);
  known.wanted = joined(known.wanted, wanted, place);
  known.is_setting = known.is_setting && subject.is_one_label() && !wanted.has_numbers;
}

void LabelChecks::judge(const std::vector<std::string>& labels) const {
  for (const auto& [offset, each] : by_offset_) {
    if (each.can_be_equal) continue;
    const auto is_wanted_but_for_case = [&, &wanted = each.wanted](std::size_t label) {
      return std::ranges::any_of(wanted.labels.places(), [&](std::size_t other) {
        return lower(trim(labels[label])) == lower(trim(labels[other]));
      });
    };
    if (each.is_setting &&
        std::ranges::none_of(each.subject.labels.places(), is_wanted_but_for_case))
      continue;
    const std::string near = nearest_label(each.subject, each.wanted, labels);
    each.place.fail(fmt::format(
        "this compares {} with {}, which it can never be.{}", values_of(each.subject, labels),
        values_of(each.wanted, labels),
        near.empty() ? " Spell a label as it is where it is given, or leave this comparison out."
                     : near));
  }
}

}  // namespace kybos::program
