#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kybos/dice_set.hpp"

namespace kybos {

/// A set that is built in.
struct CatalogEntry {
  std::string name{};
  std::string title{};
  std::vector<std::string> sources{};  ///< Citations, or the command that found the set
};

/// The sets that are built in, by name.
std::vector<CatalogEntry> catalog_entries();

/// One of them, such as "efron".
DiceSet catalog(std::string_view name);

}  // namespace kybos
