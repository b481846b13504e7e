// One answer from each command, through the registry and on files in memory.

#include "support/commands.hpp"

namespace kybos::test {
namespace {

const Files rowett{{"dice.txt", "Red: 1 4 4 4 4 4\nGreen: 2 2 2 5 5 5\nBlue: 3 3 3 3 3 6\n"}};
const Files three_cycle{{"pairs", "A beats B\nB beats C\nC beats A\n"}};

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("the commands on rolls", "[commands]") {
  CHECK(csv_of(run_on("dist", {{"rolls", {"(n)d2"}}, {"set", {"n=1..2"}}}), "counts") ==
        "expression,outcome,count,n\n(n)d2,1,1,1\n(n)d2,2,1,1\n(n)d2,2,1,2\n(n)d2,3,2,2\n(n)d2,4,1,"
        "2\n");
  CHECK(csv_of(run_on("same", {{"first", {"d4"}}, {"second", {parse("d6")}}}), "same") ==
        "same,distance\nfalse,1/3\n");
  CHECK(csv_of(run_on("throws", {{"first", {"d{1,2,2}"}}, {"second", {"d3"}}, {"sum", {"3"}}}),
               "throws") == "sum,first,second\n3,1,2\n3,2,1\n3,2,1\n");
  CHECK(csv_of(run_on("roll", {{"rolls", {"d1+4"}}, {"times", {"2"}}}), "rolls") ==
        "expression,roll,outcome\nd1+4,1,5\nd1+4,2,5\n");
  CHECK(run_on("simulate",
               {{"rolls", {"d6"}}, {"against", {"d5"}}, {"trials", {"1e3"}}, {"seed", {"1"}}})
            .rejected);
}

TEST_CASE("shards are merged from memory", "[commands]") {
  const Scratch folder;
  Files shards;
  for (const std::string part : {"1", "2"}) {
    const std::string file = (folder / part).string();
    reports::run("simulate", {{"rolls", {"d1"}},
                              {"trials", {"2e5"}},
                              {"seed", {"1"}},
                              {"shard", {part + "/2"}},
                              {"save", {file}}});
    shards[part] = content_of(file);
  }
  CHECK(has(csv_of(run_on("merge", {{"files", {"1", "2"}}}, shards), "counts"), "d1,1,200000,"));
}

TEST_CASE("the commands on sets", "[commands]") {
  const Report matrix = run_on("matrix", {{"set", {"dice.txt"}}}, rowett);
  CHECK(matrix.title == "dice");
  CHECK(has(csv_of(matrix, "pairs"), "Red,Blue,25/36,0,11/36,Red\n"));
  CHECK(
      has(csv_of(run_on("reversal", {{"set", {"dice.txt"}}, {"max_dice", {"2"}}}, rowett), "flips"),
          "Red,Green,2,Red\n"));
  CHECK(csv_of(run_on("counter", {{"set", {"oskar"}}, {"opponents", {"2"}}}), "summary") ==
        "opponents,choices,answered\n2,21,21\n");
  CHECK(csv_of(run_on("contest", {{"set", {"d2", "d2"}}}), "players") ==
        "die,outright,shared\nd2,1/4,1/2\nd2 (2),1/4,1/2\n");
  CHECK(has(csv_of(run_on("catalog", {{"name", {"sicherman"}}}), "dice"), "A,1 2 2 3 3 4,1\n"));
  CHECK(run_on("report", {{"set", {"dice.txt"}}, {"trials", {"1000"}}, {"seed", {"1"}}}, rowett)
            .parts.size() == 1);
}

TEST_CASE("the commands on games and real dice", "[commands]") {
  // Matching pennies: always playing heads loses 1 to tails.
  CHECK(has(
      csv_of(run_on("game", {{"payoff", {"m"}}, {"strategy", {"1,0"}}}, {{"m", "1,-1\n-1,1\n"}}),
             "summary"),
      "\n0,true,1,1,-1,1\n"));
  const Files weldon{{"weldon.csv", content_of(data("rolls/weldon.csv"))}};
  CHECK(has(
      csv_of(run_on("fair", {{"file", {"weldon.csv"}}, {"model", {"12d6cs>=5"}}}, weldon), "tests"),
      ",26306,35.494"));
  require_error([] { run_on("power", {{"model", {"d6"}}}); }, "needs `actual` or `bias`");
}

TEST_CASE("the commands that make dice", "[commands]") {
  CHECK(csv_of(run_on("relabel", {{"sum", {"2d6"}}}), "summary") == "count\n2\n");
  CHECK(has(csv_of(run_on("census", {{"faces", {"6"}}, {"max_value", {"6"}}, {"sum", {"21"}}}),
                   "summary"),
            "\n32,"));
  const std::string built =
      csv_of(run_on("construct tournament", {{"file", {"pairs"}}}, three_cycle), "dice");
  CHECK(has(csv_of(run_on("matrix", {{"set", {"-"}}}, {{"-", built}}), "cycles"), "A > B > C,3,"));
  CHECK_FALSE(run_on("search tournament", {{"file", {"pairs"}}, {"faces", {"3"}}, {"seed", {"1"}}},
                     three_cycle)
                  .failed);
}

}  // namespace kybos::test
