#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "kybos/census.hpp"
#include "kybos/contest.hpp"
#include "kybos/fairness.hpp"
#include "kybos/files.hpp"
#include "kybos/long_run.hpp"
#include "kybos/relabel.hpp"
#include "kybos/report.hpp"
#include "kybos/search.hpp"
#include "kybos/tournament.hpp"

/// One function for each command of the kybos program. docs/commands.md describes their tables.
/// A report keeps a copy of its Control, for the rows that it computes later.
namespace kybos::reports {

/// How exact results are confirmed by rolling.
struct Checking {
  std::uint64_t trials = 0;  ///< For each result; 0 rolls nothing
  std::uint64_t seed = 0;
  double alpha = 1e-4;  ///< For all the tests of a report together
  Engine engine = Engine::vector;
};

Report dist(const std::vector<Expression>& rolls, const Control& control = {});
Report throws(const Expression& first, const Expression& second, std::optional<Value> sum = {},
              const Control& control = {});
Report same(const Expression& first, const Expression& second, const Control& control = {});
Report roll(const std::vector<Expression>& rolls, const Sampling& sampling,
            const Control& control = {});

struct SimulateOptions {
  std::optional<Expression> against{};  ///< The model, if it is not the roll itself
  double alpha = 1e-4;
};
Report simulate(const std::vector<Expression>& rolls, const Sampling& sampling,
                const SimulateOptions& options = {}, const Control& control = {});
/// The same for counts from elsewhere. `run` is called once the exact side is known to be sound.
Report simulate(const std::vector<Expression>& rolls,
                const std::function<std::vector<Simulation>()>& run,
                const SimulateOptions& options = {}, const Control& control = {});

Report matrix(const DiceSet& set, const Match& match = {}, Rule rule = Rule::margin,
              const Checking& checking = {}, const Control& control = {});
Report reversal(const DiceSet& set, Value max_dice = 10, Rule rule = Rule::margin,
                const Checking& checking = {}, const Control& control = {});
Report counter(const DiceSet& set, const CounterOptions& options = {}, const Control& control = {});
Report contest(const DiceSet& set, const ContestOptions& options = {},
               const Checking& checking = {}, const Control& control = {});

struct GameOptions {
  std::optional<DiceSet> against{};  ///< The column player's dice, if they are others
  Match match{};
  std::string strategy{};  ///< The row player's own mix: "1,1,2", "A:0.5,C:0.5" or "uniform"
  Checking checking{};
};
Report game(const DiceSet& set, const GameOptions& options = {}, const Control& control = {});
Report game(const Payoffs& payoffs, const GameOptions& options = {}, const Control& control = {});

struct FairOptions {
  std::optional<Expression> model{};  ///< Inferred for each die if there is none
  PowerOptions power{};               ///< Its alpha is also that of the tests
  double bias = 0.1;                  ///< The bias for which the needed rolls are given
  std::uint64_t trials = 99'999;      ///< Behind a simulated p-value
  std::uint64_t seed = 0;
};
Report fair(const RollLog& log, const FairOptions& options = {}, const Control& control = {});
Report power(const Expression& model, const Expression& actual, const PowerOptions& options = {},
             const Control& control = {});
Report power(const Expression& model, double bias, const PowerOptions& options = {},
             const Control& control = {});

Report relabel(const Expression& sum, const RelabelOptions& options = {},
               const Control& control = {});
Report search(const SearchResult& result);
Report census(const DiceKind& kind, const Checking& checking = {}, const Control& control = {});

/// The faces of a set.
Report dice(const DiceSet& set, const Control& control = {});
/// The list of built-in sets, or one of them with its sources.
Report catalog(const std::optional<std::string>& name = {}, const Control& control = {});

/// Everything about a set, each result beside its simulation, with 10^7 trials unless others are
/// given. Without a set, it covers the whole catalogue and its claims.
Report report(const std::optional<DiceSet>& set = {}, const Checking& checking = {},
              const Control& control = {});

/// The same report, with these sentences at the start of its readable view.
Report introduced(Report report, const std::vector<std::string>& sentences);

}  // namespace kybos::reports
