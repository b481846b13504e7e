#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"
#include "kybos/experiment.hpp"
#include "kybos/random_dice.hpp"
#include "kybos/report.hpp"
#include "kybos/roll_log.hpp"

/// The commands of the kybos program. docs/commands.md describes their parameters and tables.
/// A report keeps a copy of its Control, for the rows that it computes later.
namespace kybos::reports {

/// What is given for a parameter: text as it would be typed, or what that text would be read into.
/// A flag is "true" or "false".
using Argument = std::variant<std::string, Expression, DiceSet, RollLog>;
/// By the names of the parameters, with `max_dice` for --max-dice.
using Arguments = std::map<std::string, std::vector<Argument>, std::less<>>;

/// Runs a command, such as "matrix" or "search cycle":
///
///     reports::run("simulate", {{"rolls", {"2d6", "d12"}}, {"seed", {"1"}}})
///
/// It takes no parameter about output, such as `format`. kybos/render.hpp writes the report.
Report run(std::string_view command, Arguments arguments, const Control& control = {});

// The rest is what a study is made of.

/// How exact results are confirmed by rolling.
struct Checking {
  std::uint64_t trials = 0;  ///< For each result; 0 rolls nothing
  std::uint64_t seed = 0;
  double alpha = 1e-4;  ///< For all the tests of a report together
  Engine engine = Engine::vector;
};

/// Every pair with 1 to `max_dice` dice each, and where a pair's winner changes.
Report reversal(const DiceSet& set, Value max_dice = 10, Rule rule = Rule::margin,
                const Checking& checking = {}, const Control& control = {});

/// The shapes of random dice, for each number of faces: counted where that can be done, and
/// sampled if there are trials.
Report random_dice(DiceModel model, const std::vector<Value>& faces, std::size_t dice = 3,
                   const Checking& checking = {}, const Control& control = {});

/// An experiment of one's own, with its verdict and a chart of each estimate. `details` gives the
/// title and the first tables, and `measurements` follows them. No command has this job.
Report experiment(Experiment experiment, const Report& details);

}  // namespace kybos::reports
