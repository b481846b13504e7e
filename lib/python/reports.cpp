// Reports, their tables and their charts.

#include <sstream>

#include "binding.hpp"

namespace kybos::python {
namespace {

// Rows are computed later, under the stop of the call that made the report.
template <typename Content>
struct Live {
  Content content;
  std::stop_source source;

  template <typename Write>
  [[nodiscard]] std::string written(Write write) const {
    return interruptible(source, [&] {
      std::ostringstream out;
      write(out);
      return out.str();
    });
  }
};
using LiveTable = Live<Table>;
using LiveReport = Live<Report>;

Numbers numbers_of(bool exact) { return exact ? Numbers::fractions : Numbers::decimals; }

py::object object_of(const Cell& cell, bool exact) {
  return std::visit(
      [exact]<typename T>(const T& value) -> py::object {
        if constexpr (std::is_same_v<T, Ways>)
          return exact ? py::cast(fraction(value.count, value.total))
                       : py::cast(to_double(Rational(value.count, value.total)));
        else if constexpr (std::is_same_v<T, PValue>)
          return py::cast(std::exp(value.log));
        else
          return py::cast(value);
      },
      cell);
}

std::vector<std::vector<py::object>> rows_of(const LiveTable& table, bool exact) {
  const auto cells = interruptible(table.source, [&] {
    std::vector<std::vector<Cell>> all;
    table.content.fill([&](const std::vector<Cell>& row) {
      all.push_back(row);
      return !table.source.stop_requested();
    });
    return all;
  });
  std::vector<std::vector<py::object>> rows(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    for (const Cell& cell : cells[i]) rows[i].push_back(object_of(cell, exact));
  }
  return rows;
}

void bind_table(py::module_& module) {
  const auto text = [](const LiveTable& self) {
    return self.written(
        [&](std::ostream& out) { write_text(out, Report{.tables = {self.content}}); });
  };
  py::class_<LiveTable>(module, "Table", "One table of a report.")
      .def_property_readonly("name", [](const LiveTable& self) { return self.content.name; })
      .def_property_readonly("columns", [](const LiveTable& self) { return self.content.columns; })
      .def("rows", &rows_of, "A list for each row. Exact values are Fractions, or else floats.",
           py::kw_only(), "exact"_a = true)
      .def(
          "to_pandas",
          [](const LiveTable& self, bool exact) {
            return py::module_::import("pandas").attr("DataFrame")(
                rows_of(self, exact), "columns"_a = self.content.columns);
          },
          "A pandas DataFrame. Exact values are floats, or else Fractions.", py::kw_only(),
          "exact"_a = false)
      .def(
          "to_csv",
          [](const LiveTable& self, bool exact) {
            return self.written(
                [&](std::ostream& out) { write_csv(out, self.content, numbers_of(exact)); });
          },
          "The table as CSV text.", py::kw_only(), "exact"_a = false)
      .def("__repr__", text)
      .def("_repr_html_", [](const LiveTable& self) {
        return self.written(
            [&](std::ostream& out) { write_html(out, Report{.tables = {self.content}}); });
      });
}

void bind_report(py::module_& module) {
  py::class_<Figure> figure(module, "Figure", "A chart, which Jupyter shows.");
  figure.def_readonly("name", &Figure::name)
      .def_readonly("title", &Figure::title)
      .def_readonly("caption", &Figure::caption)
      .def_readonly("svg", &Figure::svg)
      .def("_repr_svg_", [](const Figure& self) { return self.svg; });
  show(figure, {"name", "title"});
  py::class_<LiveReport>(
      module, "Report",
      "What a command found. It prints as the readable view, and Jupyter adds its charts.")
      .def_property_readonly("title", [](const LiveReport& self) { return self.content.title; })
      .def_property_readonly(
          "notes", [](const LiveReport& self) { return self.content.notes; },
          "Warnings and remarks.")
      .def_property_readonly(
          "rejected", [](const LiveReport& self) { return self.content.rejected; },
          "Whether a verdict was 'rejected'.")
      .def_property_readonly(
          "failed", [](const LiveReport& self) { return self.content.failed; },
          "Whether a search found nothing, or a validation failed.")
      .def_property_readonly(
          "tables",
          [](const LiveReport& self) {
            std::vector<std::string> names;
            for (const Table& table : self.content.tables) names.push_back(table.name);
            return names;
          },
          "The names of the tables, the main one first.")
      .def_property_readonly(
          "parts",
          [](const LiveReport& self) {
            std::map<std::string, LiveReport> parts;
            for (const Report& part : self.content.parts)
              parts.emplace(part.title, LiveReport{part, self.source});
            return parts;
          },
          "The report on each set, by name.")
      .def(
          "__getitem__",
          [](const LiveReport& self, const std::string& name) {
            return LiveTable{self.content.table(name), self.source};
          },
          "name"_a)
      .def(
          "figures",
          [](const LiveReport& self) {
            std::map<std::string, Figure> named;
            for (Figure& each : interruptible(self.source, [&] { return figures(self.content); }))
              named[each.name] = each;
            return named;
          },
          "The charts, by name.")
      .def(
          "write",
          [](const LiveReport& self, const std::filesystem::path& folder, bool exact) {
            interruptible(self.source,
                          [&] { write_folder(folder, self.content, numbers_of(exact)); });
          },
          "Writes every table as CSV, every chart as SVG, and an index.html.", "folder"_a,
          py::kw_only(), "exact"_a = false)
      .def("__repr__",
           [](const LiveReport& self) {
             return self.written([&](std::ostream& out) { write_text(out, self.content); });
           })
      .def("_repr_html_", [](const LiveReport& self) {
        return self.written([&](std::ostream& out) { write_html(out, self.content); });
      });
}

using Rolls = std::variant<Roll, std::vector<Roll>>;

std::vector<Expression> expressions_of(const Rolls& rolls) {
  if (const auto* one = std::get_if<Roll>(&rolls)) return {**one};
  std::vector<Expression> all;
  for (const Roll& roll : std::get<1>(rolls)) all.push_back(*roll);
  return all;
}

LiveReport live(const Job& job, Report report) { return {std::move(report), job.source}; }

reports::Checking checking_of(Count trials, const Seed& seed, double alpha) {
  return {trials.value, drawn(seed), alpha};
}

void bind_roll_commands(py::module_& module) {
  define(
      module, "dist", "The exact distribution of one roll, or of several side by side.",
      +[](const Job& job, const Rolls& rolls) {
        return live(job, reports::dist(expressions_of(rolls), job));
      },
      "rolls"_a, py::kw_only());
  define(
      module, "throws", "Every pair of faces of two dice, by their sum.",
      +[](const Job& job, const Roll& first, const Roll& second, std::optional<Value> sum) {
        return live(job, reports::throws(*first, *second, sum, job));
      },
      "first"_a, "second"_a, py::kw_only(), "sum"_a = py::none());
  define(
      module, "same", "Whether two rolls have the same distribution.",
      +[](const Job& job, const Roll& first, const Roll& second) {
        return live(job, reports::same(*first, *second, job));
      },
      "first"_a, "second"_a, py::kw_only());
  define(
      module, "simulate",
      "Rolls, and tests the counts against the exact distribution, or against another.",
      +[](const Job& job, const Rolls& rolls, Count trials, const std::optional<Roll>& against,
          const Seed& seed, Engine engine, double alpha) {
        return live(job, reports::simulate(expressions_of(rolls), sampling_of(trials, seed, engine),
                                           {against ? against->parsed : std::nullopt, alpha}, job));
      },
      "rolls"_a, "trials"_a = Sampling{}.trials, py::kw_only(), "against"_a = py::none(),
      "seed"_a = py::none(), "engine"_a = "vector", "alpha"_a = 1e-4);
  define(
      module, "fair", "Tests real rolls, from read_rolls or typed_counts.",
      +[](const Job& job, const RollLog& log, const std::optional<Roll>& model, double alpha,
          double power, double bias, Count trials, const Seed& seed) {
        return live(job, reports::fair(log,
                                       {model ? model->parsed : std::nullopt,
                                        {alpha, power},
                                        bias,
                                        trials.value,
                                        drawn(seed)},
                                       job));
      },
      "log"_a, py::kw_only(), "model"_a = py::none(), "alpha"_a = 0.05, "power"_a = 0.8,
      "bias"_a = 0.1, "trials"_a = TestOptions{}.trials, "seed"_a = py::none());
  define(
      module, "power", "How many rolls it takes to tell a die from its model.",
      +[](const Job& job, const Roll& model, const Roll& actual, double alpha, double power) {
        return live(job, reports::power(*model, *actual, {alpha, power}, job));
      },
      "model"_a, "actual"_a, py::kw_only(), "alpha"_a = 0.05, "power"_a = 0.8);
}

void bind_set_commands(py::module_& module) {
  const py::arg_v trials = "trials"_a = 0;
  const py::arg_v seed = "seed"_a = py::none();
  const py::arg_v alpha = "alpha"_a = 1e-4;
  const py::arg_v rule = "rule"_a = "margin";
  define(
      module, "matrix", "Who beats whom in a set. With `trials`, each pair is also played out.",
      +[](const Job& job, const Dice& set, Value dice, Value rounds, Rule by, Count n,
          const Seed& s, double level) {
        return live(job, reports::matrix(*set, {dice, rounds}, by, checking_of(n, s, level), job));
      },
      "set"_a, py::kw_only(), "dice"_a = 1, "rounds"_a = 1, rule, trials, seed, alpha);
  define(
      module, "reversal", "Where the winner changes as more dice are rolled.",
      +[](const Job& job, const Dice& set, Value max_dice, Rule by, Count n, const Seed& s,
          double level) {
        return live(job, reports::reversal(*set, max_dice, by, checking_of(n, s, level), job));
      },
      "set"_a, py::kw_only(), "max_dice"_a = 10, rule, trials, seed, alpha);
  define(
      module, "counter", "The die that beats all of several opponents.",
      +[](const Job& job, const Dice& set, std::size_t opponents, const std::vector<Value>& dice,
          Rule by) {
        return live(job, reports::counter(*set, {opponents, dice, by}, job));
      },
      "set"_a, "opponents"_a, py::kw_only(), "dice"_a = py::make_tuple(1), rule);
  define(
      module, "contest", "Each die's chance of winning when all roll at once.",
      +[](const Job& job, const Dice& set, Value dice, Value rounds, bool lowest, Count n,
          const Seed& s, double level) {
        return live(
            job, reports::contest(*set, {{dice, rounds}, lowest}, checking_of(n, s, level), job));
      },
      "set"_a, py::kw_only(), "dice"_a = 1, "rounds"_a = 1, "lowest"_a = false, trials, seed,
      alpha);
  define(
      module, "game", "The game in which both players pick a die at once.",
      +[](const Job& job, const Dice& set, const std::optional<Dice>& against, Value dice,
          Value rounds, const std::string& strategy, Count n, const Seed& s, double level) {
        return live(job, reports::game(*set,
                                       {against ? against->set : std::nullopt,
                                        {dice, rounds},
                                        strategy,
                                        checking_of(n, s, level)},
                                       job));
      },
      "set"_a, py::kw_only(), "against"_a = py::none(), "dice"_a = 1, "rounds"_a = 1,
      "strategy"_a = "", trials, seed, alpha);
  define(
      module, "game", "Any zero-sum game.",
      +[](const Job& job, const Payoffs& payoffs, const std::string& strategy, Count n,
          const Seed& s, double level) {
        return live(
            job, reports::game(payoffs,
                               {.strategy = strategy, .checking = checking_of(n, s, level)}, job));
      },
      "payoffs"_a, py::kw_only(), "strategy"_a = "", trials, seed, alpha);
  define(
      module, "relabel", "Every set of dice with the same total.",
      +[](const Job& job, const Roll& sum, std::optional<Value> min_face,
          const std::vector<Value>& sides) {
        return live(job, reports::relabel(*sum, {min_face, sides}, job));
      },
      "sum"_a, py::kw_only(), "min_face"_a = py::none(), "sides"_a = py::tuple());
  define(
      module, "census",
      "Ties and cycles among all dice of a kind. With `trials`, they are sampled.",
      +[](const Job& job, Value faces, Value max_value, std::optional<Value> sum, Rule by, Count n,
          const Seed& s, double level) {
        return live(job,
                    reports::census({faces, max_value, sum, by}, checking_of(n, s, level), job));
      },
      "faces"_a, "max_value"_a, py::kw_only(), "sum"_a = py::none(), rule, trials, seed, alpha);
  define(
      module, "search", "What a search found.",
      +[](const Job& job, const SearchResult& result) {
        return live(job, reports::search(result));
      },
      "result"_a, py::kw_only());
  define(
      module, "dice", "The faces of a set, with nets to print.",
      +[](const Job& job, const Dice& set) { return live(job, reports::dice(*set, job)); }, "set"_a,
      py::kw_only());
  define(
      module, "catalog", "The built-in sets, or one of them.",
      +[](const Job& job, const std::optional<std::string>& name) {
        return live(job, reports::catalog(name, job));
      },
      "name"_a = py::none(), py::kw_only());
  define(
      module, "report", "Everything about a set, or about the catalogue, confirmed by rolling.",
      +[](const Job& job, const std::optional<Dice>& set, Count n, const Seed& s, double level) {
        return live(job,
                    reports::report(set ? set->set : std::nullopt, checking_of(n, s, level), job));
      },
      "set"_a = py::none(), py::kw_only(), "trials"_a = Sampling{}.trials, seed, alpha);
}

}  // namespace

void bind_reports(py::module_& module) {
  bind_table(module);
  bind_report(module);
  py::module_ commands =
      module.def_submodule("reports", "One function for each command of the kybos program.");
  bind_roll_commands(commands);
  bind_set_commands(commands);
}

}  // namespace kybos::python
