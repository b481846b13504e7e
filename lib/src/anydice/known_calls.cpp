#include "anydice/known_calls.hpp"

#include <algorithm>

namespace kybos::anydice {

bool are_same(const Object& a, const Object& b, Budget& budget) {
  if (a.index() != b.index()) return false;
  if (const auto* number = std::get_if<Value>(&a)) return *number == std::get<Value>(b);
  if (const auto* sequence = std::get_if<SequencePtr>(&a)) {
    const auto& other = std::get<SequencePtr>(b);
    if (*sequence == other) return true;
    budget.spend(as_double(other->members.size()));
    return (*sequence)->members == other->members;
  }
  const auto& [x, count] = std::get<Pool>(a);
  const auto& [y, other_count] = std::get<Pool>(b);
  if (count != other_count) return false;
  if (x == y) return true;
  budget.spend(x->held.bytes() / 8);
  return x->faces == y->faces && x->changed == y->changed && x->sides == y->sides;
}

KnownCalls::Key KnownCalls::key_of(std::size_t depth, std::span<const Object> arguments) {
  // A long argument is told from others by its start, its end and its size.
  constexpr std::size_t enough = 64;
  std::size_t hash = 0;
  const auto mix = [&](const auto& entries, auto word_of) {
    const std::size_t size = entries.size();
    budget_.spend(4 * as_double(std::min(size, enough)));
    boost::hash_combine(hash, size);
    for (std::size_t i = 0; i < std::min(size, enough); ++i)
      boost::hash_combine(hash, word_of(entries[i % 2 == 0 ? i / 2 : size - 1 - i / 2]));
  };
  budget_.spend(50);
  for (const Object& argument : arguments) {
    if (const auto* number = std::get_if<Value>(&argument)) {
      boost::hash_combine(hash, *number);
    } else if (const auto* sequence = std::get_if<SequencePtr>(&argument)) {
      mix((*sequence)->members, std::identity());
    } else {
      const Pool& pool = std::get<Pool>(argument);
      boost::hash_combine(hash, pool.count);
      mix(pool.die->faces,
          [](const Outcome& face) { return std::pair(face.value, to_count(face.weight)); });
    }
  }
  return {depth, hash};
}

const KnownCall* KnownCalls::find(const Function& function, std::size_t depth,
                                  std::span<const Object> arguments) {
  const auto own = calls_.find(&function);
  if (own == calls_.end()) return nullptr;
  const auto found = own->second.find(key_of(depth, arguments));
  const auto same = [&](const Object& a, const Object& b) { return are_same(a, b, budget_); };
  return found != own->second.end() && std::ranges::equal(found->second.arguments, arguments, same)
             ? &found->second
             : nullptr;
}

void KnownCalls::add(const Function& function, std::size_t depth, KnownCall call) {
  constexpr double most_bytes = 1e8;
  if (held_.bytes() > most_bytes || is_short_of_memory(budget_)) clear();
  budget_.spend(500);
  held_.add(200 + 48 * as_double(call.arguments.size() + call.variables_read.size()));
  const Key key = key_of(depth, call.arguments);
  calls_[&function].insert_or_assign(key, std::move(call));
}

void KnownCalls::clear() {
  calls_.clear();
  held_.set(0);
}

}  // namespace kybos::anydice
