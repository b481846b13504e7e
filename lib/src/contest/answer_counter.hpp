#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kybos/win_matrix.hpp"

namespace kybos {

// Counts the choices of several opponents that some reply beats, with bit sets. A reply is a die
// and one of the matrices, which are for different numbers of dice.
class AnswerCounter {
 public:
  AnswerCounter(std::span<const WinMatrix> matrices, Rule rule);

  // The work that a count takes.
  static double steps(std::size_t dice, std::size_t opponents, bool is_circulant);
  [[nodiscard]] double steps(std::size_t opponents) const {
    return steps(size_, opponents, circulant_);
  }

  [[nodiscard]] Integer answered(std::size_t opponents, const Control& control) const;

 private:
  // The answered choices of `opponents` dice that start with the given ones.
  [[nodiscard]] std::uint64_t count(const std::vector<std::size_t>& start,
                                    std::size_t opponents) const;
  // Keeps the replies that also beat this opponent, and returns whether there are any.
  bool narrow(const std::uint64_t* replies, std::size_t opponent, std::uint64_t* out) const;
  std::uint64_t extend(std::uint64_t* replies, std::size_t from, std::size_t more) const;
  // The last opponent need not be tried die by die: these are the dice that every reply misses.
  std::uint64_t unanswered(const std::uint64_t* replies, std::size_t from) const;

  std::size_t size_;
  std::size_t die_words_;
  std::size_t reply_words_;
  std::vector<std::uint64_t> beaten_by_;  // For each die, the replies that beat it
  std::vector<std::uint64_t> misses_;     // For each reply, the dice that it does not beat
  // Whether renaming each die to the next leaves who beats whom unchanged, as in a Paley set.
  bool circulant_ = true;
};

}  // namespace kybos
