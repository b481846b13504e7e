#include "notation/tree.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/fail.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {

void Place::fail(std::string_view message) const {
  if (!source) throw_error(Error::Kind::input, std::string(message));
  constexpr std::size_t context = 50;
  const std::string_view text = *source;
  std::size_t start = offset > context ? offset - context : 0;
  while (start > 0 && is_continuation(text[start])) --start;
  const std::string before =
      (start > 0 ? "..." : "") + printable(text.substr(start, offset - start));
  throw_error(Error::Kind::input,
              fmt::format("{}\n  {}{}\n  {}^", message, before,
                          shortened(text.substr(offset), context), std::string(width(before), ' ')),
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

Value checked_count(Value count, const Place& place) {
  if (count < 0) place.fail(fmt::format("the number of dice cannot be negative, as {} is.", count));
  return count;
}

Value checked_sides(Value sides, const Place& place) {
  if (sides < 1) place.fail(fmt::format("a die needs at least one side, not {}.", sides));
  return sides;
}

std::vector<NodePtr> children(const Node& node) {
  if (!node.pool) return node.operands;
  std::vector<NodePtr> result{node.pool->count};
  if (node.pool->sides) result.push_back(node.pool->sides);
  for (const Die& die : node.pool->dice) {
    for (const Face& face : die.faces) {
      if (face.roll) result.push_back(face.roll);
    }
  }
  return result;
}

}  // namespace kybos::syntax

namespace kybos {

Expression ExpressionAccess::make(syntax::NodePtr root, std::string text, ParseOptions options,
                                  std::vector<std::string> notes) {
  Expression expression;
  expression.text_ = text.empty() ? syntax::print(*root) : std::move(text);
  expression.root_ = std::move(root);
  expression.options_ = std::move(options);
  expression.notes_ = std::move(notes);
  return expression;
}

}  // namespace kybos
