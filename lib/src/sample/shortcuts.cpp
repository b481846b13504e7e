#include "sample/shortcuts.hpp"

namespace kybos::sample {

std::size_t Shortcuts::follow(std::span<Value> results) {
  const std::span<const std::uint64_t> words = source_.words_ahead();
  const Fork* const forks = forks_.data();
  const Fork root = forks[0];
  if (root.sides == 0) return 0;
  std::size_t used = 0;
  std::size_t trials = 0;
  Fork fork = root;
  for (std::size_t next = 0; next < words.size();) {
    const UnsignedWide product = UnsignedWide{words[next++]} * fork.sides;
    if (low_word(product) < fork.sides) [[unlikely]]
      break;  // The source may have to reject this word.
    fork = forks[static_cast<std::uint64_t>(fork.value) + high_word(product)];
    if (fork.sides != 0) continue;
    if (!fork.is_result) [[unlikely]]
      break;
    results[trials++] = fork.value;
    used = next;
    if (trials == results.size()) break;
    fork = root;
  }
  source_.skip(used);
  meter_.rolled(used);
  return trials;
}

Value Shortcuts::explore(const syntax::Node& root) {
  explored_ = 0;
  const Value result = roller_.evaluate(root);
  is_full_ = is_full_ || explored_ == 0;  // A trial that draws nothing has no way to remember.
  if (!is_full_) forks_[explored_] = {result, 0, true};
  return result;
}

std::uint64_t Shortcuts::up_to(std::uint64_t most) {
  constexpr std::size_t most_forks = 1U << 15U;  // Half a megabyte, which a cache holds
  const std::uint64_t face = source_.up_to(most);
  const bool is_new = forks_[explored_].sides == 0;
  is_full_ = is_full_ || (is_new && most >= most_forks - forks_.size());
  if (is_full_) return face;
  if (is_new) {
    forks_[explored_] = {std::ssize(forks_), static_cast<std::uint32_t>(most + 1)};
    forks_.resize(forks_.size() + to_size(most + 1));
  }
  explored_ = to_size(static_cast<std::uint64_t>(forks_[explored_].value) + face);
  return face;
}

}  // namespace kybos::sample
