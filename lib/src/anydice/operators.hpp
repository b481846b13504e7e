#pragma once

#include <span>

#include "anydice/code.hpp"
#include "anydice/object.hpp"

// AnyDice's operators. Each fails without a place, which the interpreter adds.
namespace kybos::anydice {

// The operations that mean in AnyDice what they do in kybos.
Object unary(Operation operation, const Object& operand, Context& context);
Object binary(Operation operation, const Object& left, const Object& right, Context& context);

// These two round towards zero, and a division by zero gives 0.
Object divide(const Object& left, const Object& right, Context& context);
Object raise(const Object& left, const Object& right, Context& context);

Object roll(const Object& count, const Object& faces, Context& context);
Value length(const Object& object);
Object select(const Object& positions, const Object& from, Context& context);
// The sum of the dice in a window of these pools together. None of them is empty.
Pool keep(std::span<const Pool> pools, syntax::Window window, Context& context);

// The parts of a sequence in braces.
SequencePtr range(const Object& first, const Object& last, Context& context);
SequencePtr repeat(const Object& part, const Object& times, Context& context);
// Adds the members of each part. Those of dice are the sums that they can show.
void append(Sequence& sequence, std::span<const Object> parts, Context& context);

}  // namespace kybos::anydice
