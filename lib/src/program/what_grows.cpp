#include "program/what_grows.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::program {
namespace {

void find_names(const Node& node, std::map<std::size_t, const Node*>& names) {
  if (node.kind == Kind::name && !node.name.empty()) names.emplace(node.slot, &node);
  for (const NodePtr& child : node.program ? std::vector<NodePtr>{} : children(node))
    find_names(*child, names);
}

}  // namespace

std::string what_grows(std::span<const Statement> statements, const Ranges& ranges) {
  std::map<std::size_t, const Node*> names;
  for_each_statement(statements, [&](const Statement& each) {
    if (each.value) find_names(*each.value, names);
  });
  std::vector<std::pair<std::size_t, Range>> widest(ranges.begin(), ranges.end());
  const auto width = [](const auto& entry) { return gap(entry.second.low, entry.second.high); };
  std::erase_if(
      widest, [&](const auto& entry) { return !names.contains(entry.first) || width(entry) == 0; });
  std::ranges::stable_sort(widest, std::greater{}, width);
  std::vector<std::string> parts;
  for (const auto& [slot, range] : widest) {
    constexpr std::size_t most_named = 6;
    if (parts.size() == most_named) {
      parts.push_back(fmt::format("{} more", widest.size() - most_named));
      break;
    }
    const Node& name = *names.at(slot);
    parts.push_back(name.is_coded
                        ? name.name
                        : fmt::format("{} ({} to {} so far)", name.name, range.low, range.high));
  }
  return parts.empty() ? "" : fmt::format(" The states grow with {}.", listing(parts));
}

}  // namespace kybos::program
