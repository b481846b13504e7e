#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arithmetic.hpp"
#include "kybos/error.hpp"
#include "kybos/expression.hpp"
#include "notation/operators.hpp"
#include "notation/units.hpp"

namespace kybos::program {
struct Program;
}

// The syntax tree. Its expressions of numbers and dice are also those of a translated program.
//
// Nodes are immutable, and are made only by the functions in build.hpp. Those work out what the
// engines need to know of each part: its range, whether it can fail, and which names it reads.
namespace kybos::syntax {

using NodePtr = std::shared_ptr<const Node>;

struct Construct;

// The text of an expression.
struct Source {
  std::string text;
  std::string file;
  bool is_program = false;  // Its errors give a line and a column even if it has one line
};

// Where something was typed. Nodes made by the library have no source.
struct Place {
  std::shared_ptr<const Source> source;
  std::size_t offset = 0;

  // Throws an error with a caret under this place.
  [[noreturn]] void fail(std::string_view message, Error::Kind kind = Error::Kind::input) const;
  // The number as a Value, or an overflow error here.
  [[nodiscard]] Value fit(Wide number) const {
    if (!fits_value(number)) fail("a value here can overflow a 64-bit integer.");
    return static_cast<Value>(number);
  }
};

// An entry in a die's list: a run of numbers, or an expression that is rolled afresh.
struct Face {
  Range values;
  NodePtr roll;
  Integer weight = 1;         // Of each number in the run
  NodePtr computed_weight{};  // As it was written. Then every face of the die has one.
};

struct Die {
  std::vector<Face> faces;
  std::vector<Integer> ends;  // Running totals of the weights, face by face
  // A face is picked by a point from 0 to this, which is the total less 1 if the total fits 64
  // bits.
  std::uint64_t last_point = 0;
  // The last point of each face but the last. If the total does not fit, floor(2^64 * end / total).
  std::vector<std::uint64_t> marks;
  Range range;
  std::string label;           // "dF" or "efron.A"; empty for other dice
  bool has_fractions = false;  // The weights were not all whole as they were typed

  bool is_nested = false;    // A face is rolled
  bool stands_alone = true;  // No face reads a name or can fail

  [[nodiscard]] const Integer& total() const { return ends.back(); }
  // Whether it is one run of equally likely numbers.
  [[nodiscard]] bool is_run() const { return faces.size() == 1 && !faces[0].roll; }
};

struct Modifier {
  enum class Kind {
    reroll,
    reroll_once,
    clamp,
    explode,
    compound,
    keep_highest,
    keep_lowest,
    drop_highest,
    drop_lowest,
    count,
  };
  Kind kind{};
  std::optional<Range> range;  // The condition or the clamp. An explosion may have none.
  Value amount = 0;            // Dice to keep or drop, or the depth of an explosion
  Place place;
  bool once = false;        // An explosion has a depth of 1 by its spelling
  bool penetrates = false;  // Each extra die of an explosion counts 1 less
  // The condition has < or >, and the faces may be decimals, so that the range holds only the
  // whole numbers that meet it.
  bool is_strict = false;
  Value denominator = 1;  // Of the range, if it was typed as a decimal
  // Above 0 for an explosion that has no depth. Ranges and lanes must still be finite, so make_pool
  // sets `amount` to the extra rolls that one die passes with less than this chance. No engine
  // stops a die there: to get so far is an error.
  double negligible = 0;

  [[nodiscard]] bool is_open_ended() const { return negligible > 0; }
  // The values that it acts on, for a die with this top face.
  [[nodiscard]] Range on(Value top) const { return range.value_or(Range{top, top}); }
  [[nodiscard]] bool keeps() const {
    return kind == Kind::keep_highest || kind == Kind::keep_lowest;
  }
  [[nodiscard]] bool drops() const {
    return kind == Kind::drop_highest || kind == Kind::drop_lowest;
  }
  [[nodiscard]] bool from_top() const {
    return kind == Kind::keep_highest || kind == Kind::drop_highest;
  }
  // Whether it rolls again for as long as the die matches.
  [[nodiscard]] bool repeats() const { return kind == Kind::reroll || is_open_ended(); }
  [[nodiscard]] bool explodes() const { return kind == Kind::explode || kind == Kind::compound; }
};

// The dice that count, in falling order: `kept` of them after the `above` highest.
struct Window {
  Value above = 0;
  Value kept = 0;
};

// A pool's modifiers, sorted into the stages through which its dice pass.
struct Stages {
  std::vector<Modifier> each;              // Change one die into another: r, ro, min, max, !!
  std::optional<Modifier> explosion;       // Explodes into separate dice
  std::vector<Modifier> selections;        // Keep and drop
  std::optional<Modifier> late_explosion;  // Explodes the dice that were kept
  Range clamp;                             // Of each die at the end
  std::optional<Range> success;            // Counts dice instead of adding them

  // What one die adds to the result.
  [[nodiscard]] Value score(Value value) const {
    return success ? Value{success->contains(clamp.clamp(value))} : clamp.clamp(value);
  }
  // Fails if every die would be dropped.
  [[nodiscard]] Window window(Value dice) const;
};

// `count` rolls of one die, or one roll each of the members of a list in braces.
struct Pool {
  NodePtr count;
  NodePtr sides;  // If set, it is rolled once, and `dice` holds the largest die that can result
  std::vector<Die> dice;
  bool braced = false;
  std::vector<Modifier> modifiers;
  Stages stages;

  // For a trace.
  Units units{};
  std::string written{};   // If the translation reads otherwise
  bool is_hidden = false;  // The library made it
};

inline bool has_decimals(const Pool& pool) {
  return std::ranges::any_of(pool.modifiers,
                             [](const Modifier& each) { return each.denominator != 1; });
}

// Every pass over a tree switches on this with no default, so a new kind does not compile until
// each pass handles it.
enum class Kind {
  constant,
  name,
  operation,    // An operator on its operands
  conditional,  // Operands: the test, then the two branches
  pool,
  construct,  // A part of a program as it was written. Only the printer and the translator see it.
  program,    // A program within another, such as a face that has statements
};

struct Node {
  Kind kind{};
  const Operator* op = nullptr;  // Of an operation
  std::vector<NodePtr> operands;
  std::size_t slot = 0;  // Of a name
  std::string name;
  bool is_coded =
      false;  // Of a name: its slot holds labels or numerators, which mean nothing to a user
  std::shared_ptr<const Pool> pool;
  std::shared_ptr<const Construct> construct;
  std::shared_ptr<const kybos::program::Program> program;
  NodePtr written;  // Of a program
  Place place;

  // Worked out when the node is built.
  Range range;                 // Holds every value, and perhaps more
  bool reaches_ends = false;   // Both ends of the range can be rolled
  bool cannot_fail = true;     // No overflow, zero divisor or bad number of dice can occur in it
  bool random = false;         // It rolls dice
  bool is_plain = true;        // It has no construct in it, and so needs no translation
  bool is_open_ended = false;  // An explosion in it has no depth, so its true range may be wider
  std::vector<std::size_t> names;  // The slots that it reads and does not bind, in rising order
  std::size_t height = 1;

  [[nodiscard]] bool is(Operation operation) const {
    return op != nullptr && op->operation == operation;
  }
  [[nodiscard]] bool is_test() const { return op != nullptr && op->is_test(); }
  [[nodiscard]] bool is_comparison() const { return op != nullptr && op->is_comparison(); }
  [[nodiscard]] bool is_fixed() const { return cannot_fail && range.low == range.high; }
};

[[noreturn]] void refuse_endless_explosion(const Place& place);
[[noreturn]] void refuse_count(Value count, const Place& place);
[[noreturn]] void refuse_sides(Value sides, const Place& place);

// These return their argument, or fail at the place if a pool cannot have it.
inline Value checked_count(Value count, const Place& place) {
  if (count < 0) refuse_count(count, place);
  return count;
}
inline Value checked_sides(Value sides, const Place& place) {
  if (sides < 1) refuse_sides(sides, place);
  return sides;
}

// Whether it is a constant that stands in the text as digits, and so is not from a sweep.
bool is_typed_number(const Node& node);

// The operands, or a pool's count, sides and rolled faces, or a program as it was written.
std::vector<NodePtr> children(const Node& node);

}  // namespace kybos::syntax
