#include "notation/tree.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/fail.hpp"
#include "base/system.hpp"
#include "base/text.hpp"

namespace kybos::syntax {

void Place::fail(std::string_view message, Error::Kind kind) const {
  if (!source) throw_error(kind, std::string(message));
  const std::string_view text = source->text;
  const std::size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  std::string where;
  if (source->is_program || !source->file.empty() ||
      trim(text).find_first_of("\n;") != std::string::npos) {
    where = fmt::format(
        "{}line {}, column {}: ", source->file.empty() ? "" : printable(source->file) + ", ",
        std::ranges::count(text.substr(0, offset), '\n') + 1,
        characters(text.substr(line_start, offset - line_start)) + 1);
  }

  constexpr std::size_t context = 50;
  std::size_t start = offset > line_start + context ? offset - context : line_start;
  while (start > line_start && is_continuation(text[start])) --start;
  const std::string before =
      (start > line_start ? "..." : "") + printable(text.substr(start, offset - start));
  const std::string_view after = text.substr(offset, text.find_first_of("\r\n", offset) - offset);
  throw_error(kind,
              fmt::format("{}{}\n  {}{}\n  {}^", where, message, before, shortened(after, context),
                          std::string(width(before), ' ')),
              offset);
}

Window Stages::window(Value dice) const {
  Window window{0, dice};
  for (const Modifier& selection : selections) {
    const Value kept = selection.keeps() ? std::min(selection.amount, window.kept)
                                         : window.kept - selection.amount;
    if (selection.drops() && selection.amount > 0 && kept <= 0) {
      selection.place.fail(
          fmt::format("this drops every die: {} of {}.", selection.amount, window.kept));
    }
    if (selection.keeps() != selection.from_top()) window.above += window.kept - kept;
    window.kept = kept;
  }
  return window;
}

void refuse_endless_explosion(const Place& place) {
  place.fail(fmt::format(
      "this explosion can never end, because every face can match. Explode on fewer faces, or "
      "limit the extra rolls with {}.",
      mention("depth")));
}

void refuse_count(Value count, const Place& place) {
  place.fail(fmt::format("the number of dice cannot be negative, as {} is.", count));
}

void refuse_sides(Value sides, const Place& place) {
  place.fail(fmt::format("a die needs at least one side, not {}.", sides));
}

bool is_typed_number(const Node& node) {
  if (node.kind != Kind::constant || !node.place.source) return false;
  const std::string& text = node.place.source->text;
  const std::size_t start = text.find_first_not_of("-( ", node.place.offset);
  return start != std::string::npos && is_digit(text[start]);
}

std::vector<NodePtr> children(const Node& node) {
  if (node.program) return {node.written};
  if (!node.pool) return node.operands;
  std::vector<NodePtr> result{node.pool->count};
  if (node.pool->sides) result.push_back(node.pool->sides);
  for (const Die& die : node.pool->dice) {
    for (const Face& face : die.faces) {
      if (face.roll) result.push_back(face.roll);
      if (face.computed_weight) result.push_back(face.computed_weight);
    }
  }
  return result;
}

}  // namespace kybos::syntax
