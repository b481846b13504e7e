#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "notation/tree.hpp"

// An AnyDice program as instructions for a machine with a stack. Its calls then need none of the
// computer's own stack, so a recursion may go as deep as memory allows.
namespace kybos::anydice {

using syntax::Operation;

struct Instruction {
  enum class Kind {
    number,  // Pushes the operand
    load,    // The operand is a variable
    store,

    unary,  // An operation that kybos has too
    binary,
    divide,
    raise,
    select,  // @
    roll,    // d
    length,  // #

    range,
    repeat,
    sequence,  // Joins as many parts as the operand says

    jump,  // The operand is the place to go on from
    jump_unless,
    start_loop,
    next_turn,  // Pushes the next member, or else jumps

    define,  // The operand is a function
    call,    // The operand is a signature
    result,
    no_result,

    output,  // The operand is a label
    set_explode_depth,
    set_function_depth,
    set_highest_first,
  };

  Kind kind{};
  Operation operation{};
  Value operand = 0;
  std::size_t offset = 0;  // In the text
};

// What a parameter makes of its argument.
enum class Type {
  any,
  number,
  sequence,
  die,
  // For functions of the library that need not be run for each case of their dice.
  number_or_dice,
  sequence_or_dice,
};

// What tells functions apart: their words and the places of their arguments.
struct Signature {
  std::string name;  // Such as "[highest ? of ?]"
  std::size_t arguments = 0;
};

struct Function {
  std::size_t signature = 0;
  std::vector<std::size_t> parameters{};  // Variables
  std::vector<Type> types{};
  std::size_t start = 0;  // Its first instruction
};

// A stretch of a label. One such as "[X]" stands for its variable.
struct LabelPart {
  std::string text;
  std::optional<std::size_t> variable{};
};
using Label = std::optional<std::vector<LabelPart>>;

struct Code {
  std::shared_ptr<const syntax::Source> source;
  std::vector<Instruction> instructions{};
  std::vector<std::string> variables{};
  std::vector<Signature> signatures{};
  std::vector<Function> functions{};
  std::vector<Label> labels{};  // One for each output statement
};

}  // namespace kybos::anydice
