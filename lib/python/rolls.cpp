// Expressions, distributions and simulations.

#include "base/fail.hpp"
#include "outcomes.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "values/tail.hpp"

namespace kybos::python {
namespace {

// Only the distributions and tallies that kybos 1.0 pickled still have codes for labels or tuples.
Rolled result_of(const Expression& roll, const Rolled& outcome) {
  const auto* number = std::get_if<Rational>(outcome.parts.data());
  const bool is_code =
      number != nullptr && outcome.parts.size() == 1 && !can_agree(roll.kind(), ResultKind::number);
  const std::optional<Value> code = is_code ? whole_value(*number) : std::nullopt;
  return code ? Rolled{roll.outcome(*code)} : outcome;
}

std::string kind_of(const Expression& roll) {
  constexpr std::array words{"number", "label", "tuple", "decimal", "mixed"};
  return words.at(static_cast<std::size_t>(roll.kind()));
}

// Without a play, a game keeps the one that it was read with.
Expression played(const Roll& roll, std::optional<Play> play) {
  return play ? ExpressionAccess::with_play(*roll, *play) : *roll;
}

void bind_expression(py::module_& module) {
  py::class_<Expression> expression(
      module, "Expression", "A roll or a program. Wherever one is wanted, its text will do.");
  expression.def_property_readonly("text", &Expression::text, "The text as it was typed.")
      .def_property_readonly("notes", &Expression::notes,
                             "Places where other dice tools would read the text differently, or "
                             "where AnyDice's rules change the answer.")
      .def_property_readonly(
          "play", [](const Expression& self) { return self.options().play; },
          "How player 1 chooses, in a game with decisions.")
      .def("notation", &Expression::notation, "The same roll in one standard spelling.")
      .def("describe", &Expression::describe, "What is rolled, in plain English.")
      .def_property_readonly("title", &Expression::title,
                             "The title of its `show` or `output`, or else its text.")
      .def(
          "results",
          [](const Expression& self, Arithmetic arithmetic, const std::optional<Limits>& limits) {
            return run_job(
                {}, limits, [&](const Job& job) { return self.results(job); }, arithmetic);
          },
          "An expression for each `show` or `output`, or else itself. An AnyDice program is run to "
          "find them.",
          py::kw_only(), "arithmetic"_a = "auto", "limits"_a = py::none())
      .def("kind", &kind_of,
           "What it gives: 'number' for whole ones, 'decimal', 'label', 'mixed' or 'tuple'.")
      .def("part_names", &Expression::part_names, "The name of each part of a tuple.")
      .def("outcome", &result_of,
           "An outcome as it is. It also reads the code that kybos 1.0 had for a label or a tuple.",
           "code"_a);
  show(expression, {"text"});
  module.def(
      "parse",
      [](const std::string& text, std::optional<Whole<int>> depth,
         const std::optional<std::map<std::string, Int>>& values,
         const std::optional<Limits>& limits, double tail, Play play) {
        ParseOptions options{.depth = depth_of(depth), .tail = tail, .play = play};
        if (values) options.values.insert(values->begin(), values->end());
        return parse(text, options, limits.value_or(Limits{}));
      },
      "Reads dice notation, a program or one of AnyDice's. `depth` limits explosions, `values` "
      "fixes names, as in '(n)d6', and a roll with no longest length is followed until less than "
      "`tail` is left. `play` says how player 1 chooses in a game with decisions.",
      "text"_a, py::kw_only(), "depth"_a = py::none(), "values"_a = py::none(),
      "limits"_a = py::none(), "tail"_a = ParseOptions{}.tail, "play"_a = "best");
}

// In the order of the codes.
template <typename Entries>
py::dict dict_of(const program::ResultType& type, const Entries& entries) {
  py::dict dict;
  for (const auto& [code, count] : entries) dict[object_of(type, code)] = count;
  return dict;
}

// A label that the roll does not know is more likely a slip than a question.
std::optional<Value> code_asked(const Distribution& distribution, const Rolled& outcome) {
  const program::ResultType& type = Coding::type(distribution);
  const std::optional<Value> code = code_in(type, outcome);
  for (const Scalar& part : outcome.parts) {
    const auto* label = std::get_if<std::string>(&part);
    if (label != nullptr && std::ranges::count(type.labels(), *label) == 0)
      fail("this roll has no label {}.{}", quote(*label), suggestion(*label, type.labels()));
  }
  return code;
}

// The outcome whose code find(distribution) gives. A decimal is found among the numerators.
template <typename Find>
Rolled outcome_by(const Distribution& self, Find find) {
  return {Coding::type(self).read(find(are_numbers(self.kind()) ? self.numerators() : self))};
}

// A list that stopped early leaves so much open that a bound on it is no answer.
Bounded answer_from(const Distribution& distribution, const Bounded& number) {
  if (number.is_exact() || !distribution.tail().is_early) return number;
  refuse(
      "this roll was listed only until {:.2g} was left, since its list grows too long, and the "
      "answer depends on the rest. Try {}, or estimate it with {}.",
      to_double(tail_chance(distribution)), mention("arithmetic", "float"),
      mention_command("simulate"));
}

Bounded probability_of(const Distribution& self, const Rolled& value) {
  const std::optional<Value> code = code_asked(self, value);
  return code ? answer_from(self, chance_within(self, {*code, *code})) : Bounded{};
}

template <Bounded (Distribution::*Chance)(const Rational&) const>
Bounded chance_of(const Distribution& self, const Rolled& value) {
  const auto* number = std::get_if<Rational>(value.parts.data());
  if (number == nullptr || value.parts.size() > 1) fail("only numbers have an order.");
  return answer_from(self, (self.*Chance)(*number));
}

Bounded known_moment(const Distribution& of, const std::optional<Bounded>& moment,
                     const char* name) {
  if (!moment) refuse_unknown(of, name);
  return *moment;
}

// As far as they are listed.
bool are_equal(const Distribution& a, const Distribution& b) {
  if (a.size() != b.size() || tail_chance(a) != tail_chance(b) ||
      bounded_distance(a, b).high() != tail_chance(a))
    return false;
  const std::vector<Moments>& x = a.tail().moments;
  const std::vector<Moments>& y = b.tail().moments;
  if (x.size() != y.size()) return false;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Distribution first = marginal(a, i);
    const Distribution second = marginal(b, i);
    if (are_numbers(first.kind()) && are_numbers(second.kind()) &&
        (first.mean() != second.mean() || first.variance() != second.variance()))
      return false;
  }
  return true;
}

void bind_distribution(py::module_& module) {
  py::class_<Distribution> bound(
      module, "Distribution",
      "A distribution. Its weights are counts of ways, not reduced. What it gives as a Fraction is "
      "exact, and what a tail leaves open is a Bounded.");
  bound.def(py::init(&distribution_from), "weights"_a)
      .def("__len__", &Distribution::size)
      .def(
          "__eq__",
          [](const Distribution& a, const py::object& b) {
            return py::isinstance<Distribution>(b) && are_equal(a, b.cast<Distribution>());
          },
          "other"_a)
      .def("__hash__",
           [](const Distribution& self) {
             return py::hash(py::make_tuple(
                 self.size(),
                 fraction(std::ranges::max(self, {}, &Outcome::weight).weight, self.total())));
           })
      .def_property_readonly("total", &Distribution::total,
                             "The sum of the weights, and of the tail's.")
      .def_property_readonly(
          "tail", [](const Distribution& self) { return tail_chance(self); },
          "The chance that is not listed, of a roll with no longest length or one that was "
          "computed in floating point.")
      .def_property_readonly(
          "method",
          [](const Distribution& self) { return std::string(reports::accuracy_of(self).method()); },
          "'exact', or 'bounded' if a listed chance or the mean has an error.")
      .def_property_readonly(
          "error", [](const Distribution& self) { return reports::accuracy_of(self).error; },
          "The most by which the chance of a listed outcome is off, also as it is printed.")
      .def_property_readonly(
          "outcomes",
          [](const Distribution& self) {
            Coded outcomes{{}, Coding::type(self)};
            for (const Outcome& each : self) outcomes.codes.push_back(each.value);
            return outcomes;
          },
          "The outcomes that are listed. Numbers are in rising order.")
      .def_property_readonly(
          "probabilities",
          [](const Distribution& self) {
            Array<double> chances;
            for (const Outcome& each : self)
              chances.values.push_back(to_double(Rational(each.weight, self.total())));
            return chances;
          },
          "The chance that is listed for each of the outcomes, as floats. With `tail`, they sum to "
          "1.")
      .def_property_readonly(
          "weights", [](const Distribution& self) { return dict_of(Coding::type(self), self); },
          "The ways to roll each outcome.")
      .def(
          "weight",
          [](const Distribution& self, const Rolled& value) {
            const std::optional<Value> code = code_asked(self, value);
            return code ? self.weight(*code) : Integer();
          },
          "The ways to roll an outcome.", "value"_a)
      .def("probability", &probability_of, "The chance of an outcome.", "value"_a)
      .def("at_least", &chance_of<&Distribution::bounded_at_least>,
           "The chance of a value or a higher one.", "value"_a)
      .def("at_most", &chance_of<&Distribution::bounded_at_most>,
           "The chance of a value or a lower one.", "value"_a)
      .def(
          "min",
          [](const Distribution& self) {
            return outcome_by(self, std::mem_fn(&Distribution::min));
          },
          "The lowest outcome.")
      .def(
          "max",
          [](const Distribution& self) {
            return outcome_by(self, std::mem_fn(&Distribution::max));
          },
          "The highest outcome.")
      .def(
          "mean",
          [](const Distribution& self) { return known_moment(self, self.bounded_mean(), "mean"); },
          "The mean. One that is not known is a LimitError.")
      .def(
          "variance",
          [](const Distribution& self) {
            return known_moment(self, self.bounded_variance(), "variance");
          },
          "The variance.")
      .def(
          "quantile",
          [](const Distribution& self, const Rational& share) {
            return outcome_by(self,
                              [&](const Distribution& codes) { return codes.quantile(share); });
          },
          "The smallest value v with at_most(v) >= share.", "share"_a);
  show(bound, {"outcomes", "total"});
  define_solver(
      module, "distribution", "The exact distribution of a roll.",
      +[](const Job& job, const Roll& roll, std::optional<Play> play) {
        return distribution(played(roll, play), job);
      },
      "roll"_a, py::kw_only(), "play"_a = py::none());
  define_solver(
      module, "distance", "Total variation distance: 0 when the probabilities are the same.",
      +[](const Job& job, const Model& a, const Model& b) {
        const Distribution first = a.exact(job);
        const Distribution second = b.exact(job);
        return answer_from(first, answer_from(second, bounded_distance(first, second)));
      },
      "a"_a, "b"_a, py::kw_only());
}

void bind_simulation(py::module_& module) {
  py::class_<Tally> tally(module, "Tally",
                          "How often each value was rolled. Tallies can be added and compared.");
  tally.def(py::init(&tally_from), "counts"_a, "discarded"_a = 0)
      .def_property_readonly("discarded", &Tally::discarded,
                             "The further trials that a program's `given` discarded.")
      .def_property_readonly(
          "counts", [](const Tally& self) { return dict_of(type_of(self), self.counts()); },
          "The count of each outcome that was rolled.")
      .def_property_readonly("trials", &Tally::trials, "The sum of the counts.")
      .def(
          "count",
          [](const Tally& self, const Rolled& value) {
            const auto code = self.trials() > 0 ? code_in(type_of(self), value) : std::nullopt;
            return code ? self.count(*code) : 0;
          },
          "The count of an outcome.", "value"_a)
      .def(
          "__add__", [](const Tally& a, const Counts& b) { return a + b.tally; }, py::is_operator(),
          "other"_a)
      .def(
          "__eq__",
          [](const Tally& a, const py::object& b) {
            return py::isinstance<Tally>(b) && a == b.cast<const Tally&>();
          },
          "other"_a)
      .def("__hash__", [](const Tally& self) {
        return py::hash(py::make_tuple(self.counts().size(), self.trials()));
      });
  show(tally, {"trials", "counts"});
  module.def("random_seed", &random_seed, "A seed from the operating system.");
  define(
      module, "simulate",
      "Rolls every die of the expression, `trials` times. With `save`, it keeps the counts so far "
      "in that file.",
      +[](const Job& job, const Roll& roll, Count trials, const Seed& seed, Engine engine,
          std::pair<Unsigned, Unsigned> shard, const std::optional<Path>& save, bool resume,
          bool force, std::optional<Play> play) {
        if (!seed && (resume || shard.second.value > 1))
          throw Error(Error::Kind::input, "resume and shard need the run's seed.");
        if (resume && !save)
          throw Error(Error::Kind::input, "resume needs the file to continue from, given as save.");
        const Sampling sampling{trials.value, drawn(seed), engine, {shard.first, shard.second}};
        const Expression rolled = played(roll, play);
        return save ? simulate_saving({rolled}, sampling, *save, resume, job, force).front().tally
                    : simulate(rolled, sampling, job);
      },
      "roll"_a, "trials"_a = Sampling{}.trials, py::kw_only(), "seed"_a = py::none(),
      "engine"_a = "vector", "shard"_a = std::pair{1, 1}, "save"_a = py::none(), "resume"_a = false,
      "force"_a = false, "play"_a = py::none());
  define(
      module, "roll", "The same results as simulate counts, one by one.",
      +[](const Job& job, const Roll& expression, Count times, const Seed& seed, Engine engine,
          std::optional<Play> play) {
        return Coded{roll(played(expression, play), sampling_of(times, seed, engine), job),
                     program_of(*expression)->type};
      },
      "roll"_a, "times"_a = 1, py::kw_only(), "seed"_a = py::none(), "engine"_a = "vector",
      "play"_a = py::none());
  define(
      module, "merge", "Adds up saved shards, and gives a tally for each of their expressions.",
      +[](const Job& job, const std::vector<Path>& files, bool partial) {
        std::vector<Tally> tallies;
        for (const Simulation& run : merge(files, partial, job.limits))
          tallies.push_back(run.tally);
        return tallies;
      },
      "files"_a, py::kw_only(), "partial"_a = false);
  define(
      module, "trials_for_precision",
      "The trials that make every outcome's interval at most this wide.",
      +[](const Job& job, const Roll& roll, double width, double alpha, const Seed& seed) {
        return trials_for_precision(*roll, width, alpha, {.seed = drawn(seed)}, job);
      },
      "roll"_a, "width"_a, py::kw_only(), "alpha"_a = 1e-4, "seed"_a = py::none());
}

}  // namespace

void bind_rolls(py::module_& module) {
  bind_expression(module);
  bind_distribution(module);
  bind_simulation(module);
}

}  // namespace kybos::python
