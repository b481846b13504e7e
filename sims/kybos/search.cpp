#include <algorithm>

#include "base/whole_file.hpp"
#include "command.hpp"
#include "parts.hpp"

namespace kybos::cli {
namespace {

using Takes = Option::Takes;

Options search_options() {
  return {{"--faces", "F", "Faces on each die", Takes::value, true},
          {"--time", "SECONDS", "Stop after this long, with the best so far (default 60)"},
          rule_option()[0],
          seed_option()[0]};
}

Options cooling_options() {
  return {{"--sweeps", "N",
           "The length of each cooling (default: longer and longer, to fill the time)"},
          {"--save", "FILE", "Keep a checkpoint in this file"},
          {"--resume", "", "Continue from the file of --save, if there is one", Takes::nothing}};
}

// How far a result is from success, which is 0.
std::uint64_t shortfall_of(const SearchResult& result) {
  if (result.status == SearchStatus::impossible) return 0;
  if (!result.dice) return ~std::uint64_t{0};
  if (!result.bound) return result.wrong_pairs;
  return static_cast<std::uint64_t>(to_double(*result.bound - result.least_win) * 1e9);
}

// Each rank searches with a seed of its own, until one succeeds. The one that comes closest speaks.
Report race(Invocation& in, const std::function<SearchResult()>& search) {
  SearchResult result;
  in.cluster.run_together([&] { return shortfall_of(result = search()) == 0; }, in.stop);
  const auto shortfalls = in.cluster.gather({shortfall_of(result)});
  in.writes_result = &*std::ranges::min_element(shortfalls) == &shortfalls[in.cluster.rank()];
  return reports::search(result);
}

TournamentSearch tournament_search(Invocation& in) {
  std::string file = in.save_file();
  if (!file.empty() && in.cluster.size() > 1) file = numbered_file(file, in.cluster.rank() + 1);
  if (!file.empty()) in.reads(file);
  TournamentSearch search{.faces = *in.count("--faces"), .rule = in.rule(), .save = file};
  search.resume = in.has("--resume") && is_saved(file);
  if (in.has("--resume") && !search.resume) in.note_fresh_start(file);
  search.time = in.number("--time").value_or(search.time);
  if (!search.resume || in.cluster.size() > 1) search.seed = in.seed() + in.cluster.rank();
  search.sweeps = in.count("--sweeps").value_or(0);
  search.symmetry = in.count("--symmetry").value_or(0);
  return search;
}

Report run_search_cycle(Invocation& in) {
  CycleSearch search{*in.count("--dice"),     *in.count("--faces"),
                     in.value("--max-value"), in.has("--distinct"),
                     in.has("--equal-sums"),  in.choice("--values", {"integers", "primes"}) == 1,
                     in.has("--reverses"),    in.rule()};
  search.time = in.number("--time").value_or(search.time);
  search.seed = in.seed() + in.cluster.rank();
  return race(in, [&] { return search_cycle(search, in.control); });
}

Report run_search_players(Invocation& in) {
  const TournamentSearch search = tournament_search(in);
  return race(in, [&] {
    return search_players(*in.count("N", 0), search, in.count("--dice").value_or(0), in.control);
  });
}

Report run_search_tournament(Invocation& in) {
  const TournamentSearch search = tournament_search(in);
  const Pairings pairings = in.take(read_pairings(in.reads(*in.text("FILE")), in.control.limits));
  return race(in, [&] { return search_tournament(pairings, search, in.control); });
}

}  // namespace

Command search_command() {
  const Options constraints{
      {"--dice", "K", "Dice in the cycle", Takes::value, true},
      {"--max-value", "V", "The highest face allowed"},
      {"--distinct", "", "No value is used twice, so there are no ties", Takes::nothing},
      {"--equal-sums", "", "The faces of every die have the same sum", Takes::nothing},
      {"--values", "integers|primes", "What the faces may be"},
      {"--reverses", "", "With two dice each, the cycle runs the other way", Takes::nothing}};
  const Options players{
      {"N", "", "Players, from 2 to 7", Takes::value, true},
      {"--dice", "P", "Use the Paley tournament on P dice (default: the smallest that serves)"},
      {"--symmetry", "H", "The order of the dice's symmetry (default: chosen)"}};
  return {
      "search",
      "Find dice to order",
      "search cycle --dice 3 --faces 6",
      {},
      {},
      {{"cycle",
        "The cycle whose weakest link is strongest",
        "search cycle --dice 3 --faces 6 --reverses",
        {constraints, search_options()},
        run_search_cycle},
       {"players",
        "Dice with which the last player beats all the others",
        "search players 4 --faces 5",
        {players, search_options(), cooling_options()},
        run_search_players},
       {"tournament",
        "Dice with few faces for a list of who beats whom",
        "search tournament pairs.txt --faces 3",
        {{{"FILE", "", "Lines such as 'A beats B', or - for standard input", Takes::value, true}},
         search_options(),
         cooling_options()},
        run_search_tournament}}};
}

}  // namespace kybos::cli
