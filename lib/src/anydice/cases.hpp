#pragma once

#include <span>
#include <vector>

#include "anydice/code.hpp"
#include "anydice/object.hpp"
#include "anydice/pace.hpp"
#include "exact/truncated.hpp"

// A function that is given dice for a number or a sequence is run for each case: each total, or
// each sorted hand. Its results are mixed into one die. A case without a result is dropped, and the
// others are scaled up.
//
// The order shows, since a function's variables last from one case to the next. The first argument
// changes fastest. One die rises, and hands start at the end that has the first position.
namespace kybos::anydice {

// Brings each argument to the type of its parameter. Says whether dice are left that make cases.
bool convert(std::span<Object> arguments, std::span<const Type> types, Context& context);

// The cases of one argument.
class Hands {
 public:
  Hands(Pool argument, Type type, std::size_t at, Context& context);

  void restart();
  // Says whether there was another.
  bool advance();
  [[nodiscard]] Object hand(Budget& budget) const;
  [[nodiscard]] double count() const;

  Pool given;
  Pool dice;          // The same, or for a number their sum
  std::size_t place;  // Among the arguments
  Integer ways;       // Of this hand

 private:
  [[nodiscard]] const Outcome& face(std::size_t rank) const;

  bool is_number_;
  bool is_falling_;
  HeldMemory held_;
  std::vector<std::size_t> ranks_;  // Of the face of each die, in rising order
};

class Cases {
 public:
  Cases(std::span<const Object> arguments, std::span<const Type> types, Context& context);

  // Puts the next case in the place of the dice, and says whether there was one.
  bool next(std::span<Object> arguments);
  // The result of that case. The context's changes are taken as its own.
  void take(const Object& result);
  // Gives the mixture, and puts the dice back.
  Pool finish(std::span<Object> arguments);

 private:
  void mix_latest();

  Context& context_;
  Changes changes_before_;
  HeldMemory held_;
  std::vector<Hands> hands_;
  Integer total_ = 1;
  Integer other_ways_;  // Those of all the hands but the first
  bool has_started_ = false;
  std::optional<Pace> pace_;  // Empty if there are no cases

  algebra::Collector numbers_;
  exact::Mixture dice_;
  Integer ways_of_dice_;
  DiePtr latest_;  // It is not yet mixed in, since the next case may give it too
  Integer ways_of_latest_;
  Changed changed_;     // Each chance is a sum over the cases
  double dropped_ = 0;  // The chance of those that had no result of their own
};

}  // namespace kybos::anydice
