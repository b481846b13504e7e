#pragma once

#include <cstddef>
#include <vector>

#include "kybos/tournament.hpp"

// Answers to several opponents, with one die each, from a set's matrix that is already there.
namespace kybos {

// The die that beats each of these opponents, if one does.
Answer answer_to(const std::vector<std::size_t>& opponents, const WinMatrix& wins);

struct OpponentsAnswered {
  std::size_t count;  // Every choice of this many dice has an answer
  bool is_most;       // False if one more was too much work to try
};
// It takes a second or so at most.
OpponentsAnswered opponents_answered(const WinMatrix& wins, const Control& control);

// Beating each opponent is not the same as beating all of them. This counts the answers for which
// an opponent is highest more often than the answering die, when all roll at once.
std::size_t count_outrolled(const DiceSet& set, const std::vector<Answer>& answers,
                            const Control& control);

}  // namespace kybos
