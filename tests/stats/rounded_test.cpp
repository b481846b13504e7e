// Models whose chances are only lower bounds.

#include "kybos/fairness.hpp"
#include "stats/resample.hpp"
#include "support/support.hpp"
#include "values/coding.hpp"

namespace kybos::test {
namespace {

// The faces 1 to 4 each have `listed` of a total of 4 * listed + lost. The face 5 may occur too.
Distribution rounded_d4(int listed, int lost) {
  return {{{1, listed}, {2, listed}, {3, listed}, {4, listed}},
          {.weight = lost, .parts = {{1, 5}}, .is_rounded = true}};
}

}  // namespace

TEST_CASE("the statistic is the least that the bound allows", "[stats]") {
  // Each bin is sure of 249 in 1,000, and the other 4 go to the first.
  const Distribution model = rounded_d4(249, 4);
  const Tally tally({{1, 280}, {2, 240}, {3, 240}, {4, 240}});
  CHECK(chi_square(tally, model).statistic == Approx(27.0 * 27 / 253 + 3 * 81.0 / 249));
  CHECK(test_counts(tally, model).statistic == Approx(27.0 * 27 / 253 + 3 * 81.0 / 249));
  // Or they are shared by two.
  CHECK(chi_square(Tally({{1, 270}, {2, 270}, {3, 230}, {4, 230}}), model).statistic ==
        Approx(2 * 19.0 * 19 / 251 + 2 * 19.0 * 19 / 249));
}

TEST_CASE("a bounded model keeps the level and its power at any number of trials", "[stats]") {
  constexpr std::uint64_t trials = 10'000'000'000;
  const Distribution model = rounded_d4(249'975, 100);  // A bound of 1e-4, or a million trials
  const auto rejections = [&](std::vector<double> millionths, int runs) {
    for (double& each : millionths) each *= as_double(trials) / 1e6;
    stats::RandomTallies tallies(millionths, trials);
    stats::Generator generator = stats::generator_for(1);
    int rejected = 0;
    for (int run = 0; run < runs; ++run) {
      std::map<Value, std::uint64_t> counts;
      for (const double count : tallies.draw(generator))
        counts.emplace(counts.size() + 1, std::uint64_t(count));
      if (chi_square(Tally(counts), model, 0.05).verdict == Verdict::rejected) ++rejected;
    }
    return rejected;
  };
  // At a level of 5%, 400 runs have more than 41 rejections with a chance below 1e-5.
  CHECK(rejections({250'075, 249'975, 249'975, 249'975}, 400) <= 41);
  CHECK(rejections({249'975, 249'975, 249'975, 249'975, 100}, 400) <= 41);
  // The last face is short by 17 standard deviations.
  CHECK(rejections({250'050, 250'050, 250'000, 249'900}, 20) == 20);
}

TEST_CASE("only an outcome beyond the tail's range is impossible", "[stats]") {
  const Distribution model = rounded_d4(249, 4);
  CHECK(chi_square(Tally({{1, 50}, {5, 1}}), model).impossible.empty());
  CHECK(chi_square(Tally({{1, 50}, {6, 1}}), model).impossible == std::vector<Value>{6});
}

TEST_CASE("what rounding leaves open is not blamed on the roll's length", "[stats]") {
  const Distribution model = rounded_d4(249, 4);
  constexpr Error::Kind limit = Error::Kind::limit;
  const char* cause = "was computed in floating point, to within 0.004";
  require_error([&] { return model.probability(1); }, cause, limit);
  require_error([&] { return model.mean(); }, cause, limit);
  require_error([&] { return model.max(); }, cause, limit);
  require_error([&] { return distance(exact("d6!"), model); }, cause, limit);
  require_error(
      [] {
        return chi_square(Tally({{1, 99}}, 0), rounded_d4(1, 1));
      },
      "a smaller", limit);

  const Distribution pair = exact("(d2, d2)");
  const Distribution joint = Coding::typed(
      {{pair.begin(), pair.end()}, {.weight = 1, .parts = {{1, 2}, {1, 2}}, .is_rounded = true}},
      std::make_shared<const program::ResultType>(Coding::type(pair)));
  CHECK(marginal(joint, 1).tail().is_rounded);
  CHECK(over(2, marginal(joint, 1)).tail().is_rounded);
}

}  // namespace kybos::test
