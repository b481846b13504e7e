#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/dice_set.hpp"
#include "kybos/distribution.hpp"

namespace kybos {

/// Which dice may take the place of the given ones.
struct RelabelOptions {
  std::optional<Value> min_face{};  ///< By default 1, or the lowest given face if that is lower
  std::vector<Value> sides{};       ///< Of the new dice; by default those of the given ones
};

/// Every set of dice whose total has the same distribution as `sum`, such as "2d6" or "d4 + d6".
/// The given dice come first, if they meet the options.
std::vector<DiceSet> relabel(const Expression& sum, const RelabelOptions& options = {},
                             const Control& control = {});

/// How many there are, found without keeping them.
std::uint64_t count_relabelings(const Expression& sum, const RelabelOptions& options = {},
                                const Control& control = {});

/// The reverse question: the numbers of sides, in rising order, of the ordinary dice whose total
/// has this distribution, if there are any. It looks for up to 100 dice, and at totals up to
/// 10,000.
std::optional<std::vector<Value>> ordinary_sides(const Distribution& total);

}  // namespace kybos
