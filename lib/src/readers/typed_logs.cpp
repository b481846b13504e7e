// Roll logs that do not come from a file.
#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/readers.hpp"

namespace kybos {

RollLog typed_counts(std::string_view counts, Value denominator) {
  const bool labelled = counts.find_first_of(":=") != std::string_view::npos;
  if (trim(counts).starts_with(',') || counts.find(",,") != std::string_view::npos)
    fail("{} has an empty entry. Write 0 for a face that never came up.", mention("counts"));
  const auto entries = split(counts, labelled ? ",;" : ",; \t\n");
  if (entries.size() < 2)
    fail("{} needs a count for each face, such as 42,35,47,37,43,36.", mention("counts"));
  std::string table = "sep=;\nface;count\n";
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto parts = split(entries[i], ":=");
    if (parts.size() != (labelled ? 2 : 1) || !whole_value(try_number(parts.back())) ||
        *try_number(parts.back()) < 0) {
      fail("{}, entry {}: {} is not a {}.", mention("counts"), i + 1, quote(entries[i]),
           labelled ? "face with its count, such as heads:48" : "count of 0 or more");
    }
    table += fmt::format("{};{}\n", labelled ? parts[0] : std::to_string(i + 1),
                         try_number(parts.back())->get_str());
  }
  RollLog log = readers::read_rolls(
      {"the list of counts", table},
      {.layout = LogLayout::tally, .columns = {"count"}, .denominator = labelled ? denominator : 1},
      {});
  log.dice[0].name = "die";
  log.typed = !labelled;
  log.understood.clear();
  for (LoggedFace& face : log.dice[0].faces) face.line = 0;
  return log;
}

RollLog roll_log(const std::vector<Value>& rolls) {
  if (rolls.empty()) fail("there are no rolls.");
  LoggedDie die{"die"};
  std::map<Value, std::uint64_t> counts;
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    ++counts[rolls[i]];
    if (i > 0) ++die.transitions[{rolls[i - 1], rolls[i]}];
  }
  for (const auto& [face, count] : counts)
    die.faces.push_back({std::to_string(face), face, face, count});
  return {"the rolls", {std::move(die)}};
}

}  // namespace kybos
