#pragma once

#include "notation/tree.hpp"
#include "sample/source.hpp"

// Picking one face or one card. Both samplers do it alike, each from its own source.
namespace kybos::sample {

// If a point has more than 64 bits, the first ones decide the face unless they are on a mark.
std::size_t face_on_mark(const syntax::Die& die, std::uint64_t mark, Source& source);

// The place of the face that has this point, among those of the die.
template <typename AnySource>
std::size_t face_at(const syntax::Die& die, std::uint64_t point, AnySource& source) {
  const std::size_t face = count_below(die.marks, point);
  const bool is_on_mark =
      die.last_point == highest_count && die.marks[std::min(face, die.marks.size() - 1)] == point;
  return is_on_mark ? face_on_mark(die, point, source) : face;
}

// The place of a face, by the weights.
template <typename AnySource>
std::size_t pick_face(const syntax::Die& die, AnySource& source) {
  return die.marks.empty() ? 0 : face_at(die, source.up_to(die.last_point), source);
}

template <typename AnySource>
Value pick_from(syntax::Range run, AnySource& source) {
  return run.low == run.high ? run.low : advance(run.low, source.up_to(gap(run.low, run.high)));
}

// The card at this place in a deck, counted from 0.
Value card_at(const syntax::Die& deck, Value place);

}  // namespace kybos::sample
