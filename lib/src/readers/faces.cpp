// The faces of one die, as they are written in a set file.

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "program/expression.hpp"
#include "readers/readers.hpp"
#include "table/cells.hpp"

namespace kybos::readers {
namespace {

using namespace table;

Value face_value(std::string_view text) {
  const auto value = cell_value(text);
  if (may_be_grouped(text) && !value)
    fail("{} could be a fraction or thousands. Write faces as plain whole numbers.", quote(text));
  if (!value) fail("{} is not a face. Faces are whole numbers that fit 64 bits.", quote(text));
  return *value;
}

Rational face_weight(std::string_view text) {
  const auto weight = cell_share(text);
  if (!weight || *weight < 0)
    fail("{} is not a weight. Weights are numbers of 0 or more, such as 3, 0.25 or 1/6.",
         quote(text));
  return *weight;
}

std::vector<std::string> tokens_of(std::string_view faces) {
  std::string text;  // Without the spaces around colons
  for (const char c : faces) {
    while (c == ':' && text.ends_with(' ')) text.pop_back();
    if (c != ' ' || !text.ends_with(':')) text += c;
  }
  // Between spaces, a comma inside a token is a decimal comma: 2:0,5 or 3,0.
  auto tokens = split(text, " \t;|");
  for (std::string& token : tokens) {
    if (token.ends_with(',')) token.pop_back();
  }
  std::erase(tokens, "");
  const bool decimal =
      tokens.size() > 1 && std::ranges::all_of(tokens, [](const std::string& token) {
        const auto colons = std::ranges::count(token, ':');
        return colons == 1 || (colons == 0 && cell_value(token));
      });
  if (decimal) return tokens;
  tokens = split(text, " \t;|,");
  const bool dashed = tokens.size() == 1 && is_digit(text[0]) && std::ranges::count(text, '-') >= 2;
  return dashed ? split(text, "-") : tokens;
}

}  // namespace

Die die_from_cells(const std::string& name, const std::vector<std::string>& cells,
                   const Limits& limits) {
  std::vector<syntax::Face> faces;
  std::vector<Rational> weights;
  for (const std::string_view cell : cells) {
    const auto colon = cell.find(':');
    const std::string_view values = trim(cell.substr(0, colon));
    const auto dots = values.find("..");
    const Value low = face_value(values.substr(0, dots));
    const Value high = dots == std::string_view::npos ? low : face_value(values.substr(dots + 2));
    if (high < low) fail("{} runs downwards. Write a run of faces like 1..6.", quote(values));
    faces.push_back({.values = {low, high}});
    weights.push_back(colon == std::string_view::npos ? 1
                                                      : face_weight(trim(cell.substr(colon + 1))));
  }
  if (std::ranges::all_of(weights, [](const Rational& weight) { return weight == 0; }))
    fail("the die {} has no faces.", quote(name));
  syntax::weigh(faces, weights, limits);
  return {name, ExpressionAccess::make(syntax::make_dice(1, syntax::make_die(std::move(faces))))};
}

bool is_notation(std::string_view text) {
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    const char next = lower(text[i + 1]);
    const bool starts_word = i == 0 || !is_letter(text[i - 1]);
    if (lower(text[i]) == 'd' && starts_word &&
        (is_digit(next) || std::string_view("{(%f").find(next) != std::string_view::npos))
      return true;
    if (text[i] == '.' && is_letter(next)) return true;
  }
  return false;
}

Die die_from_text(const std::string& name, std::string_view faces, const ParseOptions& options,
                  const Limits& limits) {
  faces = trim(faces);
  if (is_notation(faces)) return {name, parse(faces, options, limits)};
  for (const std::string_view brackets : {"{}", "[]", "()"}) {
    if (faces.starts_with(brackets[0]) && faces.ends_with(brackets[1]))
      faces = faces.substr(1, faces.size() - 2);
  }
  return die_from_cells(name, tokens_of(faces), limits);
}

}  // namespace kybos::readers
