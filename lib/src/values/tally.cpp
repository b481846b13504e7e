#include "kybos/tally.hpp"

#include <algorithm>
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
std::optional<std::vector<Tally::Count>> counts_for(const Tally& other, const Tally& tally) {
  if (!Coding::type(tally) && !Coding::type(other)) return tally.counts();
  const program::ResultType& known = *Coding::type(Coding::type(tally) ? tally : other);
  const program::ResultType& own = type_beside(tally, known);
  const program::ResultType& wanted = type_beside(other, known);
  std::vector<Tally::Count> counts;
  for (const auto& [code, count] : tally.counts()) {
    const std::optional<Value> recoded = wanted.code_of(code, own);
    if (!recoded) return {};
    counts.emplace_back(*recoded, count);
  }
  std::ranges::sort(counts);
  return counts;
}

}  // namespace

Tally Coding::tally(std::vector<Tally::Count> rising, std::uint64_t discarded) {
  Tally tally;
  auto end = rising.begin();
  for (const auto& [value, count] : rising) {
    add_count(tally.trials_, count);
    if (end != rising.begin() && (end - 1)->first == value)
      (end - 1)->second += count;
    else if (count > 0)
      *end++ = {value, count};
  }
  rising.erase(end, rising.end());
  tally.counts_ = std::move(rising);
  tally.discarded_ = discarded;
  add_count(discarded, tally.trials_);  // So that attempts() fits
  return tally;
}

Tally::Tally(const std::map<Value, std::uint64_t>& counts) : Tally(counts, 0) {}

Tally::Tally(const std::map<Value, std::uint64_t>& counts, std::uint64_t discarded)
    : Tally(Coding::tally({counts.begin(), counts.end()}, discarded)) {}

std::uint64_t Tally::count(Value value) const {
  const auto found = std::ranges::lower_bound(counts_, value, {}, &Count::first);
  return found == counts_.end() || found->first != value ? 0 : found->second;
}

bool Tally::operator==(const Tally& other) const {
  return discarded_ == other.discarded_ && counts_for(*this, other) == counts_;
}

Tally operator+(const Tally& a, const Tally& b) {
  if (!Coding::type(a) && Coding::type(b)) return b + a;
  const auto counts = counts_for(a, b);
  if (!counts && Coding::type(b) && counts_for(b, a)) return b + a;
  if (!counts && holds_numbers(a) && holds_numbers(b)) {
    const Value common = program::common_denominator(denominator_of(a), denominator_of(b));
    return over(common, a) + over(common, b);
  }
  if (!counts) fail("each of these tallies has outcomes that the other's roll cannot give.");
  std::vector<Tally::Count> both(a.counts().size() + counts->size());
  std::ranges::merge(a.counts(), *counts, both.begin());
  std::uint64_t discarded = a.discarded();
  add_count(discarded, b.discarded());
  return Coding::typed(Coding::tally(std::move(both), discarded), Coding::type(a));
}

}  // namespace kybos
