#include "support/commands.hpp"

namespace kybos::test {
namespace {

using Catch::Matchers::StartsWith;

std::string ranking_of(reports::Arguments arguments) {
  return csv_of(run_on("tune", std::move(arguments)), "ranking");
}

std::string view_of_tuning(reports::Arguments arguments) {
  std::ostringstream out;
  write_text(out, run_on("tune", std::move(arguments)));
  return out.str();
}

}  // namespace

TEST_CASE("tuning ranks by the miss of the mean, and equal ones keep their order", "[commands]") {
  CHECK(ranking_of({{"rolls", {"(n)d2 + b"}}, {"set", {"n=1..2", "b=0..1"}}, {"mean", {"2"}}}) ==
        "b,n,mean,miss\n0,1,3/2,1/2\n1,1,5/2,1/2\n0,2,3,1\n1,2,4,2\n");
  // At least one six: 1 - (5/6)^n.
  CHECK(ranking_of({{"rolls", {"vary n in 1..4; (n)d6cs=6 > 0"}}, {"mean", {"50%"}}}) ==
        "n,mean,miss\n4,671/1296,23/1296\n3,91/216,17/216\n2,11/36,7/36\n1,1/6,1/3\n");
}

TEST_CASE("tuning to a roll ranks by total variation distance", "[commands]") {
  // A die of s sides is |s - 4| / max(s, 4) from a d4.
  CHECK(ranking_of({{"rolls", {"d(s)"}}, {"set", {"s=2..6"}}, {"like", {"d4"}}}) ==
        "s,mean,miss\n4,5/2,0\n5,3,1/5\n3,2,1/4\n6,7/2,1/3\n2,3/2,1/2\n");
  CHECK(ranking_of({{"rolls", {R"(if d4 > t then "hit" else "miss")"}},
                    {"set", {"t=1..2"}},
                    {"like", {R"(d{"miss", "hit"})"}}}) == "t,mean,miss\n2,,0\n1,,1/4\n");
}

TEST_CASE("tuning takes games, AnyDice's programs and several texts", "[commands]") {
  const std::string game = "r = d(n); choose again in 0..1; if again { r = d(n) } maximize r";
  CHECK(ranking_of({{"rolls", {game}}, {"set", {"n=4,6"}}, {"mean", {"4"}}}) ==
        "n,mean,miss\n6,17/4,1/4\n4,3,1\n");
  CHECK(ranking_of({{"rolls", {game}}, {"set", {"n=6"}}, {"mean", {"4"}}, {"play", {"random"}}}) ==
        "n,mean,miss\n6,7/2,1/2\n");
  CHECK(ranking_of({{"rolls", {"output Nd6"}}, {"set", {"n=1..2"}}, {"mean", {"7"}}}) ==
        "n,mean,miss\n2,7,0\n1,7/2,7/2\n");
  CHECK(ranking_of({{"rolls", {"d(mean)", "mean"}}, {"set", {"mean=3"}}, {"mean", {"3"}}}) ==
        "set_mean,mean,miss,expression\n3,3,0,mean\n3,2,1,d(mean)\n");
}

TEST_CASE("tuning leaves out what is no roll, and says so", "[commands]") {
  const Report report =
      run_on("tune", {{"rolls", {"d(s)"}}, {"set", {"s=-1..1"}}, {"mean", {"0"}}});
  CHECK(csv_of(report, "ranking") == "s,mean,miss\n1,1,1\n");
  CHECK_THAT(report.notes.at(0), StartsWith("2 of the 3 combinations are left out"));
  CHECK(ranking_of({{"rolls", {"vary a in 1..2; vary b in 1..2; given a < b; a + b"}},
                    {"mean", {"0"}}}) == "a,b,mean,miss\n1,2,3,3\n");
}

TEST_CASE("tuning says when the order does not decide, or the target is out of reach",
          "[commands]") {
  CHECK_THAT(view_of_tuning({{"rolls", {"n"}}, {"set", {"n=1..2"}}, {"mean", {"1.5"}}}),
             containing("1 other comes just as near"));
  CHECK_THAT(view_of_tuning({{"rolls", {"n"}}, {"set", {"n=1..2"}}, {"mean", {"9"}}}),
             containing("All are below the target"));
  CHECK_THAT(view_of_tuning({{"rolls", {"n"}}, {"set", {"n=1..2", "typo=1..3"}}, {"mean", {"2"}}}),
             containing("The value of typo makes no difference") && !containing("value of n "));
}

TEST_CASE("tuning refuses what it cannot rank", "[commands]") {
  const auto [arguments, cause] = GENERATE(table<reports::Arguments, std::string>({
      {{{"rolls", {"n"}}, {"set", {"n=1..2"}}}, "needs a target"},
      {{{"rolls", {"n"}}, {"set", {"n=1"}}, {"mean", {"1"}}, {"like", {"1"}}}, "go together"},
      {{{"rolls", {"3d6"}}, {"mean", {"1"}}}, "nothing to tune"},
      {{{"rolls", {"m"}}, {"set", {"n=1..2"}}, {"mean", {"1"}}}, "'m' is unknown"},
      {{{"rolls", {"d6 > n"}}, {"set", {"n=1..2"}}, {"mean", {"65"}}}, "65%"},
      {{{"rolls", {"\"a\""}}, {"set", {"n=1..2"}}, {"mean", {"1"}}}, "gives a label"},
      {{{"rolls", {"n"}}, {"set", {"n=1..1000", "m=1..101"}}, {"mean", {"1"}}}, "100,000"},
      {{{"rolls", {"(n)d100"}}, {"set", {"n=1..99"}}, {"like", {"d6"}}, {"max_work", {"1e5"}}},
       "steps of work"},
  }));
  CHECK_THROWS_WITH(run_on("tune", arguments), containing(cause));
}

TEST_CASE("the ranking does not depend on the threads, or on their shares of memory",
          "[commands]") {
  const auto ranking = [](const char* threads) {
    return ranking_of({{"rolls", {"(n)d(s) * b"}},
                       {"set", {"n=1..20", "s=0..40:10", "b=0..2"}},
                       {"like", {"3d20"}},
                       {"max_memory", {"2M"}},
                       {"threads", {threads}}});
  };
  CHECK_THAT(ranking("1"), StartsWith("b,n,s,mean,miss\n1,3,20,63/2,0\n"));
  CHECK(ranking("64") == ranking("1"));
}

}  // namespace kybos::test
