#include "support/programs/tree.hpp"

#include <fmt/format.h>

#include <span>

namespace kybos::test::programs {
namespace {

std::string listed(std::span<const Node> nodes, const char* separator = ", ") {
  std::string text;
  for (const Node& node : nodes) text += (text.empty() ? "" : separator) + text_of(node);
  return text;
}

std::string bracketed_if(bool is_needed, const Node& node) {
  return is_needed ? "(" + text_of(node) + ")" : text_of(node);
}

bool is_unwritten(const Node& node) {
  return node.kind == Kind::total || node.kind == Kind::single || node.kind == Kind::as_number;
}

std::string operand(const Node& node) {
  if (is_unwritten(node)) return operand(node.parts[0]);
  return bracketed_if(node.kind == Kind::infix || node.kind == Kind::prefix ||
                          node.kind == Kind::ratio || node.kind == Kind::within ||
                          node.kind == Kind::choice || node.word.ends_with('%') ||
                          (node.kind == Kind::modified && node.parts[1].word == "cs"),
                      node);
}

// "7 % -2" could be a percentage, "1...5" could be anything, and "match -1" a subtraction.
std::string operand_not_after(char sign, const Node& node) {
  const std::string text = operand(node);
  return text.front() == sign ? "(" + text + ")" : text;
}

// Within a dice term or a modifier, anything but a plain number needs brackets.
std::string amount(const Node& node) {
  const bool is_plain_decimal =
      node.kind == Kind::decimal && node.word.front() != '.' && node.word.back() != '%';
  return bracketed_if(
      node.kind != Kind::literal && node.kind != Kind::condition && !is_plain_decimal, node);
}

// An `if ... then` needs brackets where more follows it.
std::string closed(const Node& node) { return bracketed_if(node.kind == Kind::choice, node); }

std::string statements(const Node& node) {
  std::string text;
  for (const Node& part : node.parts) {
    const bool last = &part == &node.parts.back();
    const bool has_braces = part.kind == Kind::branch || part.kind == Kind::for_loop ||
                            part.kind == Kind::for_each || part.kind == Kind::while_loop ||
                            part.kind == Kind::define;
    const bool semicolon = node.value == 1 || !(last || has_braces);
    text += text_of(part);
    if (semicolon && part.kind != Kind::comment) text += ';';
    if (!last && part.kind != Kind::comment) text += node.kind == Kind::body ? '\n' : ' ';
  }
  return text;
}

}  // namespace

std::string text_of(const Node& node) {
  const std::span parts(node.parts);
  const std::string& word = node.word;
  const auto part = [&](int i) { return text_of(parts[i]); };
  switch (node.kind) {
    case Kind::literal: return std::to_string(node.value);
    case Kind::label: return '"' + word + '"';
    case Kind::decimal:
    case Kind::name: return word;
    case Kind::total:
    case Kind::single:
    case Kind::as_number: return part(0);
    case Kind::prefix: return word + operand(parts[0]);
    case Kind::infix:
    case Kind::within:
      return fmt::format("{} {} {}", operand(parts[0]), word,
                         word == "%" ? operand_not_after('-', parts[1]) : operand(parts[1]));
    case Kind::ratio: return operand(parts[0]) + "/" + operand(parts[1]);
    case Kind::range: return operand(parts[0]) + ".." + operand_not_after('.', parts[1]);
    case Kind::function:
    case Kind::call:
    case Kind::tuple: return fmt::format("{}({})", word, listed(parts));
    case Kind::choice:
      return fmt::format("if {} then {} else {}", closed(parts[0]), operand(parts[1]), part(2));
    case Kind::match:
      return fmt::format("match {} {{ {} }}", operand_not_after('-', parts[0]),
                         listed(parts.subspan(1)));
    case Kind::row:
      return (parts.size() == 1 ? "else" : operand(parts[0])) + ": " + text_of(parts.back());
    case Kind::keyed: return word + ": " + part(0);
    case Kind::field: return operand(parts[0]) + "." + word;
    case Kind::list:  // "[[x]]" is an inline roll.
      return parts.size() == 1 && part(0).front() == '[' ? "[ " + part(0) + " ]"
                                                         : "[" + listed(parts) + "]";
    case Kind::index: return fmt::format("{}[{}]", operand(parts[0]), part(1));
    case Kind::entry:
      return parts.size() == 1 ? part(0) : operand(parts[0]) + ":" + closed(parts[1]);
    case Kind::bracket: return fmt::format("({}; {})", part(0), part(1));
    case Kind::dice: return (part(0) == "1" ? "" : amount(parts[0])) + listed(parts.subspan(1), "");
    case Kind::sides: return "d" + amount(parts[0]);
    case Kind::faces: return "d{" + listed(parts) + "}";
    case Kind::modified:
      return (parts[0].kind == Kind::match ? "(" + part(0) + ")" : operand(parts[0])) + " " +
             part(1);
    case Kind::modifier:
    case Kind::condition: return word == "top" ? "" : word + amount(parts[0]);
    case Kind::assign: return listed(parts, " = ");
    case Kind::block: return "{ " + statements(node) + " }";
    case Kind::body: return statements(node);
    case Kind::branch:
      return fmt::format("if {} {}", closed(parts[0]), listed(parts.subspan(1), " else "));
    case Kind::for_loop:
      return fmt::format("for {} in {}{}{} {}", part(0), operand(parts[1]), word, operand(parts[2]),
                         part(3));
    case Kind::for_each: return fmt::format("for {} in {} {}", part(0), closed(parts[1]), part(2));
    case Kind::while_loop: return fmt::format("while {} {}", closed(parts[0]), part(1));
    case Kind::jump: return parts.empty() ? word : word + " " + part(0);
    case Kind::given: return "given " + closed(parts[0]);
    case Kind::define: return fmt::format("def {}{} {{ {} }}", word, part(0), part(1));
    case Kind::comment: return "# " + word + "\n";
  }
  return {};
}

}  // namespace kybos::test::programs
