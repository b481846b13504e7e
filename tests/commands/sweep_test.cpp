#include "support/commands.hpp"

namespace kybos::test {
namespace {

// What a screen reader is told of a chart.
std::string words_of(const Report& report, const std::string& name) {
  const std::vector<Figure> charts = figures(report);
  const auto chart = std::ranges::find(charts, name, &Figure::name);
  REQUIRE(chart != charts.end());
  const std::size_t start = chart->svg.find("<desc>") + 6;
  return chart->svg.substr(start, chart->svg.find("</desc>") - start);
}

}  // namespace

TEST_CASE("a sweep over one name is a line for each expression", "[commands]") {
  const Report report = run_on("dist", {{"rolls", {"n * d2", "n"}}, {"set", {"n=1..2"}}});
  CHECK(csv_of(report, "sweep") ==
        "expression,n,mean,sd\nn * d2,1,3/2,0.5\nn * d2,2,3,1\nn,1,1,0\nn,2,2,0\n");
  CHECK(words_of(report, "sweep") == "A chart of mean, by n. n * d2. 1: 1.5; 2: 3. n. 1: 1; 2: 2.");
}

TEST_CASE("a sweep over two names is a heat map", "[commands]") {
  const Report report = run_on("dist", {{"rolls", {"max(0, d4 + bonus - armour)"}},
                                        {"set", {"armour=0,2,4", "bonus=0..1"}}});
  CHECK_THAT(words_of(report, "sweep"),
             Catch::Matchers::EndsWith("Columns, bonus: 0, 1. Row armour 0: 2.5, 3.5. Row armour "
                                       "2: 0.75, 1.5. Row armour 4: 0, 0.25."));
}

TEST_CASE("several expressions are drawn together, and have no sweep", "[commands]") {
  const Report report = run_on("dist", {{"rolls", {"d2", "2"}}});
  CHECK(words_of(report, "distribution") ==
        "A chart of chance, by outcome. d2. 1: 50.00%; 2: 50.00%. 2. 1: 0%; 2: 100%.");
  CHECK(std::ranges::count(report.tables, "sweep", &Table::name) == 0);
}

}  // namespace kybos::test
