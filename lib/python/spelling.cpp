#include "spelling.hpp"

#include <fmt/format.h>

#include <map>

#include "base/arithmetic.hpp"

namespace kybos::python {

std::string spell_as_argument(const Mention& mentioned) {
  const auto& [parameter, value] = mentioned;
  if (const auto limit = limit_of(parameter); !limit.empty())
    return fmt::format("limits=Limits({}=...)", limit);
  if (parameter == "command") return fmt::format("kybos.reports.{}", value);
  if (parameter == "format") return fmt::format("Table.to_{}()", value);
  if (parameter == "table") return fmt::format("report['{}']", value.empty() ? "..." : value);
  if (value.empty()) return fmt::format("`{}`", parameter);
  return fmt::format("{0}={1}{2}{1}", parameter, try_number(value) ? "" : "'", value);
}

std::string spell_as_library_argument(const Mention& mentioned) {
  static const std::map<std::string_view, std::string_view> renamed{
      {"column", "columns"}, {"precision", "width"}, {"set", "values"}};
  const auto found = renamed.find(mentioned.parameter);
  return spell_as_argument(found == renamed.end() ? mentioned
                                                  : Mention{found->second, mentioned.value});
}

}  // namespace kybos::python
