// Notes what the trials of a program meet, so that a test can tell whether each form gets its turn.

#include "support/programs/interpreter.hpp"

namespace kybos::test::programs {
namespace {

bool is_label(const Datum& value) { return value.form() == Datum::Form::label; }
bool is_decimal(const Datum& value) { return value.is_number() && value.number().get_den() > 1; }

bool is_rolled(const Node& node) { return has_kind(node, Kind::dice); }

bool has_computed_weight(const Node& faces) {
  return faces.kind == Kind::faces && std::ranges::any_of(faces.parts, [](const Node& entry) {
           return entry.parts.size() == 2 && entry.parts[1].kind != Kind::literal;
         });
}

const std::string& root_of(const Node& place) {
  return place.kind == Kind::index || place.kind == Kind::field ? root_of(place.parts[0])
                                                                : place.word;
}

bool reads(const Node& node, const std::string& name) {
  return has(node, [&](const Node& part) { return part.kind == Kind::name && part.word == name; });
}

bool changes(const Node& node, const std::string& name) {
  return has(node, [&](const Node& part) {
    return part.kind == Kind::assign && root_of(part.parts[0]) == name;
  });
}

std::string form_of_assignment(const Node& target, const Node& value) {
  if (target.kind == Kind::field) return "write to a field";
  if (target.kind == Kind::index) {
    if (reads(target.parts[1], root_of(target))) return "write at its own member";
    return is_rolled(target.parts[1]) ? "write at a rolled index" : "write at an index";
  }
  return value.kind == Kind::list && reads(value, target.word) ? "list from itself" : "assignment";
}

std::string form_of(const Node& node, int loops) {
  const std::vector<Node>& parts = node.parts;
  if (node.kind == Kind::assign) return form_of_assignment(parts[0], parts[1]);
  if (node.kind == Kind::decimal) return node.word.ends_with('%') ? "percentage" : "decimal";
  if (node.kind == Kind::index)
    return is_rolled(parts[1]) ? "read at a rolled index" : "read at an index";
  if (node.kind == Kind::field) return "read of a field";
  if (node.kind == Kind::single) return "one die as a value";
  if (node.kind == Kind::as_number) return "arithmetic that could meet a label";
  if (node.kind == Kind::infix && node.value == 1) return "product of decimals";
  if (node.kind == Kind::dice && has_computed_weight(parts[1])) return "computed weight in a die";
  if (node.word == "draw" && has_computed_weight(parts[1])) return "computed weight in a draw";
  if (node.word == "chance" && has_kind(node, Kind::ratio)) return "chance of a ratio";
  if (node.kind == Kind::match) {
    if (parts.size() > 17) return "match of over 16 rows";
    return parts.back().parts.size() == 1 ? "match" : "match without else";
  }
  if (node.kind == Kind::for_each && parts[1].kind == Kind::name &&
      changes(parts[2], parts[1].word))
    return "for over what it changes";
  if (node.kind == Kind::jump)
    return node.word + (loops > 1 ? " in nested loops" : loops == 1 ? " in a loop" : "");
  if (node.kind == Kind::tuple && parts[0].kind == Kind::keyed)
    return parts[0].word == record_keys[0] ? "record" : "record in another order";
  return node.kind == Kind::function || node.kind == Kind::infix || node.kind == Kind::within
             ? node.word
             : "";
}

}  // namespace

void Interpreter::note_forms(const Node& node, int loops) {
  if (reached_.contains(&node)) events_.insert(form_of(node, loops));
  for (const Node& part : node.parts) note_forms(part, loops + (is_loop(node) ? 1 : 0));
}

void Interpreter::note_contents(const Datum& value) {
  const Data& parts = value.parts();
  if (parts.empty()) return;
  if (value.form() == Datum::Form::pool && is_label(parts[0])) {
    for (const Datum& die : parts) {
      if (is_decimal(die)) events_.insert("label beside a decimal");
      if (die.is_number() && die.number() < -1000) events_.insert("label beside a very low number");
    }
  }
  if (value.form() != Datum::Form::list) return;
  if (parts.size() > 16) events_.insert("list of over 16 members");
  if (parts[0].form() == Datum::Form::tuple) events_.insert("list of tuples");
  if (parts[0].form() == Datum::Form::list)
    events_.insert(parts[0].parts().size() == parts.back().parts().size() ? "nested list"
                                                                          : "ragged list");
}

void Interpreter::note_change(const Datum& before, const Datum& after) {
  if (!before.is_number() || is_decimal(before)) return;
  if (is_label(after)) events_.insert("whole name becomes a label");
  if (is_decimal(after)) events_.insert("whole name becomes a decimal");
}

}  // namespace kybos::test::programs
