// Constructions, relabelings, searches and censuses.

#include "binding.hpp"

namespace kybos::python {
namespace {

void bind_constructions(py::module_& module) {
  py::class_<Pairings> pairings(
      module, "Pairings", "Who should beat whom: pairs (winner, loser) of places among the names.");
  pairings
      .def(py::init([](const std::vector<std::string>& names,
                       const std::vector<std::pair<Size, Size>>& pairs) {
             return Pairings(names, plain<std::vector<Pairings::Pair>>(pairs));
           }),
           "names"_a, "pairs"_a)
      .def_property_readonly("names", &Pairings::names)
      .def_property_readonly("pairs", &Pairings::pairs);
  show(pairings, {"names", "pairs"});
  define(
      module, "read_pairings", "Reads lines such as 'A beats B'.",
      +[](const Job& job, const Path& path) { return content_of(read_pairings(path, job.limits)); },
      "path"_a, py::kw_only());
  define(
      module, "construct_munoz_perera", "N dice of N faces, each of which beats the one before.",
      +[](const Job& job, Size n) { return construct_munoz_perera(n, job); }, "n"_a, py::kw_only());
  define(
      module, "construct_paley", "Die i beats die j when j - i is a square modulo the prime p.",
      +[](const Job& job, Size p) { return construct_paley(p, job); }, "p"_a, py::kw_only());
  define(
      module, "construct_tournament", "Dice that realise the pairings.",
      +[](const Job& job, const Pairings& wanted) { return construct_tournament(wanted, job); },
      "pairings"_a, py::kw_only());
  define(
      module, "construct_cycle",
      "Weighted dice in a cycle within `tolerance` of the strongest possible.",
      +[](const Job& job, Size dice, double tolerance) {
        return construct_cycle(dice, tolerance, job);
      },
      "dice"_a, py::kw_only(), "tolerance"_a = 1e-4);
  module.def(
      "best_cycle_win", [](Size dice) { return best_cycle_win(dice); },
      "No cycle of this many dice has a better weakest link.", "dice"_a);
  define(
      module, "relabel", "Every set of dice with the same total as a sum such as '2d6'.",
      +[](const Job& job, const Roll& sum, std::optional<Int> min_face, const Ints& sides) {
        return relabel(*sum, {min_face, values_of(sides)}, job);
      },
      "sum"_a, py::kw_only(), "min_face"_a = py::none(), "sides"_a = py::tuple());
  define(
      module, "count_relabelings", "How many sets relabel would give.",
      +[](const Job& job, const Roll& sum, std::optional<Int> min_face, const Ints& sides) {
        return count_relabelings(*sum, {min_face, values_of(sides)}, job);
      },
      "sum"_a, py::kw_only(), "min_face"_a = py::none(), "sides"_a = py::tuple());
}

void bind_searches(py::module_& module) {
  py::class_<SearchResult> result(
      module, "SearchResult",
      "The status is 'proved best', 'best found', 'out of time' or 'impossible'.");
  result.def_readonly("status", &SearchResult::status)
      .def_readonly("dice", &SearchResult::dice)
      .def_readonly("least_win", &SearchResult::least_win)
      .def_readonly("bound", &SearchResult::bound)
      .def_readonly("smallest_values", &SearchResult::smallest_values)
      .def_readonly("wrong_pairs", &SearchResult::wrong_pairs)
      .def_property_readonly("found", &SearchResult::found, "Whether the dice meet the request.");
  show(result, {"status", "least_win", "dice"});
  define(
      module, "search_cycle", "The cycle whose weakest link is strongest.",
      +[](const Job& job, Size dice, Size faces, std::optional<Int> max_value, bool distinct,
          bool equal_sums, bool primes, bool reverses, Rule rule, double time, const Seed& seed) {
        return search_cycle({dice, faces, max_value, distinct, equal_sums, primes, reverses, rule,
                             time, drawn(seed)},
                            job);
      },
      "dice"_a, "faces"_a, py::kw_only(), "max_value"_a = py::none(), "distinct"_a = false,
      "equal_sums"_a = false, "primes"_a = false, "reverses"_a = false, "rule"_a = "margin",
      "time"_a = 60, "seed"_a = py::none());
  define(
      module, "search_players", "Dice with which the last player beats all the others.",
      +[](const Job& job, Size players, Size faces, Size dice, Size symmetry, Rule rule,
          double time, const Seed& seed, Count sweeps, const std::optional<Path>& save,
          bool resume) {
        return search_players(
            players,
            {faces, rule, time, drawn(seed), sweeps.value, symmetry, save.value_or(""), resume},
            dice, job);
      },
      "players"_a, "faces"_a, py::kw_only(), "dice"_a = 0, "symmetry"_a = 0, "rule"_a = "margin",
      "time"_a = 60, "seed"_a = py::none(), "sweeps"_a = 0, "save"_a = py::none(),
      "resume"_a = false);
  define(
      module, "search_tournament", "Dice of a given number of faces that realise the pairings.",
      +[](const Job& job, const Pairings& pairings, Size faces, Rule rule, double time,
          const Seed& seed, Count sweeps, const std::optional<Path>& save, bool resume) {
        return search_tournament(
            pairings, {faces, rule, time, drawn(seed), sweeps.value, 0, save.value_or(""), resume},
            job);
      },
      "pairings"_a, "faces"_a, py::kw_only(), "rule"_a = "margin", "time"_a = 60,
      "seed"_a = py::none(), "sweeps"_a = 0, "save"_a = py::none(), "resume"_a = false);
}

void bind_censuses(py::module_& module) {
  py::class_<Census> counts(module, "Census",
                            "The dice of a kind, their tied pairs and their cycles of three.");
  counts.def_readonly("dice", &Census::dice)
      .def_readonly("tied_pairs", &Census::tied_pairs)
      .def_readonly("cycles", &Census::cycles);
  show(counts, {"dice", "tied_pairs", "cycles"});
  define(
      module, "census", "Counts among all dice with faces from 1 to `max_value`.",
      +[](const Job& job, Int faces, Int max_value, std::optional<Int> sum, Rule rule) {
        return census({faces, max_value, sum, rule}, job);
      },
      "faces"_a, "max_value"_a, py::kw_only(), "sum"_a = py::none(), "rule"_a = "margin");
  define(
      module, "sample_census", "Counts among random triples of such dice.",
      +[](const Job& job, Int faces, Int max_value, Count trials, std::optional<Int> sum, Rule rule,
          const Seed& seed) {
        return sample_census({faces, max_value, sum, rule}, trials.value, drawn(seed), job);
      },
      "faces"_a, "max_value"_a, "trials"_a, py::kw_only(), "sum"_a = py::none(),
      "rule"_a = "margin", "seed"_a = py::none());
  define(
      module, "census_cycles", "The faces of the cycles that census counts.",
      +[](const Job& job, Int faces, Int max_value, std::optional<Int> sum, Rule rule) {
        std::vector<std::vector<std::vector<Value>>> cycles;
        for (const Triple& cycle : census_cycles({faces, max_value, sum, rule}, job))
          cycles.emplace_back(cycle.begin(), cycle.end());
        return cycles;
      },
      "faces"_a, "max_value"_a, py::kw_only(), "sum"_a = py::none(), "rule"_a = "margin");
}

}  // namespace

void bind_design(py::module_& module) {
  bind_constructions(module);
  bind_searches(module);
  bind_censuses(module);
}

}  // namespace kybos::python
