// Tests, power, and logs of real rolls.
#include "base/fail.hpp"
#include "outcomes.hpp"
#include "stats/power.hpp"

namespace kybos::python {
namespace {

template <auto Field>
auto field_of(const ReadFit& fit) {
  return fit.numbers.*Field;
}

ReadFit read_against(Fit fit, const Tally& tally, const Distribution& model) {
  return read_fit(std::move(fit), type_beside(tally, Coding::type(model)), Coding::type(model));
}

using RolledPairs = std::map<std::pair<Rolled, Rolled>, Unsigned>;

Transitions transitions_in(const Tally& tally, const RolledPairs& pairs) {
  const auto code_of = [&](const Rolled& outcome) {
    const std::optional<Value> code = code_in(type_of(tally), outcome);
    if (!code) fail("{} is not in the tally.", quote(program::text_of(outcome.parts)));
    return *code;
  };
  Transitions transitions;
  for (const auto& [pair, count] : pairs)
    transitions[{code_of(pair.first), code_of(pair.second)}] = count;
  return transitions;
}

void bind_tests(py::module_& module) {
  py::class_<ReadBin> bin(module, "Bin", "Neighbouring outcomes that are tested as one.");
  bin.def_readonly("low", &ReadBin::low)
      .def_readonly("high", &ReadBin::high)
      .def_readonly("observed", &ReadBin::observed)
      .def_readonly("expected", &ReadBin::expected);
  show(bin, {"low", "high", "observed", "expected"});
  py::class_<ReadFit> fit(
      module, "Fit",
      "The result of a test. The verdict is 'consistent', 'rejected' or 'too few rolls'.");
  fit.def_property_readonly("statistic", &field_of<&Fit::statistic>)
      .def_property_readonly("df", &field_of<&Fit::df>)
      .def_property_readonly("p_value", &field_of<&Fit::p_value>)
      .def_property_readonly("log_p", &field_of<&Fit::log_p>,
                             "Right even where p_value underflows to 0.")
      .def_property_readonly("method", &field_of<&Fit::method>)
      .def_property_readonly("verdict", &field_of<&Fit::verdict>)
      .def_readonly("bins", &ReadFit::bins)
      .def_readonly("impossible", &ReadFit::impossible,
                    "Values that were rolled, though the model rules them out.");
  show(fit, {"statistic", "df", "p_value", "verdict"});
  define_solver(
      module, "chi_square", "Pearson's test of rolls against a model.",
      +[](const Job& job, const Counts& counts, const Model& model, double alpha) {
        const Distribution exact = model.exact(job);
        return read_against(chi_square(counts.tally, exact, alpha), counts.tally, exact);
      },
      "tally"_a, "model"_a, "alpha"_a = 1e-4, py::kw_only());
  module.def(
      "interval",
      [](Count hits, Count trials, double alpha) {
        const Interval found = interval(hits.value, trials.value, alpha);
        return std::pair{found.low, found.high};
      },
      "The Clopper-Pearson interval for a probability.", "hits"_a, "trials"_a, "alpha"_a = 0.05);
  module.def(
      "mean_interval",
      [](const Counts& counts, double alpha, const std::optional<Rational>& lowest,
         const std::optional<Rational>& highest) {
        const TallySummary found = summarize(counts.tally, {lowest, highest}, alpha);
        return std::pair{found.low, found.high};
      },
      "An interval for the mean that holds for skewed results too. Give the `lowest` and `highest` "
      "possible result if there are any. An end without its bound needs 30 trials, or is None.",
      "tally"_a, "alpha"_a = 0.05, py::kw_only(), "lowest"_a = py::none(),
      "highest"_a = py::none());
  module.def(
      "holm", [](const Items<double>& p_values) { return holm(p_values.values); },
      "Holm's adjusted p-values for a family of tests.", "p_values"_a);

  const TestOptions usual;
  define_solver(
      module, "test_counts",
      "Tests real rolls against a model. With few rolls the p-value is exact or simulated.",
      +[](const Job& job, const Counts& counts, const Model& model, double alpha,
          Statistic statistic, Count trials, const Seed& seed) {
        const Distribution exact = model.exact(job);
        const TestOptions options{alpha, statistic, trials.value, drawn(seed)};
        return read_against(test_counts(counts.tally, exact, options, job), counts.tally, exact);
      },
      "tally"_a, "model"_a, py::kw_only(), "alpha"_a = usual.alpha, "statistic"_a = "pearson",
      "trials"_a = usual.trials, "seed"_a = py::none());
  define(
      module, "test_order",
      "Tests whether a roll depends on the one before, from the count of each (before, after).",
      +[](const Job& job, const Counts& counts, const RolledPairs& transitions, double alpha,
          Statistic statistic, Count trials, const Seed& seed) {
        const Tally& tally = counts.tally;
        const TestOptions options{alpha, statistic, trials.value, drawn(seed)};
        return read_fit(test_order(tally, transitions_in(tally, transitions), options, job),
                        type_of(tally), type_of(tally));
      },
      "tally"_a, "transitions"_a, py::kw_only(), "alpha"_a = usual.alpha, "statistic"_a = "pearson",
      "trials"_a = usual.trials, "seed"_a = py::none());
}

void bind_power(py::module_& module) {
  const auto define_power = [&](const char* name, const char* doc, auto function,
                                const char* second) {
    const PowerOptions usual;
    define_solver(module, name, doc, function, "model"_a, py::arg(second), py::kw_only(),
                  "alpha"_a = usual.alpha, "power"_a = usual.power);
  };
  define_power(
      "rolls_needed", "The rolls needed to reject the model when the die really follows `actual`.",
      +[](const Job& job, const Model& model, const Model& actual, double alpha, double power) {
        return stats::PowerStudy(model.exact(job), {alpha, power}, job)
            .rolls_needed(actual.exact(job));
      },
      "actual");
  define_power(
      "rolls_needed", "The rolls needed when every face is off by `bias`, such as 0.1.",
      +[](const Job& job, const Model& model, double bias, double alpha, double power) {
        return stats::PowerStudy(model.exact(job), {alpha, power}, job).rolls_needed(bias);
      },
      "bias");
  define_power(
      "detectable_bias", "The smallest bias that this many rolls would catch.",
      +[](const Job& job, const Model& model, Count rolls, double alpha, double power) {
        return stats::PowerStudy(model.exact(job), {alpha, power}, job)
            .detectable_bias(rolls.value);
      },
      "rolls");
}

std::string text_of(const py::object& counts) {
  if (py::isinstance<py::str>(counts)) return counts.cast<std::string>();
  const bool labelled = py::hasattr(counts, "items");
  py::list entries;
  // Written as it is, the count 1.234 would be read as thousands, and the face 2.5 as a word.
  const auto written = [](py::handle item) {
    const py::object whole = exactly_whole(item);
    return py::str(whole.is_none() || PyBool_Check(item.ptr()) ? item : py::handle(whole));
  };
  for (const py::handle entry : labelled ? counts.attr("items")() : counts) {
    entries.append(
        labelled ? py::str("{}:{}").format(written(entry[py::int_(0)]), written(entry[py::int_(1)]))
                 : written(entry));
  }
  return py::str(",").attr("join")(entries).cast<std::string>();
}

void bind_logs(py::module_& module) {
  py::class_<LoggedDie> die(module, "LoggedDie", "The rolls of one real die.");
  die.def_readonly("name", &LoggedDie::name)
      .def_readonly("kind", &LoggedDie::kind,
                    "Such as 'd20', if the log says so in a column or a header.")
      .def_readonly("transitions", &LoggedDie::transitions,
                    "How often each roll came right after another.")
      .def_property_readonly(
          "counts",
          [](const LoggedDie& self) {
            py::dict counts;
            for (const LoggedFace& face : self.faces) counts[py::str(face.label)] = face.count;
            return counts.cast<std::map<std::string, std::uint64_t>>();
          },
          "The count of each face, by its label.");
  show(die, {"name", "counts"});
  py::class_<RollLog> log(module, "RollLog", "Rolls of one or more real dice.");
  log.def_readonly("dice", &RollLog::dice)
      .def_readonly("understood", &RollLog::understood,
                    "Sentences that say how the file was read.");
  show(log, {"dice"});
  define_reader(
      module, "read_rolls",
      "Reads a log of rolls or counts. Whatever is not given is worked out from the file.",
      +[](const Job& job, const FileOptions& file, const Path& path,
          std::optional<LogLayout> layout, const Names& columns, const Names& group,
          const std::vector<std::string>& faces, const Names& where, bool explain) {
        return read_rolls(path,
                          {.layout = layout,
                           .columns = columns.words,
                           .faces = faces,
                           .groups = group.words,
                           .where = where.words,
                           .explain = explain,
                           .file = file},
                          job);
      },
      "path"_a, py::kw_only(), "layout"_a = py::none(), "columns"_a = py::tuple(), "group"_a = "",
      "faces"_a = py::tuple(), "where"_a = py::tuple(), "explain"_a = false);
  module.def(
      "typed_counts", [](const py::object& counts) { return typed_counts(text_of(counts)); },
      "A log of one die from counts: a list, a dict by face, or text such as 'heads:48,tails:52'.",
      "counts"_a);
  module.def(
      "roll_log", [](const Items<Int>& rolls) { return roll_log(values_of(rolls.values)); },
      "A log of one die from its rolls, in the order in which they came.", "rolls"_a);
}

}  // namespace

void bind_statistics(py::module_& module) {
  bind_tests(module);
  bind_power(module);
  bind_logs(module);
}

}  // namespace kybos::python
