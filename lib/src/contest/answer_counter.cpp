#include "contest/answer_counter.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/arithmetic.hpp"
#include "base/parallel.hpp"

namespace kybos {

AnswerCounter::AnswerCounter(std::span<const WinMatrix> matrices, Rule rule)
    : size_(matrices[0].rows()),
      die_words_((size_ + 63) / 64),
      reply_words_((matrices.size() * size_ + 63) / 64),
      beaten_by_(size_ * reply_words_),
      misses_(matrices.size() * size_ * die_words_) {
  for (std::size_t reply = 0; reply < matrices.size() * size_; ++reply) {
    const WinMatrix& wins = matrices[reply / size_];
    const std::size_t die = reply % size_;
    for (std::size_t other = 0; other < size_; ++other) {
      const bool beats = wins.beats(die, other, rule);
      if (beats)
        beaten_by_[other * reply_words_ + reply / 64] |= std::uint64_t{1} << (reply % 64);
      else
        misses_[reply * die_words_ + other / 64] |= std::uint64_t{1} << (other % 64);
      circulant_ = circulant_ && beats == wins.beats(0, (other + size_ - die) % size_, rule);
    }
  }
}

// The last opponent is not tried die by die, and with the symmetry nor is the first.
double AnswerCounter::steps(std::size_t dice, std::size_t opponents, bool is_circulant) {
  const std::size_t tried = opponents - (is_circulant && opponents > 1 ? 2 : 1);
  return binomial(dice, tried).get_d() * (20 + as_double(dice) / 4);
}

Integer AnswerCounter::answered(std::size_t opponents, const Control& control) const {
  // Under the symmetry every die is in equally many answered choices, so die 0 stands for all.
  const std::size_t firsts = circulant_ ? 1 : size_;
  const std::size_t fixed = std::min<std::size_t>(opponents, 2);
  std::vector<Integer> sums(worker_count(control, firsts * size_));
  run_tasks(firsts * (fixed == 2 ? size_ : 1), control, [&](unsigned worker, std::uint64_t task) {
    std::vector<std::size_t> start{to_size(task % firsts), to_size(task / firsts)};
    start.resize(fixed);
    if (fixed == 1 || start[0] < start[1]) sums[worker] += gmp_operand(count(start, opponents));
  });
  const Integer sum = std::accumulate(sums.begin(), sums.end(), Integer());
  return circulant_ ? sum * gmp_operand(size_) / gmp_operand(opponents) : sum;
}

std::uint64_t AnswerCounter::count(const std::vector<std::size_t>& start,
                                   std::size_t opponents) const {
  std::vector<std::uint64_t> replies((opponents + 1) * reply_words_, ~std::uint64_t{0});
  for (const std::size_t die : start) narrow(replies.data(), die, replies.data());
  return extend(replies.data(), start.back() + 1, opponents - start.size());
}

bool AnswerCounter::narrow(const std::uint64_t* replies, std::size_t opponent,
                           std::uint64_t* out) const {
  std::uint64_t any = 0;
  for (std::size_t w = 0; w < reply_words_; ++w)
    any |= out[w] = replies[w] & beaten_by_[opponent * reply_words_ + w];
  return any != 0;
}

std::uint64_t AnswerCounter::extend(std::uint64_t* replies, std::size_t from,
                                    std::size_t more) const {
  if (more == 0) return std::any_of(replies, replies + reply_words_, std::identity{}) ? 1 : 0;
  if (more == 1) return size_ - from - unanswered(replies, from);
  std::uint64_t sum = 0;
  for (std::size_t die = from; die + more <= size_; ++die) {
    if (narrow(replies, die, replies + reply_words_))
      sum += extend(replies + reply_words_, die + 1, more - 1);
  }
  return sum;
}

std::uint64_t AnswerCounter::unanswered(const std::uint64_t* replies, std::size_t from) const {
  std::uint64_t sum = 0;
  for (std::size_t word = from / 64; word * 64 < size_; ++word) {
    std::uint64_t missed = word == from / 64 ? ~std::uint64_t{0} << (from % 64) : ~std::uint64_t{0};
    if (size_ - word * 64 < 64) missed &= (std::uint64_t{1} << (size_ % 64)) - 1;
    for (std::size_t w = 0; w < reply_words_ && missed != 0; ++w) {
      for (std::uint64_t bits = replies[w]; bits != 0; bits &= bits - 1) {
        missed &= misses_[(w * 64 + std::countr_zero(bits)) * die_words_ + word];
      }
    }
    sum += std::popcount(missed);
  }
  return sum;
}

}  // namespace kybos
