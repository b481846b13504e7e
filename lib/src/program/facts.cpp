#include "program/facts.hpp"

#include "program/ranges.hpp"

namespace kybos::program {

const Fact* KnownFacts::find(std::size_t slot) const {
  const auto found = facts_.find(slot);
  return found == facts_.end() ? nullptr : &found->second;
}

void KnownFacts::set(std::size_t slot, Fact fact) {
  const Fact* old = find(slot);
  replaced_.emplace_back(slot, old != nullptr ? std::optional(*old) : std::nullopt);
  facts_[slot] = std::move(fact);
}

Facts KnownFacts::go_back_to(Mark mark) {
  Facts found;
  for (; replaced_.size() > mark; replaced_.pop_back()) {
    auto& [slot, old] = replaced_.back();
    if (old) {
      found.try_emplace(slot, std::exchange(facts_.at(slot), std::move(*old)));
    } else {
      found.erase(slot);
      facts_.erase(slot);
    }
  }
  return found;
}

void KnownFacts::assume(const Node& test, bool holds, const syntax::Labels& labels) {
  constexpr std::size_t most_tried = 1000;
  for (const std::size_t slot : test.names) {
    const Fact* known = find(slot);
    if (known == nullptr || !known->type.is_mixed() ||
        known->type.labels.places().size() * test.names.size() > most_tried)
      continue;
    const auto is_ruled_out = [&](Range values) {
      const Range result = range_of(test, {{slot, values}});
      return holds ? result == Range{0, 0} : !result.contains(0);
    };
    Fact fact = *known;
    fact.type.before_tests = fact.type.before_tests.with(fact.type.labels);
    fact.type.has_numbers = !is_ruled_out({labels.last_code() + 1, highest_value});
    Slots possible = fact.type.labels.places();
    std::erase_if(possible, [&](std::size_t label) {
      const Value code = advance(labels.first_code, label);
      return is_ruled_out({code, code});
    });
    fact.type.labels = LabelSet(std::move(possible));
    if (fact.type.has_numbers || fact.type.has_labels()) set(slot, std::move(fact));
  }
}

Fact either_fact(const Fact& a, const Fact& b, const Place& place) {
  return {joined(a.type, b.type, place),
          a.type.denominator == b.type.denominator ? hull(a.range, b.range) : Range{}};
}

}  // namespace kybos::program
