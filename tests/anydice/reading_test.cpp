// Which texts are AnyDice's, what is said of faulty ones, and the limits.

#include "kybos/decisions.hpp"
#include "kybos/dice_set.hpp"
#include "kybos/simulate.hpp"
#include "support/commands.hpp"

namespace kybos::test {

TEST_CASE("a text that kybos can read is never AnyDice's", "[anydice]") {
  CHECK(exact("output = 5; output - 3").max() == 2);
  CHECK(exact("def output(x) { x + 1 }\noutput (3)").max() == 4);
  CHECK(distribution(parse("output - d2", {.values = {{"output", 5}}})).max() == 4);
  CHECK(exact("output - d2").max() == -1);
  CHECK(exact("# output 3d6\n-7 / 2").max() == -4);
  for (const char* text : {"output = 5;\noutput + oops", "x = oops;\noutput = 3; output",
                           "oops # output 3d6", "loop = 2;\nloop + oops", "oops: 3d6"})
    require_error([&] { parse(text); }, "the name 'oops' is unknown");
  require_error([] { parse("x = 2d6\noutput = x + 3\noutput"); }, "';'");
  require_error([] { parse("output = d6;\noutput 2"); }, "line 2, column 8");
  require_error([] { parse("ouput 3d6"); }, "Did you mean AnyDice's output?");
}

TEST_CASE("a fault in an AnyDice program has its place and a way out", "[anydice]") {
  const std::vector<std::array<std::string, 3>> faults{
      {"output 3d6 +", "line 1, column 13", "expected a value"},
      {"X: 1\r\noutput (X", "line 2, column 10", "')'"},
      {"output 4d6kh3", "line 1, column 11", "[highest 3 of 4d6]"},
      {"output 3D6", "line 1, column 10", "lower-case d"},
      {"X = 3\noutput X", "line 1, column 3", "X: 3d6"},
      {"if 1 { output d6 == 3 }", "line 1, column 19", "The comparisons are"},
      {"output 3d6;", "line 1, column 11", "no semicolons"},
      {"output 1 \\ note", "line 1, column 10", "another backslash"},
      {"output 1 named \"x", "line 1, column 16", "double quote"},
      {"output 1 named \u201cx\u201d", "line 1, column 16", "straight double quotes"},
      {"output 99999999999999999999", "line 1, column 8", "64-bit"},
      {"function: f {\noutput 1", "line 2, column 1", "close the function"},
      {"output 1 result: 2", "line 1, column 10", "write output"},
      {"function: f X:q { } output 1", "line 1, column 15", "n for a number"},
      {"set \"depth\" to 1 output 1", "line 1, column 5", "\"explode depth\""},
      {"output legacy \"4d6h3\"", "line 1, column 8", "[highest 3 of 4d6]"},
      {"function f N:n { } output [f d6]", "line 1, column 10", "':' after function"},
      {"X = 3d6; output X", "line 1, column 3", "X: 3d6"},
      {"output if 1 then 2", "line 1, column 8", "An if is a statement"},
      {"X: d6", "line 1, column 6", "no output"},
      // The others show only when the program runs.
      {"output 1\noutput 2 + Y", "line 2, column 12", "Set it first"},
      {"output [hihgest 3 of 4d6]", "line 1, column 8", "Did you mean [highest ? of ?]?"},
      {"output [f] function: f { }", "line 1, column 8", "Move its definition up"},
      {"function: f A B { } output [f d3 d3]", "line 1, column 28", "run together"},
      {"if d6 > 3 { output 1 }", "line 1, column 4", "parameter has :n"},
      {"if {1} { output 1 }", "line 1, column 4", "Compare it"},
      {"loop N over 6 { output N }", "line 1, column 13", "in braces"},
      {"output d2 @ 3d6", "line 1, column 11", "parameter has :n"},
      {"output {1..d6}", "line 1, column 9", "this is a die"},
      {"set \"explode depth\" to -1 output 1", "line 1, column 24", "at least 0"},
      {"loop N over {} { output N }", "line 1, column 25", "no output is reached"},
      {"output 9 ^ (10 * d3)", "line 1, column 10", "overflow"},
      {"output 2 ^ 62 * d2", "line 1, column 15", "overflow"},
      {"output 4d{2 ^ 62}", "line 1, column 8", "overflow"},
      {"output {2 ^ 62:2} + 0", "line 1, column 19", "overflow"}};
  for (const auto& fault : faults) {
    INFO(fault[0]);
    for (const std::string& words : {fault[1], fault[2]})
      require_error([&] { static_cast<void>(parse(fault[0]).results()); }, words);
  }
  for (const char* fragment :
       {"[highest 3 of 4d6]", "1@3d20", "2d[explode d6] + 1", "{1, 2} @ 4d6"})
    require_error([&] { parse(fragment); }, std::string("before it, as in: output ") + fragment);
}

TEST_CASE("AnyDice programs keep to the limits, and stop when asked", "[anydice]") {
  const std::string endless =
      R"(set "maximum function depth" to 2 ^ 60 function: f { result: [f] })";
  const auto refused = [](const std::string& text, const std::string& words) {
    INFO(text);
    require_error([&] { distribution(parse(text), {.limits = {.memory = 1e6, .work = 3e6}}); },
                  words, Error::Kind::limit);
  };
  refused(endless + " output [f]", "memory");
  refused("output {1..2 ^ 62}", "memory");
  refused("output {1:2 ^ 62}", "memory");
  refused("output d(2 ^ 62)", "memory");
  refused("output (2 ^ 40)d6", "memory");
  refused("S: {1} loop N over {1..99} { S: {S, S} } output 1", "memory");
  refused("loop N over {1..9999} { output N }", "memory");
  refused(R"(set "explode depth" to 2 ^ 60 output [explode d6])", "memory");
  refused("function: f S:s { result: 1 } output [f 100d100]", "steps of work");
  refused("S: {1..999} loop A over S { loop B over S { } } output 1", "steps of work");
  refused("output " + repeated("{", 300), "nested");
  refused("output " + repeated("-", 300) + "1", "nested");
  refused(repeated("loop N over {1} {", 300), "nested");
  CHECK(exact("output 0" + repeated(" + 1", 2000)).max() == 2000);

  std::stop_source source;
  source.request_stop();
  require_error([&] { distribution(parse(endless + " output [f]"), {.stop = source.get_token()}); },
                "stopped", Error::Kind::stopped);
}

TEST_CASE("only exact answers take an AnyDice program", "[anydice]") {
  // It is refused before it is run.
  const Expression program = parse("output Y");
  const std::string why = "has no dice to roll";
  require_error([&] { simulate(program, {10, 1}); }, why);
  require_error([&] { simulate(parse("output d6").results()[0], {10, 1}); }, why);
  require_error([&] { solve(program); }, why);
  require_error([&] { Die("a", program); }, why);
  for (const char* command : {"simulate", "roll"})
    require_error([&] { run_on(command, {{"rolls", {"output Y"}}}); }, why);
  require_error([&] { run_on("grid", {{"first", {"d6"}}, {"second", {"output d6"}}}); }, why);
  require_error([] { exact("output 1 output 2"); }, "has 2 outputs");
}

TEST_CASE("dist and same take AnyDice programs beside kybos's own", "[anydice]") {
  const Report report =
      run_on("dist", {{"rolls", {R"(output d{} named "none" output [explode d1])", "d2"}}});
  CHECK(csv_of(report, "counts") == "expression,outcome,count\noutput 2,3,1\nd2,1,1\nd2,2,1\n");
  CHECK(csv_of(report, "summary").find("\nnone,0,,,,,,,,,\n") != std::string::npos);
  const auto same = [](const std::string& first, const std::string& second) {
    return csv_of(run_on("same", {{"first", {first}}, {"second", {second}}}), "same");
  };
  CHECK(same("output [highest 3 of 4d6]", "4d6kh3") == "same,distance\ntrue,0\n");
  CHECK(same("output d2", "output d4") == "same,distance\nfalse,1/2\n");
  CHECK(same("d4 * 0.5", "output d2") == "same,distance\nfalse,1/2\n");
}

}  // namespace kybos::test
