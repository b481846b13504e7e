#include "kybos/tally.hpp"

#include <optional>
#include <utility>

#include "base/fail.hpp"
#include "values/coding.hpp"

namespace kybos {
namespace {

void add_count(std::uint64_t& sum, std::uint64_t count) {
  if (__builtin_add_overflow(sum, count, &sum)) fail("the counts add up to more than 2^64 - 1.");
}

// The counts in the codes of another tally, or nothing if that has no code for one of them.
std::optional<std::map<Value, std::uint64_t>> counts_for(const Tally& other, const Tally& tally) {
  if (!Coding::type(tally) && !Coding::type(other)) return tally.counts();
  const program::ResultType& known = *Coding::type(Coding::type(tally) ? tally : other);
  const program::ResultType& own = type_beside(tally, known);
  const program::ResultType& wanted = type_beside(other, known);
  std::map<Value, std::uint64_t> counts;
  for (const auto& [code, count] : tally.counts()) {
    const std::optional<Value> recoded = wanted.code_of(code, own);
    if (!recoded) return {};
    counts.emplace_hint(counts.end(), *recoded, count);
  }
  return counts;
}

}  // namespace

Tally::Tally(std::map<Value, std::uint64_t> counts) : counts_(std::move(counts)) {
  std::erase_if(counts_, [](const auto& entry) { return entry.second == 0; });
  for (const auto& entry : counts_) add_count(trials_, entry.second);
}

Tally::Tally(std::map<Value, std::uint64_t> counts, std::uint64_t discarded)
    : Tally(std::move(counts)) {
  discarded_ = discarded;
  add_count(discarded, trials_);  // So that attempts() fits
}

std::uint64_t Tally::count(Value value) const {
  const auto found = counts_.find(value);
  return found == counts_.end() ? 0 : found->second;
}

bool Tally::operator==(const Tally& other) const {
  return discarded_ == other.discarded_ && counts_for(*this, other) == counts_;
}

Tally operator+(const Tally& a, const Tally& b) {
  if (!Coding::type(a) && Coding::type(b)) return b + a;
  auto counts = counts_for(a, b);
  if (!counts && Coding::type(b) && counts_for(b, a)) return b + a;
  if (!counts && holds_numbers(a) && holds_numbers(b)) {
    const Value common = program::common_denominator(denominator_of(a), denominator_of(b));
    return over(common, a) + over(common, b);
  }
  if (!counts) fail("each of these tallies has outcomes that the other's roll cannot give.");
  for (const auto& [value, count] : a.counts()) add_count((*counts)[value], count);
  std::uint64_t discarded = a.discarded();
  add_count(discarded, b.discarded());
  return Coding::typed({std::move(*counts), discarded}, Coding::type(a));
}

}  // namespace kybos
