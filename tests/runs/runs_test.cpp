#include "kybos/long_run.hpp"
#include "kybos/stats.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("a resumed run has the counts of an unbroken one", "[runs]") {
  const Scratch folder;
  const std::vector rolls{parse("2d6"), parse("d6!")};
  const Sampling sampling{20'000'001, 9};
  std::stop_source stop;
  require_error(
      [&] {
        simulate_saving(
            rolls, sampling, folder / "run.json", false,
            {.stop = stop.get_token(), .progress = [&](const Progress&) { stop.request_stop(); }});
      },
      "stopped", Error::Kind::stopped);
  CHECK(load_simulations(folder / "run.json")[0].tally.trials() > 0);
  require_error([&] { simulate_saving(rolls, sampling, folder / "run.json", false); }, "`resume`");
  require_error(
      [&] {
        simulate_saving(rolls, {20'000'001, 8}, folder / "run.json", true);
      },
      "its seed is 9, not 8");
  require_error([&] { merge({folder / "run.json"}); }, "unfinished");
  for (const Simulation& run : simulate_saving(rolls, sampling, folder / "run.json", true))
    CHECK(run.tally == simulate(run.roll, sampling));
}

TEST_CASE("shards merge into one run, and bad ones are refused", "[runs]") {
  const Scratch folder;
  const auto shard = [&](std::uint64_t index, std::uint64_t seed = 1, int depth = 9) {
    auto file =
        folder / (std::to_string(index) + "-" + std::to_string(seed) + "-" + std::to_string(depth));
    simulate_saving({parse("d6!", {depth})}, {500'000, seed, Engine::vector, {index, 3}}, file,
                    false);
    return file;
  };
  CHECK(merge({shard(3), shard(1), shard(2)})[0].tally ==
        simulate(parse("d6!", {9}), {500'000, 1}));
  require_error([&] { merge({shard(2)}); }, "missing, of 3 shards: 1 and 3");
  require_error([&] { merge({shard(1), shard(1)}); }, "both hold shard 1");
  require_error([&] { merge({shard(1), shard(2, 5)}); }, "its seed is 5, not 1");
  require_error([&] { merge({shard(1), shard(2, 1, 4)}); }, "it was rolled with `depth = 4`");
  std::string text = content_of(shard(1));
  require_error([&] { merge({folder.file(text.substr(0, 100))}); }, "damaged");
  text[text.find("[[1,") + 5] ^= 1;
  require_error([&] { merge({folder.file(text)}); }, "checksum");
  require_error(
      [&] { merge({folder.file(text.replace(text.find("\"version\":3"), 11, "\"version\":5"))}); },
      "newer kybos");
}

TEST_CASE("a run on the first streams resumes with its counts and its depth, and merges",
          "[runs]") {
  const Scratch folder;
  CHECK(load_simulations(data("stored/tally-1.json")).at(0).roll.notation() == "4d6!kh3");
  std::filesystem::copy(data("stored/tally-1-unfinished.json"), folder / "2.json");
  const Simulation old = load_simulations(folder / "2.json").at(0);
  const Sampling second = old.sampling;
  const Simulation resumed = simulate_saving({parse("d2!")}, second, folder / "2.json", true).at(0);
  CHECK(resumed.roll.options().depth == 9);
  CHECK(resumed.streams == std::set<std::uint32_t>{1, 2});
  CHECK(resumed.tally.trials() > old.tally.trials());
  for (const auto& [value, count] : old.tally.counts()) CHECK(resumed.tally.count(value) >= count);

  Tally sum = resumed.tally;
  for (const std::uint64_t index : {1, 3}) {
    sum = sum + simulate_saving({old.roll}, {second.trials, second.seed, second.engine, {index, 3}},
                                folder / (std::to_string(index) + ".json"), false)[0]
                    .tally;
  }
  const Tally whole = merge({folder / "1.json", folder / "2.json", folder / "3.json"})[0].tally;
  CHECK(whole == sum);
  CHECK(whole.trials() == 18'000'000);
  CHECK(chi_square(whole, exact("d2!", 9)).verdict == Verdict::consistent);
}

TEST_CASE("the streams of today do not repeat the first ones", "[runs]") {
  const Simulation old = load_simulations(data("stored/tally-2.json")).at(0);
  CHECK(simulate(old.roll, old.sampling) != old.tally);
}

TEST_CASE("a run that was saved with a spelling that is now refused still opens", "[runs]") {
  const std::vector<Simulation> runs = merge({data("stored/tally-2-spellings.json")});
  REQUIRE(runs.size() == 3);
  for (const Simulation& run : runs)
    CHECK(chi_square(run.tally, distribution(run.roll)).verdict == Verdict::consistent);
}

TEST_CASE("a tally of the third format opens", "[runs]") {
  const Simulation run = merge({data("stored/tally-3.json")}).at(0);
  CHECK(!run.roll.options().depth);
  CHECK(run.tally.trials() == 5000);
  CHECK(chi_square(run.tally, exact("d2!")).verdict == Verdict::consistent);
}

TEST_CASE("a tally of the fourth format opens", "[runs]") {
  const std::vector<Simulation> runs = merge({data("stored/tally-4.json")});
  const std::vector<std::vector<Scalar>> outcomes{
      {Rational(-1, 4)}, {Rational(3)}, {"3"}, {Rational(3, 2), "a"}};
  for (const auto& [run, outcome] : {std::pair{0, 0}, {1, 1}, {1, 2}, {2, 3}}) {
    const Simulation& saved = runs.at(run);
    CHECK(saved.tally.count(saved.roll.code_of(outcomes[outcome]).value()) > 1000);
    CHECK(chi_square(saved.tally, distribution(saved.roll)).verdict == Verdict::consistent);
  }
}

TEST_CASE("only outcomes that need it are saved in the fourth format", "[runs]") {
  const auto [text, version] =
      GENERATE(values<std::pair<std::string, int>>({{"(d6, d6)", 3},
                                                    {"d{\"a\", \"b\"}", 3},
                                                    {"d6 * 0.5", 4},
                                                    {"d{\"3\", 3, -2000.5}", 4},
                                                    {"(d2, \"a\")", 4}}));
  const Scratch folder;
  const Sampling sampling{1000, 1};
  simulate_saving({parse(text)}, sampling, folder / "run.json", false);
  CHECK(content_of(folder / "run.json").find("\"version\":" + std::to_string(version)) !=
        std::string::npos);
  CHECK(load_simulations(folder / "run.json").at(0).tally == simulate(parse(text), sampling));
}

TEST_CASE("saving replaces another finished run only by force", "[runs]") {
  const Scratch folder;
  const auto save = [&](const Sampling& sampling, bool force) {
    return simulate_saving({parse("d6")}, sampling, folder / "run.json", false, {}, force)[0].tally;
  };
  const Sampling first{200'000, 1, Engine::vector, {1, 2}};
  const Sampling second{200'000, 1, Engine::vector, {2, 2}};
  CHECK(save(first, false) == save(first, false));
  const std::string before = content_of(folder / "run.json");
  require_error([&] { save(second, false); }, "it is shard 1/2", Error::Kind::io);
  require_error([&] { save({200'000, 2}, false); }, "its seed is 1, not 2", Error::Kind::io);
  CHECK(content_of(folder / "run.json") == before);
  CHECK(save(second, true) == simulate(parse("d6"), second));
}

TEST_CASE("a precision gives intervals that are that narrow, without waste", "[runs]") {
  for (const char* text : {"2d6", "d2", "d1000 == 1", "5"}) {
    const std::uint64_t trials = trials_for_precision(parse(text), 2e-3, 1e-4, {.seed = 1});
    const Tally tally = simulate(parse(text), {trials, 1});
    double widest = 0;
    for (const auto& entry : tally.counts()) {
      const Interval within = interval(entry.second, trials, 1e-4);
      widest = std::max(widest, within.high - within.low);
    }
    INFO(text);
    CHECK((widest <= 2e-3 && widest > 2e-4));
  }
}

}  // namespace kybos::test
