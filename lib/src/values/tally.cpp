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
  const TypePtr& own = Coding::type(tally);
  const TypePtr& wanted = Coding::type(other);
  if (!own || !wanted) return tally.counts();
  std::map<Value, std::uint64_t> counts;
  for (const auto& [code, count] : tally.counts()) {
    const std::optional<Value> recoded = wanted->code_of(code, *own);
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
  auto counts = counts_for(a, b);
  if (!counts && counts_for(b, a)) return b + a;
  if (!counts) fail("each of these tallies has outcomes that the other's roll cannot give.");
  for (const auto& [value, count] : a.counts()) add_count((*counts)[value], count);
  std::uint64_t discarded = a.discarded();
  add_count(discarded, b.discarded());
  return Coding::typed({std::move(*counts), discarded}, Coding::type(Coding::type(a) ? a : b));
}

}  // namespace kybos
