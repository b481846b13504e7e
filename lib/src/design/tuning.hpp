#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/error.hpp"

// Ranks the variants of a mechanic by how near each comes to a target.
namespace kybos::design {

// A mean, or a whole distribution, from which the miss is the total variation distance.
using Target = std::variant<Rational, Distribution>;

// One result of one variant.
struct RankedResult {
  std::size_t variant;
  std::size_t result;
  std::shared_ptr<const std::string> title;
  std::optional<Bounded> mean;
  Bounded miss;
  bool is_yes_or_no;  // Its mean is a chance
};

struct Ranking {
  struct Fault {
    std::size_t variant;
    Error error;
  };
  std::vector<RankedResult> candidates{};  // From the nearest. Equal ones keep their order.
  // The variants that are no valid roll, as one with a die of no sides is not.
  std::size_t faulty = 0;
  std::optional<Fault> first_fault{};
};

// read(variant) is called on several threads. Only the figures are kept, so memory does not grow
// with the distributions. A variant that is past a limit might be the nearest, so that refuses
// the whole job.
Ranking rank_variants(std::size_t variants, const std::function<Expression(std::size_t)>& read,
                      const Target& target, const Control& control);

}  // namespace kybos::design
