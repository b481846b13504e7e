// kybos search: finds dice to order. On several ranks, each searches with a seed of its own.

#include "base/whole_file.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dice.hpp"
#include "commands/shared/go_first_report.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/saving.hpp"
#include "design/race.hpp"
#include "readers/readers.hpp"
#include "report/charts.hpp"

namespace kybos::reports::search_command {
namespace {

constexpr Parameter<std::uint64_t> faces{
    .name = "faces", .placeholder = "F", .help = "Faces on each die"};
constexpr Parameter<double> seconds{.name = "time",
                                    .placeholder = "SECONDS",
                                    .help = "Stop after this long, with the best so far",
                                    .default_text = "60"};
constexpr Parameter<std::optional<std::uint64_t>> sweeps{
    .name = "sweeps",
    .placeholder = "N",
    .help = "Moves for each face in one cooling. Without it, coolings grow to fill the time"};
constexpr Parameter<bool> tuned{
    .name = "tuned", .help = "Use the stronger method in every cooling, and not only in the last"};

enum class FaceValues { integers, primes };
constexpr Parameter<std::uint64_t> cycle_length{
    .name = "dice", .placeholder = "K", .help = "Dice in the cycle"};
constexpr Parameter<std::optional<Value>> max_value{
    .name = "max_value", .placeholder = "V", .help = "The highest face allowed"};
constexpr Parameter<bool> distinct{.name = "distinct",
                                   .help = "No value is used twice, so there are no ties"};
constexpr Parameter<bool> equal_sums{.name = "equal_sums",
                                     .help = "The faces of every die have the same sum"};
constexpr Parameter<FaceValues> face_values{.name = "values",
                                            .placeholder = "integers|primes",
                                            .help = "What the faces may be",
                                            .default_text = "integers"};
constexpr Parameter<bool> must_reverse{.name = "reverses",
                                       .help = "With two dice each, the cycle runs the other way"};

constexpr Parameter<std::uint64_t> players{.name = "players",
                                           .placeholder = "N",
                                           .help = "Players, from 2 to 7",
                                           .positional = true,
                                           .least = 0};
constexpr Parameter<std::optional<std::uint64_t>> paley_dice{
    .name = "dice",
    .placeholder = "P",
    .help = "Use the Paley tournament on P dice, if not the smallest that serves"};
constexpr Parameter<std::optional<std::uint64_t>> symmetry{
    .name = "symmetry",
    .placeholder = "H",
    .help = "The order of the dice's symmetry, if it is not to be chosen"};

constexpr Parameter<std::uint64_t> turn_dice{
    .name = "dice", .placeholder = "K", .help = "One die for each of K players"};
constexpr Parameter<TurnFairness> fairness{
    .name = "fairness",
    .placeholder = "first|place|order",
    .help = "What must be equally likely: who is first, every place, or every order",
    .default_text = "order"};

constexpr TableLayout summary_layout{
    .name = "summary", .columns = "least_win, proved, status, bound, smallest_values, wrong_pairs"};

Cells summary_row(const SearchResult& result) {
  const bool is_proved =
      result.status == SearchStatus::proved_best || result.status == SearchStatus::impossible;
  const bool has_dice = result.dice.has_value();
  return cells(cell_if(has_dice, result.least_win), is_proved,
               std::string(to_string(result.status)), result.bound,
               cell_if(result.bound.has_value(), result.smallest_values),
               cell_if(has_dice, result.wrong_pairs));
}

std::vector<std::string> search_findings(const SearchResult& result) {
  if (result.status == SearchStatus::impossible)
    return {"Impossible: no such dice exist, however long the search."};
  if (!result.dice)
    return {"Out of time: no such dice were found, though they may exist. " + mention("time") +
            " allows longer."};
  if (!result.found())
    return {fmt::format(
        "Out of time: these dice are the nearest miss, with {} the wrong way. {} allows longer.",
        counted(result.wrong_pairs, "pair"), mention("time"))};
  if (!result.bound)
    return {fmt::format(
        "Found, and checked exactly: every pair goes the right way, and wins at least {}.",
        chance(result.least_win))};
  return {fmt::format("Each die beats the next, and the weakest link wins {}.",
                      chance(result.least_win)),
          result.status == SearchStatus::proved_best
              ? "This is proved best."
              : fmt::format("This is the best found, and not proved best. No such dice exceed {}.",
                            chance(*result.bound)),
          result.smallest_values ? "No cycle as strong has a lower highest face."
                                 : "The faces are the smallest that the search found."};
}

Charts search_charts(const std::optional<DiceSet>& found) {
  if (!found) return {};
  const WinMatrix wins = win_matrix(*found);
  return joined({heat_map(*found, wins),
                 arrow_chart(*found, {{"one die each", &wins}}, Rule::margin), net_charts(*found)});
}

Report answer(const SearchResult& result) {
  const Table found = dice_table(result.dice);
  Report report{.title = "Search",
                .tables = {found, table_of(summary_layout, {summary_row(result)})},
                .failed = !result.found()};
  present(
      report,
      [=] { return View{.tables = {shown_dice(found)}, .findings = search_findings(result)}; },
      [=] { return search_charts(result.dice); });
  return report;
}

Report race(Invocation& in, const std::function<SearchResult()>& attempt) {
  return answer(design::race(in.cluster(), in.stop(), attempt));
}

// Fills in the fields that all annealing searches have.
template <typename Search>
Search annealed(Invocation& in, Search request) {
  const Cluster& cluster = in.cluster();
  auto [file, wants_resume, force] = shared::saving_of(in);
  if (!file.empty() && cluster.size() > 1) file = runs::numbered_file(file, cluster.rank() + 1);
  if (!file.empty()) in.protect(file);
  request.faces = to_size(in.get(faces));
  request.time = in.get(seconds);
  request.sweeps = in.get(sweeps).value_or(0);
  request.save = file;
  request.force = force;
  request.resume = wants_resume && is_saved(file);
  if (wants_resume && !request.resume) shared::note_fresh_start(in, file);
  // A checkpoint holds its own seed. But all ranks must draw one together, whatever files they
  // have.
  if (!request.resume || cluster.size() > 1) request.seed = in.seed() + cluster.rank();
  return request;
}

TournamentSearch tournament_search_of(Invocation& in) {
  return annealed(in, TournamentSearch{.rule = in.get(shared::rule), .tuned = in.get(tuned)});
}

Report run_cycle(Invocation& in) {
  const CycleSearch request{.dice = to_size(in.get(cycle_length)),
                            .faces = to_size(in.get(faces)),
                            .max_value = in.get(max_value),
                            .distinct = in.get(distinct),
                            .equal_sums = in.get(equal_sums),
                            .primes = in.get(face_values) == FaceValues::primes,
                            .reverses = in.get(must_reverse),
                            .rule = in.get(shared::rule),
                            .time = in.get(seconds),
                            .seed = in.seed() + in.cluster().rank()};
  return race(in, [&] { return search_cycle(request, in.control()); });
}

Report run_players(Invocation& in) {
  TournamentSearch request = tournament_search_of(in);
  request.symmetry = to_size(in.get(symmetry).value_or(0));
  const std::size_t player_count = to_size(in.get(players));
  const std::size_t dice_count = to_size(in.get(paley_dice).value_or(0));
  return race(in, [&] { return search_players(player_count, request, dice_count, in.control()); });
}

Report run_tournament(Invocation& in) {
  const TournamentSearch request = tournament_search_of(in);
  const Pairings pairings =
      in.content_of(readers::read_pairings(in.get(shared::pairings_file), in.control().limits,
                                           in.file_options(), in.get(common::explain)));
  return race(in, [&] { return search_tournament(pairings, request, in.control()); });
}

Report run_go_first(Invocation& in) {
  const GoFirstSearch request =
      annealed(in, GoFirstSearch{.dice = to_size(in.get(turn_dice)), .fairness = in.get(fairness)});
  return go_first_report(design::race(
      in.cluster(), in.stop(), [&] { return kybos::search_go_first(request, in.control()); }));
}

}  // namespace

Command declare() {
  return {.name = "search",
          .topic = Topic::new_dice,
          .summary = "Find dice to order",
          .example = "search cycle --dice 3 --faces 6",
          .kinds = {{.name = "search cycle",
                     .summary = "The cycle whose weakest link is strongest",
                     .example = "search cycle --dice 3 --faces 6 --reverses",
                     .parameters = {cycle_length, faces, max_value, distinct, equal_sums,
                                    face_values, must_reverse, seconds, shared::rule, shared::seed},
                     .tables = {dice_layout, summary_layout},
                     .run = run_cycle,
                     .runs_on_ranks = true,
                     .answers_when_stopped = true},
                    {.name = "search players",
                     .summary = "Dice with which the last player beats all the others",
                     .example = "search players 4 --faces 5",
                     .parameters = {players, faces, paley_dice, symmetry, seconds, shared::rule,
                                    shared::seed, sweeps, tuned, shared::save, shared::resume},
                     .tables = {dice_layout, summary_layout},
                     .run = run_players,
                     .runs_on_ranks = true,
                     .answers_when_stopped = true},
                    {.name = "search tournament",
                     .summary = "Dice with few faces for a list of who beats whom",
                     .example = "search tournament pairs.txt --faces 3",
                     .parameters = {shared::pairings_file, faces, seconds, shared::rule,
                                    shared::seed, sweeps, tuned, shared::save, shared::resume},
                     .tables = {dice_layout, summary_layout},
                     .run = run_tournament,
                     .runs_on_ranks = true,
                     .answers_when_stopped = true},
                    {.name = "search go-first",
                     .summary = "Dice that decide the order of play fairly, with no ties",
                     .example = "search go-first --dice 4 --faces 12",
                     .parameters = {turn_dice, faces, fairness, seconds, shared::seed, sweeps,
                                    shared::save, shared::resume},
                     .tables = {dice_layout, turn_summary_layout},
                     .run = run_go_first,
                     .runs_on_ranks = true,
                     .answers_when_stopped = true}}};
}

}  // namespace kybos::reports::search_command
