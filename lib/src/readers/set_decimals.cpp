// The doubts that decimals bring into a set file: a comma may part two faces or be a decimal mark,
// and a decimal may be a face or a figure about its die.

#include "readers/set_plan.hpp"

namespace kybos::readers {
namespace {

std::string_view without_weight(std::string_view cell) {
  return trim(cell.substr(0, cell.find(':')));
}

bool has_mark(std::string_view cell) { return cell.find_first_of(".,") != std::string_view::npos; }

void list_faces(WrittenDie& die, DecimalMark mark) {
  die.cells = face_items(die.cells[0], mark);
  die.lines.assign(die.cells.size(), die.line);
}

// "1,4" and "1,4, 4, 4" are lists as people type them. "1,5 2" and "1,5, 2,5" may well not be.
bool is_plain_list(const std::string& text) {
  const auto items = face_items(text, DecimalMark::comma);
  const auto has_comma = [](const std::string& item) {
    return item.find(',') != std::string::npos;
  };
  return items.size() == 1 || (text.find(", ") != std::string::npos &&
                               2 * std::ranges::count_if(items, has_comma) <= std::ssize(items));
}

// Lists the faces of each text, and returns those dice for which that depends on the decimal mark.
std::vector<WrittenDie*> list_sure_faces(WrittenDice& dice) {
  std::vector<WrittenDie*> open;
  for (WrittenDie& die : dice) {
    if (!die.is_one_text() || !has_mark(die.cells[0]) || is_notation(die.cells[0])) continue;
    const std::string& text = die.cells[0];
    const auto items = face_items(text, DecimalMark::comma);
    if (items == face_items(text, DecimalMark::point) ||
        (items.size() > 1 && text.find_first_of(";\t|") != std::string::npos))
      list_faces(die, DecimalMark::comma);
    else
      open.push_back(&die);
  }
  return open;
}

// Whether each of the list's numbers is about the mean of those in the other lists.
bool has_means(const std::vector<std::vector<std::string_view>>& lists, std::size_t place) {
  for (std::size_t die = 0; die < lists[place].size(); ++die) {
    Totals others;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      if (const auto face = cell_magnitude(lists[i][die]); face && i != place)
        others = {others.sum + *face, others.count + 1};
    }
    const auto stated = cell_magnitude(lists[place][die]);
    if (!stated || others.count < 2 ||
        std::abs(*stated - others.sum / others.count) > 0.02 * std::abs(*stated))
      return false;
  }
  return true;
}

}  // namespace

void mind_decimal_marks(const Sheet& sheet, WrittenDice& dice, bool is_saved) {
  const bool has_cells = std::ranges::any_of(dice, [](auto& die) { return die.cells.size() > 1; });
  const std::vector<WrittenDie*> open = list_sure_faces(dice);
  // Where a program wrote the numbers, a point is a decimal point.
  const bool has_points = is_saved || sheet.is_workbook || sheet.brackets != Brackets::none;
  std::vector<Row> marked;
  for (const WrittenDie& die : dice) {
    for (std::size_t i = 0; i < die.cells.size() && !die.is_one_text(); ++i) {
      const std::string_view face = without_weight(die.cells[i]);
      if (is_decimal(face) && !(has_points && face.find('.') != std::string_view::npos))
        marked.push_back({die.lines.empty() ? die.line : die.lines[i], {std::string(face)}});
    }
  }
  const bool is_said = sheet.settings.contains("decimal_mark");
  const bool has_commas = decimal_mark_of(sheet, marked) == "comma";
  for (WrittenDie* die : open) {
    if (!is_said && !has_commas && (has_cells || !is_plain_list(die->cells[0])))
      throw Doubt(die->line,
                  fmt::format("a comma in {} could part two faces, or be a decimal mark",
                              quote(die->cells[0])),
                  {given("decimal_mark", "point"), given("decimal_mark", "comma")});
    list_faces(*die, has_commas ? DecimalMark::comma : DecimalMark::point);
  }
  if ((marked.empty() && !is_said) || (has_commas && has_points)) return;
  // The other mark separates thousands.
  for (WrittenDie& die : dice) {
    for (std::string& cell : die.cells) {
      const std::string_view face = without_weight(cell);
      const auto at = face.find(has_commas ? '.' : ',');
      if (at != std::string_view::npos && may_be_grouped(face)) cell.erase(at, 1);
    }
  }
}

std::vector<std::size_t> unlike_faces(const std::vector<std::vector<std::string_view>>& lists) {
  const auto decimals = [&](std::size_t i) { return std::ranges::count_if(lists[i], is_decimal); };
  std::size_t whole = 0;
  while (whole < lists.size() && decimals(whole) == 0) ++whole;
  std::vector<std::size_t> places;
  for (std::size_t i = whole; i < lists.size(); ++i) {
    const bool follows_whole_dice = 2 * whole > lists.size();
    const bool is_at_edge = i == 0 || i + 1 == lists.size();
    if ((follows_whole_dice && 2 * decimals(i) > std::ssize(lists[i])) ||
        ((follows_whole_dice || is_at_edge) && decimals(i) > 0 && has_means(lists, i)))
      places.push_back(i);
  }
  return places;
}

}  // namespace kybos::readers
