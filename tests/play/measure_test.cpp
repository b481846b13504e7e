#include <sstream>

#include "kybos/experiment.hpp"
#include "kybos/render.hpp"
#include "kybos/reports.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

Trials rolls_of(const std::string& text) {
  return [roll = parse(text)](const Sampling& sampling) { return simulate(roll, sampling); };
}

bool holds(const Estimate& estimate, double value) {
  return estimate.interval.low <= value && value <= estimate.interval.high;
}

}  // namespace

TEST_CASE("a measurement closes in on the exact value", "[play]") {
  const Measurement seven = measure({"seven", 7}, exact("2d6"), rolls_of("2d6"), {1'000'000, 1});
  CHECK(seven.exact == Rational(1, 6));
  CHECK(seven.fit.verdict == Verdict::consistent);
  CHECK(seven.estimate.value == double(simulate(parse("2d6"), {1'000'000, 1}).count(7)) / 1e6);
  CHECK(holds(seven.estimate, 1.0 / 6));
  // 3.8906 standard errors on each side, at the level 1e-4
  CHECK(seven.estimate.interval.high - seven.estimate.interval.low ==
        Approx(2 * 3.8906 * std::sqrt(5.0 / 36 / 1e6)).epsilon(0.01));
  REQUIRE(seven.earlier.size() > 10);
  CHECK(std::ranges::is_sorted(seven.earlier, {}, &Estimate::trials));
  CHECK(seven.earlier.back().trials < 1'000'000);
}

TEST_CASE("the interval of an edge keeps its level with few trials", "[play]") {
  const std::string duel = "d{-1,0,1,1,1}";
  int misses = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Measurement edge = measure({"edge", 1, -1}, exact(duel), rolls_of(duel), {8, seed}, 0.1);
    REQUIRE(edge.exact == Rational(2, 5));
    misses += holds(edge.estimate, 0.4) ? 0 : 1;
  }
  CHECK(misses <= 40);
}

TEST_CASE("an experiment says when its prediction is wrong, or untested", "[play]") {
  const auto write_up = [](const std::string& rolled, std::uint64_t trials) {
    const Measurement six = measure({"six", 6}, exact("d6"), rolls_of(rolled), {trials, 1});
    const Report report = reports::experiment({.question = "Fair?", .measurements = {six}}, {"d6"});
    std::ostringstream out;
    write_text(out, report);
    return std::pair(report.rejected, out.str().substr(out.str().find("Verdict: ") + 9, 8));
  };
  CHECK(write_up("d6", 10'000) == std::pair(false, std::string("Rolling ")));
  CHECK(write_up("d{1..6,6}", 10'000) == std::pair(true, std::string("REJECTED")));
  CHECK(write_up("d6", 3) == std::pair(false, std::string("Too few ")));
  require_error([] { reports::experiment({}, {}); }, "at least one measurement");
}

}  // namespace kybos::test
