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

std::string terminal_view(std::string_view command, reports::Arguments arguments) {
  std::ostringstream out;
  write_text(out, run_on(command, std::move(arguments)));
  return out.str();
}

std::vector<std::string> chart_names(const Report& report) {
  std::vector<std::string> names;
  for (const Figure& chart : figures(report)) names.push_back(chart.name);
  return names;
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

TEST_CASE("a range may have a step", "[commands]") {
  const auto outcomes = [](const std::string& values) {
    return csv_of(run_on("dist", {{"rolls", {"n"}}, {"set", {"n=" + values}}}), "sweep");
  };
  CHECK(outcomes("200..600:150") == outcomes("200,350,500"));
  CHECK(outcomes("-4..4:4,9..9:5") == outcomes("-4,0,4,9"));
  CHECK(outcomes("-9e18..9e18:9e18") == outcomes("-9e18,0,9e18"));
  for (const char* wrong : {"1..5:0", "1..5:-1", "5:2", "1..5:", "1..5:2:2", "5..1:2", "1..2:0.5"})
    CHECK_THROWS_AS(outcomes(wrong), Error);
  CHECK_THAT(terminal_view("dist", {{"rolls", {"vary n in 10..30:20; n"}}}),
             Catch::Matchers::StartsWith("The mean of n:\n   n  mean\n  10    10\n  30    30\n"));
}

TEST_CASE("same compares for each value", "[commands]") {
  const reports::Arguments swept{{"first", {"d(n)"}}, {"second", {"d2"}}, {"set", {"n=1..3"}}};
  const std::string expected = "same,distance,n\nfalse,1/2,1\ntrue,0,2\nfalse,1/3,3\n";
  CHECK(csv_of(run_on("same", swept), "same") == expected);
  CHECK_THAT(terminal_view("same", swept), containing("The same with n=2."));
  CHECK(csv_of(run_on("same", {{"first", {"d(n)"}}, {"second", {"vary n in 1..3; d2"}}}), "same") ==
        expected);
  CHECK_THROWS_WITH(
      run_on("same", {{"first", {"vary n in 1..2; n"}}, {"second", {"vary n in 3..4; n"}}}),
      containing("over different values"));
}

TEST_CASE("a sweep leads with one table, whichever command made it", "[commands]") {
  using Catch::Matchers::StartsWith;
  const std::string shows = R"(vary n in 1..2; k = n; show "once": k; show "twice": 2 * k)";
  const std::string table = "\n  n  once  twice\n  1     1      2\n  2     2      4\n";
  CHECK_THAT(terminal_view("dist", {{"rolls", {shows}}}),
             StartsWith("The mean of each result:" + table));
  CHECK_THAT(terminal_view("simulate", {{"rolls", {shows}}, {"trials", {"9"}}}),
             StartsWith("The rolled mean of each result:" + table));
  CHECK_THAT(terminal_view("solve", {{"rolls", {"vary n in 1..2; choose a in 0..n; maximize a"}}}),
             containing("best play:\n  n  mean\n  1     1\n  2     2\n"));
  CHECK_THAT(
      terminal_view("dist", {{"rolls", {"a + b + c"}}, {"set", {"a=1..3", "b=0,10", "c=0,100"}}}),
      StartsWith("The mean of a + b + c:\n    c  a  b=0  b=10\n    0  1    1    11\n"));
}

TEST_CASE("cut headers keep what tells them apart", "[commands]") {
  std::string program = "vary n in 1..2;";
  for (const char* hand : {"left", "right"}) {
    for (const char* foe : {"goblin", "ogre"}) {
      program += std::string("show \"A long sword held in the ") + hand +
                 " hand, and swung with great force at one " + foe + "\": n;";
    }
  }
  std::istringstream view(terminal_view("dist", {{"rolls", {program}}}));
  std::string header;
  std::getline(std::getline(view, header), header);
  CHECK_THAT(header,
             Catch::Matchers::Matches(".*left.*goblin.*left.*ogre.*right.*goblin.*right.*ogre"));
  CHECK(header.size() <= 100);
}

TEST_CASE("an error in a sweep names its values, unless all have it", "[commands]") {
  CHECK_THROWS_WITH(run_on("dist", {{"rolls", {"d(n)"}}, {"set", {"n=0..2"}}}),
                    containing("That is with n=0."));
  CHECK_THROWS_WITH(run_on("dist", {{"rolls", {"d(m)"}}, {"set", {"n=0..2"}}}),
                    !containing("That is with"));
}

TEST_CASE("merged outcomes of an even die are even", "[commands]") {
  const std::string words = words_of(run_on("dist", {{"rolls", {"3 * d1000"}}}), "distribution");
  std::size_t points = 0;
  for (std::size_t at = 0; (at = words.find('%', at + 1)) != std::string::npos; ++points)
    CHECK(words.substr(at - 5, 5) == " 1.00");
  CHECK(points > 20);
}

TEST_CASE("a sweep of labels is one stacked chart", "[commands]") {
  const Report report =
      run_on("dist", {{"rolls", {R"(if d4 > t then "hit" else "miss")"}}, {"set", {"t=0..3:3"}}});
  CHECK(chart_names(report) == std::vector<std::string>{"sweep"});
  CHECK(words_of(report, "sweep") == "t=0: hit 100%; t=3: hit 25.00%, miss 75.00%.");
}

TEST_CASE("a sweep of tests has its table and its map, and no more", "[commands]") {
  const std::string test = GENERATE("(n)d6 >= t", "output Nd6 >= T");
  const reports::Arguments arguments{{"rolls", {test}}, {"set", {"n=1..10", "t=3..7"}}};
  CHECK(chart_names(run_on("dist", arguments)) == std::vector<std::string>{"sweep"});
  const std::string view = terminal_view("dist", arguments);
  CHECK(view.find("is true") == std::string::npos);
  CHECK(std::ranges::count(view, '\n') <= 16);
}

TEST_CASE("chances and means have a chart each", "[commands]") {
  const Report report = run_on("dist", {{"rolls", {"d4 > n", "100 * n"}}, {"set", {"n=1..2"}}});
  CHECK(words_of(report, "sweep") == "A chart of chance, by n. 1: 75.00%; 2: 50.00%.");
  CHECK_THAT(words_of(report, "sweep_2"), Catch::Matchers::EndsWith("1: 100; 2: 200."));
}

TEST_CASE("no line of a fixed chart slopes across outcomes that cannot occur", "[commands]") {
  for (const Figure& chart : figures(run_on("dist", {{"rolls", {"3 * 8d6", "3 * 9d6"}}}))) {
    std::size_t lines = 0;
    for (std::size_t at = 0; (at = chart.svg.find("<polyline points=\"", at)) != std::string::npos;
         ++lines) {
      at += 18;
      std::istringstream points(chart.svg.substr(at, chart.svg.find('"', at) - at));
      std::string last_x;
      std::string last_y;
      for (std::string x, y; std::getline(points, x, ',') && std::getline(points, y, ' ');
           last_x = x, last_y = y)
        CHECK((last_x.empty() || x == last_x || y == last_y));
    }
    CHECK(lines > 2);
  }
}

}  // namespace kybos::test
