// Sets of dice, who beats whom, and games.

#include "base/fail.hpp"
#include "base/text.hpp"
#include "binding.hpp"
#include "values/faces.hpp"

namespace kybos::python {
namespace {

// A die, by its place or its name.
using Place = std::variant<Int, std::string>;

std::size_t place_in(const std::vector<std::string>& names, const Place& key) {
  if (const auto* place = std::get_if<Int>(&key)) {
    if (place->value < 0) fail("places count from 0, so there is no place {}.", place->value);
    return place->value;
  }
  const auto& name = std::get<std::string>(key);
  const std::size_t place = place_among(names, name);
  if (place == names.size())
    fail("there is no die {}, only {}.", quote(name), printable(listing(names)));
  return place;
}

void bind_sets(py::module_& module) {
  py::class_<Die> die(module, "Die",
                      "A named die: an expression, a list of faces, or a dict of weights by face.");
  die.def(py::init([](const std::string& name, const Roll& roll) { return Die(name, *roll); }),
          "name"_a, "faces"_a)
      .def(py::init([](const std::string& name, const std::map<Rational, Rational>& weights) {
             std::vector<FaceRun> faces;
             for (const auto& [face, weight] : weights)
               faces.push_back({.low = face, .weight = weight});
             return Die(name, roll_of(faces));
           }),
           "name"_a, "faces"_a)
      .def(py::init([](const std::string& name, const Faces<Rational>& values) {
             std::vector<FaceRun> faces;
             for (const Rational& face : values.values) faces.push_back({face});
             return Die(name, roll_of(faces));
           }),
           "name"_a, "faces"_a)
      .def_property_readonly("name", &Die::name)
      .def_property_readonly("roll", &Die::roll)
      .def_property_readonly("faces", &Die::faces, "The faces as a set file holds them.");
  show(die, {"name", "faces"});
  py::class_<DiceSet> set(
      module, "DiceSet",
      "Named dice. Wherever a set is wanted, a catalogue name, a dict or a list will do.");
  set.def(py::init<std::string, std::vector<Die>>(), "name"_a, "dice"_a)
      .def_property_readonly("name", &DiceSet::name)
      .def_property_readonly("names", &DiceSet::names, "The names of the dice, in order.")
      .def("index", &DiceSet::index, "The place of the die with this name.", "name"_a)
      .def("__len__", &DiceSet::size)
      .def(
          "__iter__",
          [](const DiceSet& self) {
            return py::make_iterator<py::return_value_policy::copy>(self.begin(), self.end());
          },
          py::keep_alive<0, 1>())
      .def(
          "__getitem__",
          [](const DiceSet& self, const Place& key) {
            const auto* place = std::get_if<Int>(&key);
            return self[place == nullptr ? self.index(std::get<std::string>(key))
                                         : place->value + (place->value < 0 ? self.size() : 0)];
          },
          "key"_a);
  show(set, {"name", "names"});
  py::class_<CatalogEntry> entry(module, "CatalogEntry",
                                 "A built-in set's name, title and sources.");
  entry.def_readonly("name", &CatalogEntry::name)
      .def_readonly("title", &CatalogEntry::title)
      .def_readonly("sources", &CatalogEntry::sources);
  show(entry, {"name", "title"});
  module.def("catalog_entries", &catalog_entries, "The sets that are built in.");
  module.def("catalog", &catalog, "One of the built-in sets, such as 'efron'.", "name"_a);
  define_reader(
      module, "read_set",
      "Reads a file of dice. Whatever is not given is worked out from the file.",
      +[](const Job& job, const FileOptions& file, const Path& path,
          std::optional<SetLayout> layout, std::optional<Whole<int>> depth, const Names& columns,
          bool explain, std::optional<DecimalMark> decimal_mark) {
        return content_of(
            read_set(path, {layout, {depth_of(depth)}, columns.words, explain, file, decimal_mark},
                     job.limits));
      },
      "path"_a, py::kw_only(), "layout"_a = py::none(), "depth"_a = py::none(),
      "columns"_a = py::tuple(), "explain"_a = false, "decimal_mark"_a = py::none());
}

template <Rational Duel::*Chance>
py::object chances_in(const WinMatrix& wins) {
  return array_of_bounded(wins.rows(), wins.columns(), [&](std::size_t row, std::size_t column) {
    return bounded_field(Chance)(wins.duel(row, column));
  });
}

void bind_duels(py::module_& module) {
  py::class_<Duel> bound(module, "Duel", "The first player's chances.");
  bound.def_property_readonly("win", bounded_field(&Duel::win))
      .def_property_readonly("tie", bounded_field(&Duel::tie))
      .def_property_readonly("loss", bounded_field(&Duel::loss))
      .def("won", &Duel::won, "Whether the first die beats the second, by 'margin' or 'majority'.",
           "rule"_a = "margin")
      .def(
          "distribution", [](const Duel& self) { return distribution(self); },
          "The model for a tally from play.");
  show(bound, {"win", "tie", "loss"});
  py::class_<Player>(
      module, "Player",
      "A player who picks a die with these probabilities, and keeps it for the match.")
      .def(py::init([](const Dice& dice, const Items<Rational>& strategy) {
             return Player{*dice, strategy.values};
           }),
           "dice"_a, "strategy"_a);
  define_solver(
      module, "duel", "The exact chances of one roll against another.",
      +[](const Job& job, const Roll& a, const Roll& b, Int dice, Int rounds) {
        return duel(*a, *b, {dice, rounds}, job);
      },
      "a"_a, "b"_a, py::kw_only(), "dice"_a = 1, "rounds"_a = 1);
  define_solver(
      module, "duel", "The exact chances of one player against another.",
      +[](const Job& job, const Player& a, const Player& b, Int dice, Int rounds) {
        return duel(a, b, {dice, rounds}, job);
      },
      "a"_a, "b"_a, py::kw_only(), "dice"_a = 1, "rounds"_a = 1);
  define(
      module, "play", "Plays matches out. The tally counts wins as 1, ties as 0 and losses as -1.",
      +[](const Job& job, const Roll& a, const Roll& b, Count trials, Int dice, Int rounds,
          const Seed& seed, Engine engine) {
        return play(*a, *b, {dice, rounds}, sampling_of(trials, seed, engine), job);
      },
      "a"_a, "b"_a, "trials"_a = Sampling{}.trials, py::kw_only(), "dice"_a = 1, "rounds"_a = 1,
      "seed"_a = py::none(), "engine"_a = "vector");
  define(
      module, "play", "The same for two players with mixed strategies.",
      +[](const Job& job, const Player& a, const Player& b, Count trials, Int dice, Int rounds,
          const Seed& seed, Engine engine) {
        return play(a, b, {dice, rounds}, sampling_of(trials, seed, engine), job);
      },
      "a"_a, "b"_a, "trials"_a = Sampling{}.trials, py::kw_only(), "dice"_a = 1, "rounds"_a = 1,
      "seed"_a = py::none(), "engine"_a = "vector");

  const py::call_guard<py::gil_scoped_release> released;
  py::class_<WinMatrix>(
      module, "WinMatrix",
      "The chances of each row's die against each column's. Its arrays hold Fractions, or Bounded "
      "numbers for dice that have a tail.")
      .def_property_readonly("rows", &WinMatrix::rows)
      .def_property_readonly("columns", &WinMatrix::columns)
      .def_property_readonly("row_names", &WinMatrix::row_names)
      .def_property_readonly("column_names", &WinMatrix::column_names)
      .def(
          "duel",
          [](const WinMatrix& self, const Place& row, const Place& column) {
            return self.duel(place_in(self.row_names(), row),
                             place_in(self.column_names(), column));
          },
          "One cell, by the places or the names of its dice.", "row"_a, "column"_a)
      .def(
          "beats",
          [](const WinMatrix& self, const Place& row, const Place& column, Rule rule) {
            return self.beats(place_in(self.row_names(), row),
                              place_in(self.column_names(), column), rule);
          },
          "Whether the row's die beats the column's.", "row"_a, "column"_a, "rule"_a = "margin")
      .def(
          "is_decided",
          [](const WinMatrix& self, const Place& row, const Place& column, Rule rule) {
            return self.is_decided(place_in(self.row_names(), row),
                                   place_in(self.column_names(), column), rule);
          },
          "Whether the bounds settle that. If not, `beats` raises a LimitError.", "row"_a,
          "column"_a, "rule"_a = "margin")
      .def("win", &chances_in<&Duel::win>, "The chances of winning.")
      .def("tie", &chances_in<&Duel::tie>, "The chances of a tie.")
      .def("loss", &chances_in<&Duel::loss>, "The chances of losing.")
      .def("payoff", &WinMatrix::payoff, "Win minus loss, for solve.", released);
  define_solver(
      module, "win_matrix",
      "Every die of a set against every other, or against those of another set.",
      +[](const Job& job, const Dice& set, const std::optional<Dice>& against, Int dice,
          Int rounds) {
        return win_matrix(*set, against ? **against : *set, {dice, rounds}, job);
      },
      "set"_a, "against"_a = py::none(), py::kw_only(), "dice"_a = 1, "rounds"_a = 1);
  define_solver(
      module, "win_matrices", "The matrices for 1, 2, ... `max_dice` dice each.",
      +[](const Job& job, const Dice& set, Int max_dice) {
        return win_matrices(*set, max_dice, job);
      },
      "set"_a, "max_dice"_a, py::kw_only());
}

template <auto Function>
void define_counter(py::module_& module, const char* name, const char* doc) {
  define_solver(
      module, name, doc,
      +[](const Job& job, const Dice& set, Size opponents, const Ints& dice, Rule rule) {
        return Function(*set, {opponents, values_of(dice), rule}, job);
      },
      "set"_a, "opponents"_a, py::kw_only(), "dice"_a = py::make_tuple(1), "rule"_a = "margin");
}

void bind_tournaments(py::module_& module) {
  py::class_<Cycle> cycle(module, "Cycle", "Places in a set, of dice that each beat the next.");
  cycle.def_readonly("dice", &Cycle::dice)
      .def_property_readonly("least_win", bounded_field(&Cycle::least_win));
  show(cycle, {"dice", "least_win"});
  py::class_<Structure> found(
      module, "Structure", "Whether a set is transitive, and its shortest and strongest cycles.");
  found.def_readonly("transitive", &Structure::transitive)
      .def_readonly("three_cycles", &Structure::three_cycles)
      .def_readonly("strongest", &Structure::strongest)
      .def_readonly("cycles", &Structure::cycles)
      .def_readonly("complete", &Structure::complete, "Whether there are no other cycles.");
  show(found, {"transitive", "three_cycles", "strongest"});
  define(
      module, "structure", "The cycles in the matrix of a set against itself.",
      +[](const Job& job, const WinMatrix& wins, Rule rule) { return structure(wins, rule, job); },
      "wins"_a, py::kw_only(), "rule"_a = "margin");
  py::class_<Flip> flip(module, "Flip", "A number of dice at which a pair's winner changes.");
  flip.def_readonly("a", &Flip::a)
      .def_readonly("b", &Flip::b)
      .def_readonly("dice", &Flip::dice)
      .def_readonly("winner", &Flip::winner)
      .def_readonly("is_decided", &Flip::is_decided, "False if the bounds leave a winner open.");
  show(flip, {"a", "b", "dice", "winner", "is_decided"});
  module.def("flips", &flips, "The flips in what win_matrices returns.", "by_dice"_a, py::kw_only(),
             "rule"_a = "margin");

  py::class_<Answer> answer(module, "Answer",
                            "The die that beats each of some opponents, or None.");
  answer.def_readonly("opponents", &Answer::opponents)
      .def_readonly("die", &Answer::die)
      .def_readonly("dice", &Answer::dice)
      .def_property_readonly("least_win", bounded_field(&Answer::least_win));
  show(answer, {"opponents", "die", "dice", "least_win"});
  py::class_<Coverage> covered(module, "Coverage",
                               "How many choices by the opponents have an answer.");
  covered.def_readonly("choices", &Coverage::choices).def_readonly("answered", &Coverage::answered);
  show(covered, {"choices", "answered"});
  define_counter<&answers>(module, "answers",
                           "The answer to every choice of different dice by the opponents.");
  define_counter<&coverage>(module, "coverage",
                            "Counts the choices that have an answer, without listing them.");

  py::class_<Share> share(module, "Share",
                          "A die's chance of winning alone, and with ties split equally.");
  share.def_property_readonly("outright", bounded_field(&Share::outright))
      .def_property_readonly("shared", bounded_field(&Share::shared));
  show(share, {"outright", "shared"});
  define_solver(
      module, "contest", "Each die's chance of winning when all roll at once.",
      +[](const Job& job, const Dice& set, Int dice, Int rounds, bool lowest) {
        return contest(*set, {{dice, rounds}, lowest}, job);
      },
      "set"_a, py::kw_only(), "dice"_a = 1, "rounds"_a = 1, "lowest"_a = false);
}

void bind_orders(py::module_& module) {
  py::class_<TurnOrder> turns(module, "TurnOrder",
                              "Each die's chance of each place, and how fair those chances are.");
  turns
      .def_property_readonly(
          "places",
          [](const TurnOrder& self) {
            return array_of_bounded(
                self.places.rows(), self.places.cols(), [&](std::size_t die, std::size_t place) {
                  return Bounded{self.places(Eigen::Index(die), Eigen::Index(place)), self.error};
                });
          })
      .def_readonly("first_fair", &TurnOrder::first_fair)
      .def_readonly("place_fair", &TurnOrder::place_fair)
      .def_readonly("order_fair", &TurnOrder::order_fair)
      .def_property_readonly("tied", [](const TurnOrder& self) {
        return self.tied ? std::optional(Bounded{*self.tied, self.error}) : std::nullopt;
      });
  show(turns, {"first_fair", "place_fair", "order_fair", "tied"});
  define_solver(
      module, "turn_order", "How fairly a set decides who goes first when all roll at once.",
      +[](const Job& job, const Dice& set) { return turn_order(*set, job); }, "set"_a,
      py::kw_only());

  py::class_<FinishingOrder> order(module, "FinishingOrder",
                                   "Places in a set, from the highest roll, and their chance.");
  order.def_readonly("dice", &FinishingOrder::dice)
      .def_property_readonly("probability", bounded_field(&FinishingOrder::probability));
  show(order, {"dice", "probability"});
  define_solver(
      module, "finishing_orders", "Every order in which the dice can finish.",
      +[](const Job& job, const Dice& set) { return finishing_orders(*set, job); }, "set"_a,
      py::kw_only());
}

void bind_games(py::module_& module) {
  py::class_<Solution> solution(
      module, "Solution", "A zero-sum game's value, and each player's extreme optimal strategies.");
  solution.def_readonly("value", &Solution::value)
      .def_readonly("row", &Solution::row)
      .def_readonly("column", &Solution::column)
      .def_readonly("complete", &Solution::complete, "False if the limits ended a list.");
  show(solution, {"value", "complete"});
  define(
      module, "solve", "Solves the game in which the row player gains these payoffs.",
      +[](const Job& job, const RationalMatrix& payoff) { return solve(payoff, job); }, "payoff"_a,
      py::kw_only());
  module.def(
      "payoffs",
      [](const RationalMatrix& payoff, const Items<Rational>& strategy) {
        return payoffs(payoff, strategy.values);
      },
      "What the row player gains with this strategy, against each column.", "payoff"_a,
      "strategy"_a);
  py::class_<Payoffs> named(module, "Payoffs",
                            "A game's payoffs, with the names of both players' choices.");
  named
      .def(py::init<RationalMatrix, std::vector<std::string>, std::vector<std::string>>(),
           "matrix"_a, "rows"_a, "columns"_a)
      .def_readonly("matrix", &Payoffs::matrix)
      .def_readonly("rows", &Payoffs::rows)
      .def_readonly("columns", &Payoffs::columns);
  show(named, {"rows", "columns"});
  define_reader(
      module, "read_payoffs",
      "Reads a table of integers, decimals or fractions, or a game of lrs or Gambit.",
      +[](const Job& job, const FileOptions& file, const Path& path,
          std::optional<FirstLine> first_line, bool explain,
          std::optional<DecimalMark> decimal_mark, const Names& columns) {
        return content_of(read_payoffs(path, job.limits,
                                       {first_line, explain, decimal_mark, columns.words, file}));
      },
      "path"_a, py::kw_only(), "first_line"_a = py::none(), "explain"_a = false,
      "decimal_mark"_a = py::none(), "columns"_a = py::tuple());
}

}  // namespace

void bind_contests(py::module_& module) {
  bind_sets(module);
  bind_duels(module);
  bind_tournaments(module);
  bind_orders(module);
  bind_games(module);
}

}  // namespace kybos::python
