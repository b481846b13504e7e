#include "base/mention.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace kybos {

std::string mention(std::string_view parameter, std::string_view value) {
  return fmt::format("{}{}={}{}", mention_start, parameter, value, mention_end);
}

std::string spell(std::string_view message, const Spelling& spelling) {
  std::string spelled;
  while (true) {
    const auto start = message.find(mention_start);
    const auto equals = message.find('=', start);
    const auto end = message.find(mention_end, equals);
    if (end == std::string_view::npos) return spelled.append(message);
    spelled += message.substr(0, start);
    std::string words = spelling({message.substr(start + 1, equals - start - 1),
                                  message.substr(equals + 1, end - equals - 1)});
    if (words.starts_with("the ") && (spelled.empty() || spelled.ends_with(". "))) words[0] = 'T';
    spelled += words;
    message.remove_prefix(end + 1);
  }
}

std::string spell_for_cpp(const Mention& mentioned) {
  const auto& [parameter, value] = mentioned;
  if (const auto limit = limit_of(parameter); !limit.empty())
    return fmt::format("Limits::{}", limit);
  if (parameter == "command") return fmt::format("reports::run(\"{}\")", value);
  if (parameter == "format") return fmt::format("write_{}", value);
  if (parameter == "table")
    return fmt::format("Report::table(\"{}\")", value.empty() ? "..." : value);
  return fmt::format("`{}{}{}`", parameter, value.empty() ? "" : " = ", value);
}

std::string_view limit_of(std::string_view parameter) {
  constexpr std::string_view prefix = "max_";
  if (!parameter.starts_with(prefix)) return {};
  parameter.remove_prefix(prefix.size());
  const auto limits = {"memory", "work", "rolls", "rows", "length", "nesting", "turns"};
  return std::ranges::count(limits, parameter) > 0 ? parameter : "";
}

}  // namespace kybos
