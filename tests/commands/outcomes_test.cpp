// Results that are decimals, mixtures of labels and numbers, and tuples of them.

#include <regex>

#include "base/arithmetic.hpp"
#include "support/commands.hpp"

namespace kybos::test {
namespace {

using Texts = std::vector<std::string>;

// The cells of one column, as CSV has them with exact fractions.
Texts column_in(const Report& report, std::string_view table, const std::string& column) {
  const Table& whole = report.table(table);
  const auto place = std::ranges::find(whole.columns, column) - whole.columns.begin();
  REQUIRE(place < std::ssize(whole.columns));
  Texts texts;
  whole.fill([&](const std::vector<Cell>& row) {
    std::ostringstream out;
    write_csv(out, {"", {"x"}, [&](const RowSink& sink) { sink({row[place]}); }},
              {Numbers::fractions});
    texts.push_back(out.str().substr(3, out.str().size() - 5));
    return true;
  });
  return texts;
}

Report dist_of(const std::string& text) { return run_on("dist", {{"rolls", {text}}}); }

std::string view_text(const Report& report) {
  std::ostringstream out;
  write_text(out, report);
  return out.str();
}

bool has_text(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("a distribution of decimals gives true values, or refuses", "[commands]") {
  const Distribution halves = exact("d6 * 0.5");
  CHECK(halves.mean() == Rational(7, 4));
  CHECK(halves.variance() == Rational(35, 48));
  CHECK(halves.probability(Rational(5, 2)) == Rational(1, 6));
  CHECK(halves.probability(Rational(5)) == 0);
  CHECK(halves.at_least(Rational(9, 4)) == Rational(1, 3));
  CHECK(exact("-d6 * 0.5").at_most(Rational(-9, 4)) == Rational(1, 3));
  CHECK(halves.numerators().max() == 3 * halves.denominator());
  require_error([&] { return halves.max(); }, "numerators");
  require_error([&] { return halves.quantile(1); }, "numerators");
  require_error([&] { return halves.probability(1); }, "Rational");
  require_error([&] { return halves.at_least(1); }, "Rational");
  require_error([] { return parse("(d2 * 0.5, 1)").outcome_parts(0); }, "outcome");
  require_error([] { return exact("d{1, \"a\"}").mean(); }, "no mean");
}

TEST_CASE("results meet by their outcomes, and not by their codes", "[commands]") {
  CHECK(distance(exact("0.5 * 2 * d6"), exact("d6")) == 0);
  CHECK(distance(exact("d4 * 0.25"), exact("d5 * 0.2")) == Rational(4, 5));
  CHECK(distance(exact("d{\"3\", 3}"), exact("3")) == Rational(1, 2));
  CHECK(distance(exact("d{\"b\", \"a\"}"), exact("d{\"a\", 0, \"b\", 1}")) == Rational(1, 2));
  CHECK(distance(exact("(d2 * 0.5 * 2, \"a\")"), exact("(d2, d{\"b\", \"a\"})")) == Rational(1, 2));

  const Expression halves = parse("d4 * 0.5");
  const Tally tally = simulate(halves, {.trials = 1000, .seed = 1});
  Texts impossible;
  for (const Value code : chi_square(tally, exact("d2")).impossible)
    impossible.push_back(halves.outcome_text(code));
  CHECK(impossible == Texts{"0.5", "1.5"});
  CHECK(chi_square(tally, exact("d4 * 0.25 * 2")).verdict == Verdict::consistent);
  CHECK(chi_square(Tally({{1, 50}, {2, 50}}), exact("d2 * 0.5 * 2")).statistic == 0);
  CHECK(summarize(simulate(parse("0.5"), {3}) + simulate(parse("0.2"), {1})).mean ==
        Rational(17, 40));
}

TEST_CASE("dist writes decimals exactly", "[commands]") {
  const Report report = dist_of("d4 * 0.25 - 0.5");
  CHECK(column_in(report, "distribution", "outcome") == Texts{"-0.25", "0", "0.25", "0.5"});
  CHECK(column_in(report, "distribution", "at_least") == Texts{"1", "3/4", "1/2", "1/4"});
  CHECK(has_text(csv_of(report, "summary"), ",4,1/8,5/64,0.2795084971874737,-0.25,0,0.5,exact"));
  CHECK(has_text(figures(report).at(0).svg, "-0.25: 25.00%; 0: 25.00%"));

  const Report exploding = dist_of("d6! * 0.5");
  CHECK(column_in(exploding, "summary", "mean") == Texts{"21/10"});
  CHECK(column_in(exploding, "summary", "variance") == Texts{"133/50"});
  CHECK(column_in(exploding, "summary", "max") == Texts{""});
  CHECK(column_in(exploding, "distribution", "at_least").at(5) == "1/6");

  std::ostringstream json;
  write_json(json, {dist_of("d{0.5, 1234567890123456.25}").table("counts")},
             {.quote_big_integers = true});
  CHECK(has_text(json.str(), "\"outcome\": 0.5,"));
  CHECK(has_text(json.str(), "\"outcome\": \"1234567890123456.25\","));
}

TEST_CASE("rolls with different denominators share their rows", "[commands]") {
  const std::string view = view_text(run_on("dist", {{"rolls", {"d2 * 0.5", "d2"}}}));
  CHECK(std::regex_search(view, std::regex("\n +1 +50.00% +50.00% [^\n]* 50.00% +100% ")));

  const Report report =
      run_on("simulate",
             {{"rolls", {"d2"}}, {"against", {"d4 * 0.5"}}, {"trials", {"100"}}, {"seed", {"1"}}});
  CHECK(column_in(report, "counts", "outcome") == Texts{"0.5", "1", "1.5", "2"});
  CHECK(column_in(report, "counts", "observed")[2] == "0");
  CHECK(column_in(report, "bins", "from") == Texts{"0.5", "1", "1.5", "2"});
  CHECK(column_in(report, "summary", "exact_mean") == Texts{"5/4"});
  CHECK(report.rejected);
}

TEST_CASE("the summary of decimals is that of their numerators, scaled", "[commands]") {
  const Tally tally = simulate(parse("d2 * 0.5"), {.trials = 100, .seed = 1});
  const std::uint64_t ones = tally.counts().rbegin()->second;
  const TallySummary found = summarize(tally, {Rational(1, 2), 1});
  CHECK(found.mean == fraction(to_integer(100 + ones), 200));
  CHECK((found.min == Rational(1, 2) && found.max == 1));
  CHECK(*found.high == Approx(0.5 + interval(ones, 100).high / 2));
  CHECK(*found.sd == Approx(std::sqrt(as_double(ones * (100 - ones)) / 9900) / 2));
}

TEST_CASE("the commands on two rolls take decimals", "[commands]") {
  const auto same = [](const std::string& first, const std::string& second) {
    return csv_of(run_on("same", {{"first", {first}}, {"second", {second}}}), "same");
  };
  CHECK(same("0.5 * 2 * d6", "d6") == "same,distance\ntrue,0\n");
  CHECK(same("d2 * 0.5", "d2") == "same,distance\nfalse,1/2\n");
  reports::Arguments pair{{"first", {"d{0.5, 1}"}}, {"second", {"d{0.75, 1}"}}};
  pair["sum"] = {"true"};
  CHECK(csv_of(run_on("grid", pair), "grid") == "face,0.75,1\n0.5,1.25,1.5\n1,1.75,2\n");
  pair["sum"] = {"1.5"};
  CHECK(csv_of(run_on("throws", pair), "throws") == "sum,first,second\n1.5,0.5,1\n");
  pair["sum"] = {"1.501"};
  CHECK(csv_of(run_on("throws", pair), "throws") == "sum,first,second\n");

  const auto power = [](const std::string& model, const std::string& actual) {
    return csv_of(run_on("power", {{"model", {model}}, {"actual", {actual}}}), "power");
  };
  CHECK(power("d2 * 0.5", "d{0.5, 1, 1} + 0.25 - 0.25") == power("d2", "d{1, 2, 2}"));
  CHECK(power("d2", "d{1, 1.5, 2}") == power("d2", "d3"));
}

TEST_CASE("fair reads the decimal faces of its model", "[commands]") {
  const auto fair = [](const std::string& log) {
    return run_on("fair", {{"file", {"log.csv"}}, {"model", {"d3 * 0.5"}}}, {{"log.csv", log}});
  };
  for (const char* log :
       {"roll\n1.5\n0.5\n1.50\n1.0\n1.5\n.5\n", "face,count\n1.5,3\n0.5,2\n1,1\n"}) {
    CHECK(column_in(fair(log), "faces", "face") == Texts{"0.5", "1", "1.5"});
    CHECK(column_in(fair(log), "faces", "observed") == Texts{"2", "1", "3"});
  }
  require_error([&] { fair("roll\n1\n0.5\n5\n"); }, "line 4: 5 is not a face");
  require_error([&] { fair("roll\n1\n0.5\n0.55\n"); }, "line 4: '0.55' is not a face");
  for (const char* counts : {"2,1,3", "1.5:3,0.5:2,1:1"}) {
    const Report report = run_on("fair", {{"counts", {counts}}, {"model", {"d3 * 0.5"}}});
    CHECK(column_in(report, "faces", "face") == Texts{"0.5", "1", "1.5"});
    CHECK(column_in(report, "faces", "observed") == Texts{"2", "1", "3"});
  }
}

TEST_CASE("a part that can be a label has no order and no mean", "[commands]") {
  const Report mixed = dist_of("match d2 {1: \"miss\", else: d2 - 2.5}");
  CHECK(column_in(mixed, "distribution", "outcome") == Texts{"miss", "-1.5", "-0.5"});
  CHECK(column_in(mixed, "distribution", "at_least") == Texts{"", "", ""});
  CHECK(column_in(mixed, "summary", "mean") == Texts{""});

  const std::string text = R"((hp: d6! * 0.5, kind: d{"a", "b"}, loot: d{"none", 2}))";
  const Report report = dist_of(text);
  CHECK(column_in(report, "distribution", "outcome")[0] == "0.5 a none");
  CHECK(column_in(report, "distribution", "loot")[1] == "2");
  CHECK(column_in(report, "marginals", "outcome").back() == "2");
  CHECK(column_in(report, "parts", "mean") == Texts{"21/10", "", ""});
  const Report rolled =
      run_on("simulate", {{"rolls", {text}}, {"trials", {"1e4"}}, {"seed", {"1"}}});
  CHECK(column_in(rolled, "test", "verdict") == Texts{"consistent"});
  CHECK(column_in(rolled, "parts", "min") == Texts{"0.5", "", ""});
  CHECK(column_in(rolled, "parts", "exact_mean") == Texts{"21/10", "", ""});
}

TEST_CASE("many parts that can be labels share their bits", "[commands]") {
  const Expression dice = parse(R"([d{"x", "y", -2}:8])");
  const Distribution all = distribution(dice);
  REQUIRE(all.size() == 6561);
  CHECK(dice.outcome_text(all.min()) == "x x x x x x x x");
  CHECK(dice.outcome_text(all.begin()[5].value) == "x x x x x x y -2");
  CHECK(chi_square(simulate(dice, {100'000, 1}), all).verdict == Verdict::consistent);
  require_error([] { return exact("[d{\"x\", -127, 0}:8]"); }, "it can be -127");
}

TEST_CASE("the names and labels of a record stay text, and apart", "[commands]") {
  const Report report = dist_of(R"((outcome: d{"=1+1", "<b>,"}, part_outcome: d2 * -0.5))");
  CHECK(column_in(report, "counts", "part_outcome") ==
        Texts{"'=1+1", "'=1+1", "\"<b>,\"", "\"<b>,\""});
  CHECK(column_in(report, "counts", "part_part_outcome") == Texts{"-1", "-0.5", "-1", "-0.5"});
  CHECK(column_in(report, "counts", "outcome")[0] == "'=1+1 -1");
  CHECK(has_text(figures(report).at(0).svg, "&#60;b&#62;,"));
  std::ostringstream html;
  write_html(html, report);
  CHECK(!has_text(html.str(), "<b>,"));
}

}  // namespace kybos::test
