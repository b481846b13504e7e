#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "notation/hands.hpp"
#include "notation/result_type.hpp"
#include "notation/tree.hpp"

// A program as the engines get it: a few kinds of statement over numbered slots.
//
// A slot holds a number or a pool. Types, tuples, labels, definitions and for loops are gone, and
// every expression is a tree of numbers, in which pools appear only as slots that a `look` has
// filled. translator.hpp makes this from what was written.
namespace kybos::syntax {

// A set of slots, in rising order.
using Slots = std::vector<std::size_t>;
Slots united(const Slots& a, const Slots& b);
inline bool has(const Slots& slots, std::size_t slot) {
  return std::ranges::binary_search(slots, slot);
}

// A pool, as the dice in a slot or as a function of other pools. It rolls nothing.
struct Hand;
using HandPtr = std::shared_ptr<const Hand>;
struct Hand {
  std::optional<std::size_t> slot{};  // If it is set, there is no shape
  Shape shape = Shape::join;
  std::vector<HandPtr> operands{};
  NodePtr first{};  // Each is a constant or a name
  NodePtr second{};

  Range values{0, 0};  // Holds every die
  Value most_dice = 0;
  Slots reads{};           // Pools and numbers
  std::size_t pieces = 1;  // Of its tree
};

// Fills a slot with something about a pool.
struct Question {
  Measure measure{};
  HandPtr hand{};
  std::size_t slot = 0;
  bool changes = false;  // The slot has a value already
  Place place{};
};

// A die in the band earns a further die, at most `depth` times in a row.
struct Explosion {
  NodePtr low;  // Each is a constant or a name
  NodePtr high;
  Value depth = 0;
  double negligible = 0;  // As in a Modifier

  [[nodiscard]] bool is_open_ended() const { return negligible > 0; }
};

// What a trace shows of a value that was named.
struct Remark {
  std::vector<NodePtr> numbers{};
  HandPtr hand{};
  bool is_label = false;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Kind {
    assign,        // slot = value
    roll,          // slot = `value` rolls of `die`, and those of their explosion
    deal,          // slot = `value` cards from the faces of `die`
    look,          // Answers the questions
    branch,        // The body if the value is not 0, and otherwise `otherwise`
    loop,          // The body, for as long as the value is not 0
    leave_unless,  // Leaves the innermost loop if the value is 0
    given,         // Discards the trial if the value is 0
    require,       // Fails with the text if the value is 0
    remark,        // Does nothing, except in a trace
  };
  enum class Turns {
    open,     // A while loop
    counted,  // A for loop
    one,      // A for loop that is written out turn by turn, and can be left
  };

  Kind kind{};
  std::size_t slot = 0;
  bool changes = false;  // The slot has a value already
  NodePtr value{};
  NodePtr die{};
  std::optional<Explosion> explosion{};
  std::vector<Question> questions{};
  Block body{};
  Block otherwise{};
  Turns turns = Turns::open;
  double fixed_turns = 0;  // Of a for loop, if they are the same in every trial
  Remark remark{};
  std::string text{};  // For a trace or an error
  Place place{};
};

struct Program {
  Block statements{};
  std::size_t slots = 0;         // Its own are all below this
  std::vector<NodePtr> parts{};  // Of the result. They roll no dice.
  ResultType type{};
  NodePtr written{};
  std::vector<std::string> labels{};
  std::optional<Place> given{};  // The first, if it has any
  double tail = 0;
};

// A node that plays the program afresh each time. It reads the slots that the program reads and
// does not fill, so it may be the face of a die within another program.
NodePtr make_program(Program program);

// Visits each statement, and then those within it.
void for_each_statement(const Block& block, const std::function<void(const Statement&)>& visit);
// These leave out the statements within it.
Slots reads_of(const Statement& statement);
Slots writes_of(const Statement& statement);

// Whether the block has a statement that leaves the loop around it.
bool can_leave(const Block& block);

// All the slots that the tree reads or fills are below this number.
std::size_t count_slots(const Node& root);

// The tree's result type, which is a number unless it is a program.
const ResultType& result_type(const Node& root);

// The error that every engine gives for a loop that goes on and on.
[[noreturn]] void refuse_turns(const Place& loop, double most_turns);

}  // namespace kybos::syntax
