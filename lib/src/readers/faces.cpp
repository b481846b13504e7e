// The faces of one die, as they are written in a set file.

#include "values/faces.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/readers.hpp"
#include "table/cells.hpp"

namespace kybos::readers {
namespace {

using namespace table;

Rational face_value(std::string_view text) {
  const auto value = cell_number(text);
  if (!value && text.find(' ') != std::string_view::npos && is_numeric(text))
    fail("{} is not a face. If the faces have decimal commas, put semicolons between them.",
         quote(text));
  if (!value || (value->get_den() != 1 && text.find('/') != std::string_view::npos))
    fail("{} is not a face. Faces are whole numbers or decimals, such as 4 or 2.5.", quote(text));
  if (!fits_value(value->get_num()) || !fits_value(value->get_den()))
    fail("{} is not a face, since its digits do not fit 64 bits.", quote(text));
  return *value;
}

Rational face_weight(std::string_view text) {
  const auto weight = cell_share(text);
  if (!weight || *weight < 0)
    fail("{} is not a weight. Weights are numbers of 0 or more, such as 3, 0.25 or 1/6.",
         quote(text));
  return *weight;
}

FaceRun face_in(std::string_view cell) {
  const auto colon = cell.find(':');
  const std::string_view values = trim(cell.substr(0, colon));
  const auto dots = values.find("..");
  FaceRun run{face_value(values.substr(0, dots))};
  if (dots != std::string_view::npos) {
    run.high = face_value(values.substr(dots + 2));
    if (run.high < run.low)
      fail("{} runs downwards. Write a run of faces like 1..6.", quote(values));
    if (run.low.get_den() != 1 || run.high.get_den() != 1)
      fail("a run such as 1..6 has whole ends. List the faces of {} one by one.", quote(values));
  }
  if (colon != std::string_view::npos) run.weight = face_weight(trim(cell.substr(colon + 1)));
  return run;
}

}  // namespace

std::vector<std::string> face_items(std::string_view list, DecimalMark mark) {
  list = trim(list);
  if (list.ends_with('.')) list.remove_suffix(1);  // That of a sentence
  for (const std::string_view brackets : {"{}", "[]", "()"}) {
    if (list.starts_with(brackets[0]) && list.ends_with(brackets[1]))
      list = list.substr(1, list.size() - 2);
  }
  std::string text;  // Without the spaces around colons
  for (const char c : list) {
    while (c == ':' && text.ends_with(' ')) text.pop_back();
    if (c != ' ' || !text.ends_with(':')) text += c;
  }
  auto items = split(text, " \t;|");
  for (std::string& item : items) {
    if (item.ends_with(',')) item.pop_back();
  }
  std::erase(items, "");
  // Between spaces, the commas of 2:0,5 and 3,0 are decimal commas whatever the mark.
  const auto is_one_face = [&](std::string_view item) {
    const std::string_view face = item.substr(0, item.find(':'));
    return std::ranges::count(item, ':') <= 1 &&
           (face.find(',') == std::string_view::npos || cell_value(face) ||
            (mark == DecimalMark::comma && is_number(face)));
  };
  if ((items.size() > 1 || (mark == DecimalMark::comma && text.find(',') != std::string::npos)) &&
      std::ranges::all_of(items, is_one_face))
    return items;
  items = split(text, " \t;|,");
  const bool dashed = items.size() == 1 && is_digit(text[0]) && std::ranges::count(text, '-') >= 2;
  return dashed ? split(text, "-") : items;
}

void check_face(std::string_view cell) {
  if (!cell_value(cell)) face_in(cell);
}

Die die_from_cells(const std::string& name, const std::vector<std::string>& cells,
                   const Limits& limits) {
  std::vector<FaceRun> faces;
  faces.reserve(cells.size());
  for (const std::string_view cell : cells) faces.push_back(face_in(cell));
  if (std::ranges::all_of(faces, [](const FaceRun& face) { return face.weight == 0; }))
    fail("the die {} has no faces.", quote(name));
  return {name, roll_of(faces, limits)};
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
  return die_from_cells(name, face_items(faces, DecimalMark::point), limits);
}

}  // namespace kybos::readers
