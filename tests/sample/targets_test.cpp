#include "support/targets.hpp"
#include "kybos/simulate.hpp"
#include "sample/draw_kernels.hpp"
#include "support/random_roll.hpp"

namespace kybos::test {

TEST_CASE("the generator gives the answers of NumPy's SFC64", "[sample]") {
  on_every_target([] {
    for (std::size_t lane = 0; lane < sample::Streams::lanes; ++lane) {
      sample::Streams streams{.counter = 1};
      streams.a[lane] = 1;
      streams.b[lane] = 2;
      streams.c[lane] = 3;
      std::vector<std::uint64_t> words(8000);
      sample::draw_kernels().words(streams, words.data(), words.size());
      CHECK(words[lane] == 4);
      CHECK(words[8 + lane] == 31);
      CHECK(words[16 + lane] == 452'984'898);
      CHECK(words[7992 + lane] == 13040020703513267202U);
    }
  });
}

TEST_CASE("every target gives the same counts", "[sample]") {
  std::vector<std::pair<Expression, Tally>> runs;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const Expression roll = parse(random_roll(seed).text, {random_roll_depth});
    runs.emplace_back(roll, simulate(roll, {5000, 1}));
  }
  on_every_target([&] {
    for (const auto& [roll, tally] : runs) {
      INFO(roll.text());
      REQUIRE(simulate(roll, {5000, 1}) == tally);
    }
  });
}

}  // namespace kybos::test
