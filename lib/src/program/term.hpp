#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "program/program.hpp"

// The values of the language, while it is translated. A list or a record is only a way to arrange
// its leaves, each of which is a whole-number expression with a type that says how to read it.
namespace kybos::program {

// Places among a program's labels, in rising order. It is cheap to copy, since each row of a long
// table may have the labels of all.
class LabelSet {
 public:
  LabelSet() = default;
  explicit LabelSet(Slots places) : places_(std::make_shared<const Slots>(std::move(places))) {}

  [[nodiscard]] const Slots& places() const;
  [[nodiscard]] LabelSet with(const LabelSet& others) const;
  bool operator==(const LabelSet& other) const {
    return places_ == other.places_ || places() == other.places();
  }

 private:
  std::shared_ptr<const Slots> places_;
};

// How a division that rounds down went into a number. In a chance, that is a slip.
enum class Rounding {
  none,
  of_quotient,  // It does no harm once the number is scaled down, as in half = n / 2; chance(half *
                // 5%)
  of_fraction,  // A fraction such as 1/3 was typed
};

inline Rounding after_scaling(Rounding rounding, bool is_scaled_down) {
  return is_scaled_down && rounding == Rounding::of_quotient ? Rounding::none : rounding;
}

// What a number or a label may be, or each die of a pool.
struct ScalarType {
  Value denominator = 1;  // A number is held as its numerator
  bool has_numbers = true;
  LabelSet labels{};
  Rounding rounding = Rounding::none;

  // If tests have ruled some of it out, it was a number or one of these labels before them.
  LabelSet before_tests{};

  [[nodiscard]] bool has_labels() const { return !labels.places().empty(); }
  [[nodiscard]] bool is_mixed() const { return has_numbers && has_labels(); }
  [[nodiscard]] bool is_whole() const { return denominator == 1 && !has_labels(); }
  [[nodiscard]] bool is_one_label() const { return !has_numbers && labels.places().size() == 1; }
  // Whether the two hold the same values in the same way.
  bool operator==(const ScalarType& other) const {
    return denominator == other.denominator && has_numbers == other.has_numbers &&
           labels == other.labels;
  }
};

// The denominator, or an error at the place if it is too large.
Value checked_denominator(Wide denominator, const Place& place);
// The least type that holds the values of both.
ScalarType joined(const ScalarType& a, const ScalarType& b, const Place& place);

struct Term {
  enum class Form { scalar, pool, tuple, list };

  Form form = Form::scalar;
  // For a list, that of the items of which it has no copies, since those may still be asked about.
  ScalarType type{};
  NodePtr node{};  // Of a scalar
  HandPtr hand{};  // Of a pool
  std::shared_ptr<const std::vector<Term>> members{};
  std::vector<std::string> names{};  // Of the parts of a tuple. Some may be empty.
  bool is_record = false;            // The names were written out, so they say which part is which

  [[nodiscard]] bool is_leaf() const { return !members; }
  [[nodiscard]] bool is(Form wanted) const { return form == wanted; }
  [[nodiscard]] std::span<const Term> parts() const {
    return members ? std::span<const Term>(*members) : std::span<const Term>();
  }
};

inline Term scalar_term(NodePtr node, ScalarType type = {}) {
  return {.type = std::move(type), .node = std::move(node)};
}
inline Term pool_term(HandPtr hand, ScalarType type = {}) {
  return {.form = Term::Form::pool, .type = std::move(type), .hand = std::move(hand)};
}
// Of a leaf that is a name, or a pool on the table.
inline std::size_t slot_of(const Term& leaf) {
  return leaf.node ? leaf.node->slot : *leaf.hand->slot;
}
Term tuple_term(std::vector<Term> parts);
Term list_term(std::vector<Term> members);

// "a list of 3", for a message.
std::string name_of_type(const Term& term);
// The part of a record with this name, or null.
const Term* part_named(const Term& record, const std::string& name);

std::vector<const Term*> leaves_of(const Term& term);
// How many values it holds. An empty list counts as one.
Value size_of(const Term& term);
// A list or a tuple holds at most so many.
inline constexpr std::size_t most_leaves = 10'000;
void check_leaves(Wide leaves, const Place& place);
// The same for the faces that a die must list one by one.
void check_faces(Wide faces, const Place& place);
// Fails if lists and tuples are nested too deeply in it.
void check_depth(const Term& term, const Place& place);
// A name for each leaf, as it would be typed: "squad[2].hp".
std::vector<std::string> names_of_leaves(const Term& term, const std::string& name);
// The term with other leaves, which are made in order.
Term with_leaves(const Term& term, const std::function<Term(const Term&)>& replace);
// The term with its parts in the order of the model's, or nothing if it has another shape.
std::optional<Term> in_shape_of(const Term& model, const Term& term);
// For two of one shape: the first, with types that hold both.
Term with_joined_types(const Term& a, const Term& b, const Place& place);

}  // namespace kybos::program
