#include "kybos/render.hpp"

#include <sstream>

#include "base/arithmetic.hpp"
#include "kybos/files.hpp"
#include "kybos/reports.hpp"
#include "report/tables.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

Table one_row(const std::vector<Cell>& row) {
  return {"t", std::vector<std::string>(row.size(), "c"),
          [row](const RowSink& sink) { sink(row); }};
}

std::string csv_row(const std::vector<Cell>& row, Numbers numbers = Numbers::decimals) {
  std::ostringstream out;
  write_csv(out, one_row(row), {numbers});
  return out.str().substr(out.str().find('\n') + 1);
}

}  // namespace

TEST_CASE("CSV keeps numbers exact and text inert", "[report]") {
  CHECK(csv_row({Ways{20, 36}, Ways{0, 5}, Ways{7, 7}, true, Cell(), -3}) ==
        "0.5555555555555556,0,1,true,,-3\r\n");
  CHECK(csv_row({Ways{20, 36}, Ways{0, 5}, Ways{7, 7}}, Numbers::fractions) == "5/9,0,1\r\n");
  CHECK(csv_row({Ways{power(2, 900) * 131 * 5, power(6, 3) * power(2, 899) * 131 * 137}},
                Numbers::fractions) == "5/14796\r\n");
  CHECK(csv_row({"=1+1", "a,\"b\"", "@x", "-d6"}) == "'=1+1,\"a,\"\"b\"\"\",'@x,'-d6\r\n");
}

TEST_CASE("JSON escapes text and has no infinity", "[report]") {
  std::ostringstream out;
  write_json(out, {one_row({"a\"\n\xff", HUGE_VAL, Ways{1, 2}})}, {Numbers::fractions});
  CHECK(out.str() ==
        "{\n  \"t\": [\n    {\"c\": \"a\\\"\\n\uFFFD\", \"c\": null, \"c\": \"1/2\"}\n  ]\n}\n");
}

TEST_CASE("any name survives a set file, and stays text in a page", "[report]") {
  const std::vector<std::string> names{"=cmd()", "<script>&\"", "# one", "Total",
                                       "a: b",   "7",           "x;y"};
  std::vector<Die> dice;
  for (const std::string& name : names)
    dice.emplace_back(name, std::vector<Value>{-1, Value(dice.size())});
  dice.emplace_back("rolled", parse("-4d6kh3"));
  const DiceSet set("../<b>", dice);
  const Scratch folder;
  write_folder(folder / "out",
               reports::run("report", {{"set", {set}}, {"trials", {"1000"}}, {"seed", {"0"}}}));
  const DiceSet back = read_set(folder / "out/____b_/dice.csv").content;
  CHECK(back.names() == set.names());
  for (std::size_t i = 0; i < set.size(); ++i) CHECK(back[i].faces() == set[i].faces());
  for (const char* file : {"out/index.html", "out/____b_/arrows.svg"}) {
    CHECK(content_of(folder / file).find("<script") == std::string::npos);
    CHECK(content_of(folder / file).find("&#60;scr") != std::string::npos);
  }
}

}  // namespace kybos::test
