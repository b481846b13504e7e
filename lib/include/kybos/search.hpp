#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"
#include "kybos/orders.hpp"
#include "kybos/pairings.hpp"

// Searches for dice. The exact engine certifies what they report. A stop, like the end of the time,
// returns the best so far.
namespace kybos {

/// How a search ended.
enum class SearchStatus {
  proved_best,  ///< The dice meet the request, and none have a stronger weakest link
  best_found,   ///< The dice meet the request
  out_of_time,  ///< Nothing that meets it was found. Any dice are the nearest miss.
  impossible,   ///< Nothing can meet it
};

/// "proved best", "best found", "out of time" or "impossible".
std::string_view to_string(SearchStatus status);

/// What a search found, and what it proved.
struct SearchResult {
  SearchStatus status = SearchStatus::out_of_time;
  std::optional<DiceSet> dice{};
  Rational least_win{};             ///< Over the pairs that were asked for
  std::optional<Rational> bound{};  ///< No cycle that meets the request has a higher least_win
  bool smallest_values = false;     ///< Proved: no cycle as strong has a lower highest face
  std::uint64_t wrong_pairs = 0;    ///< In a near miss

  /// Whether the dice meet the request.
  [[nodiscard]] bool found() const {
    return status == SearchStatus::proved_best || status == SearchStatus::best_found;
  }
};

/// A request for dice of which each beats the next.
struct CycleSearch {
  std::size_t dice = 3;
  std::size_t faces = 6;
  std::optional<Value> max_value{};  ///< Faces start at 1
  bool distinct = false;             ///< No value is used twice
  bool equal_sums = false;
  bool primes = false;
  bool reverses = false;  ///< With two dice each, the cycle runs the other way
  Rule rule = Rule::margin;
  double time = 60;  ///< In seconds
  std::uint64_t seed = 0;
};

/// The cycle whose weakest link is strongest, on values as small as the search can make them.
SearchResult search_cycle(const CycleSearch& search, const Control& control = {});

/// A request for dice that beat each other in a given way.
struct TournamentSearch {
  std::size_t faces = 5;
  Rule rule = Rule::margin;
  double time = 60;  ///< In seconds
  std::uint64_t seed = 0;
  std::uint64_t sweeps = 0;  ///< The length of every cooling; 0 lets them grow to fill the time
  std::size_t symmetry = 0;  ///< For players: the order of the dice's symmetry; 0 chooses one
  /// A checkpoint, written twice a minute and at the end. Without `resume` or `force`, it replaces
  /// no other search.
  std::filesystem::path save{};
  bool resume = false;  ///< Continues from `save`, if that file exists
  /// Every cooling uses the stronger method, which otherwise only the last, long one does.
  bool tuned = false;
  bool force = false;  ///< Another search in `save` is replaced
};

/// Dice of a given number of faces that realise the pairings.
SearchResult search_tournament(const Pairings& pairings, const TournamentSearch& search,
                               const Control& control = {});

/// Dice with which the last of `players` beats all the others: a Paley tournament on `dice` dice.
/// With 0 dice, it is the smallest that will do.
SearchResult search_players(std::size_t players, const TournamentSearch& search,
                            std::size_t dice = 0, const Control& control = {});

/// A request for dice that decide the order of play fairly, and use no value twice. The last five
/// fields are those of a TournamentSearch.
struct GoFirstSearch {
  std::size_t dice = 4;
  std::size_t faces = 12;
  TurnFairness fairness = TurnFairness::order;
  double time = 60;
  std::uint64_t seed = 0;
  std::uint64_t sweeps = 0;
  std::filesystem::path save{};
  bool resume = false;
  bool force = false;
};

/// What a search for such dice found.
struct GoFirstResult {
  SearchStatus status = SearchStatus::impossible;
  TurnFairness fairness = TurnFairness::order;  ///< That was asked for
  std::optional<DiceSet> dice{};                ///< Fair, or else the nearest miss
  Rational deviation{};    ///< The most by which a chance that should be fair is off. 0 is success.
  std::string obstacle{};  ///< Why no such dice exist, if none do

  /// Whether the dice are fair.
  [[nodiscard]] bool found() const { return status == SearchStatus::best_found; }
};

/// Dice on the values from 1 to dice × faces.
GoFirstResult search_go_first(const GoFirstSearch& search, const Control& control = {});

}  // namespace kybos
