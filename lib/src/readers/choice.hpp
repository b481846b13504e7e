#pragma once

#include <functional>
#include <string>
#include <vector>

#include "table/cells.hpp"
#include "table/sheet.hpp"

// How one reading of a sheet is chosen. Every reading answers, and none wins by coming first.
namespace kybos::readers {

using namespace table;

enum class Standing {
  refused,
  possible,  // The cells allow it
  declared,  // A header or the file's own syntax says so
};

struct Answer {
  Standing standing = Standing::refused;
  std::string reason{};
  std::size_t line = 0;  // Of the one cell or row that stands in its way
};

template <Standing Kind, typename... Args>
Answer answer(fmt::format_string<Args...> reason, Args&&... args) {
  return {Kind, fmt::format(reason, std::forward<Args>(args)...)};
}
constexpr auto refused = Standing::refused;
constexpr auto possible = Standing::possible;
constexpr auto declared = Standing::declared;

struct Candidate {
  std::string shape;   // Such as "a list of rolls"
  std::string option;  // The option or the edit that chooses it
  Answer answer;
  std::function<void()> read;
};

// Reads the candidate that has the `given` option, or else the only one of the best standing, and
// returns its shape. With `explain`, the sheet's sentences or the error list every answer.
std::string read_survivor(Sheet& sheet, const std::vector<Candidate>& candidates,
                          const std::string& given, bool explain);

}  // namespace kybos::readers
