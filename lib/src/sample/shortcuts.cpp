#include "sample/shortcuts.hpp"

namespace kybos::sample {

std::size_t Shortcuts::follow(std::span<Value> results) {
  const std::span<const std::uint64_t> words = source_.words_ahead();
  const Fork* const forks = forks_.data();
  std::size_t used = 0;
  std::size_t trials = 0;
  for (; trials < results.size(); ++trials) {
    const Fork* fork = forks;
    std::size_t next = used;
    while (fork->sides != 0 && next < words.size()) {
      const std::optional<std::uint64_t> face = sure_draw(words[next++], fork->sides - 1);
      if (!face) break;
      fork = forks + fork->value + *face;
    }
    if (!fork->is_result) break;
    results[trials] = fork->value;
    used = next;
  }
  source_.skip(used);
  meter_.rolled(used + trials);
  return trials;
}

Value Shortcuts::explore(const syntax::Node& root) {
  explored_ = 0;
  const Value result = roller_.evaluate(root);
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
