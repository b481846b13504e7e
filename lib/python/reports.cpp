// Reports, their tables and their charts.

#include "live.hpp"
#include "outcomes.hpp"

namespace kybos::python {
namespace {

Numbers numbers_of(bool exact) { return exact ? Numbers::fractions : Numbers::decimals; }

py::object object_of_cell(const Cell& cell, bool exact) {
  return std::visit(
      [exact]<typename T>(const T& value) -> py::object {
        if constexpr (std::is_same_v<T, Ways>)
          return exact ? py::cast(fraction(value.count, value.total))
                       : py::cast(to_double(Rational(value.count, value.total)));
        else if constexpr (std::is_same_v<T, PValue>)
          return py::cast(std::exp(value.log));
        else if constexpr (std::is_same_v<T, Approximate>)
          return decimal(value).empty() ? py::object(py::none())
                                        : py::float_(py::str(decimal(value)));
        else if constexpr (std::is_same_v<T, Decimal>)
          return object_of({value.value}, exact);
        else if constexpr (std::is_same_v<T, Tuple>)
          return object_of(value.parts, exact);
        else
          return py::cast(value);
      },
      cell);
}

std::vector<std::vector<py::object>> rows_of(const LiveTable& table, bool exact) {
  const auto cells = all_rows(table);
  std::vector<std::vector<py::object>> rows(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    for (const Cell& cell : cells[i]) rows[i].push_back(object_of_cell(cell, exact));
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
          [](const LiveTable& self, bool exact, bool bom, bool decimal_comma) {
            return self.written([&](std::ostream& out) {
              write_csv(out, self.content, {numbers_of(exact), bom, decimal_comma});
            });
          },
          "The table as CSV text.", py::kw_only(), "exact"_a = false, "bom"_a = false,
          "decimal_comma"_a = false)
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
          [](const LiveReport& self, const std::filesystem::path& folder, bool exact, bool bom,
             bool decimal_comma, bool force) {
            const OutputOptions options{.numbers = numbers_of(exact),
                                        .bom = bom,
                                        .decimal_comma = decimal_comma,
                                        .force = force};
            interruptible(self.source, [&] { write_folder(folder, self.content, options); });
          },
          "Writes every table as CSV, every chart as SVG, and an index.html.", "folder"_a,
          py::kw_only(), "exact"_a = false, "bom"_a = false, "decimal_comma"_a = false,
          "force"_a = false)
      .def("__repr__",
           [](const LiveReport& self) {
             return self.written([&](std::ostream& out) { write_text(out, self.content); });
           })
      .def("_repr_html_", [](const LiveReport& self) {
        return self.written([&](std::ostream& out) { write_html(out, self.content); });
      });
}

}  // namespace

void bind_reports(py::module_& module) {
  bind_table(module);
  bind_report(module);
}

}  // namespace kybos::python
