#include "notation/variations.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kybos::syntax {
namespace {

std::string take_values(Scanner& in) {
  std::string values;
  while (true) {
    in.skip_spaces();
    const bool follows_number = !values.empty() && is_digit(values.back());
    if (in.take_here(";")) return values;
    if (std::string_view("0123456789.,:+-[]").find(in.peek()) == std::string::npos ||
        (follows_number && is_digit(in.peek()) && !in.follows(values.back())))
      in.expected(
          "whole numbers and then ';', as in vary ac in 10..22; (for a chance, vary p in [5, 25] "
          "and write chance(p%))");
    if (in.peek() != '[' && in.peek() != ']') values += in.peek();
    in.skip(1);
  }
}

}  // namespace

bool at_variation(Scanner& in) {
  const std::size_t start = in.offset();
  bool is_there = in.take_word("vary");
  in.skip_spaces();
  is_there = is_there && starts_with_letter(in.word()) && !is_keyword(in.word());
  in.skip(in.word().size());
  is_there = is_there && in.take_word("in");
  in.rewind(start);
  return is_there;
}

std::vector<Variation> take_variations(Scanner& in) {
  std::vector<Variation> all;
  while (at_variation(in)) {
    in.mark_as_program();
    in.take_word("vary");
    in.skip_spaces();
    const Place place = in.place();
    const std::string word(in.word());
    if (!is_name(word))
      place.fail(fmt::format("{} cannot be a name, because it reads as dice.", quote(word)));
    if (std::ranges::count(all, word,
                           [](const Variation& each) { return spelling_of_name(each.name); }) > 0)
      place.fail(fmt::format("{} is varied twice. Give all its values in one vary.", quote(word)));
    in.skip(word.size());
    const std::string name = in.since(place);
    in.take_word("in");
    all.push_back({name, take_values(in), place});
  }
  return all;
}

}  // namespace kybos::syntax
