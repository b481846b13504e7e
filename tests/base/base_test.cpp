#include <atomic>
#include <ostream>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/formula.hpp"
#include "base/parallel.hpp"
#include "base/whole_file.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("numbers are read exactly", "[base]") {
  CHECK(parse_number("010") == 10);
  CHECK(parse_number("1e9") == 1'000'000'000);
  CHECK(parse_number("1_000") == 1000);
  CHECK(parse_number("-0.250") == Rational(-1, 4));
  CHECK(parse_number("10/16").get_str() == "5/8");
  for (const char* bad : {"", "1/0", "e5", "1e", "1.2.3", "1e999999", "--1"})
    require_error([&] { parse_number(bad); }, "is not a number");
}

TEST_CASE("fractions round to the nearest double", "[base]") {
  for (int top = -50; top < 50; ++top) {
    for (int bottom = 1; bottom < 50; ++bottom)
      REQUIRE(to_double(fraction(top, bottom)) == double(top) / bottom);
  }
}

TEST_CASE("an error carries its parameter, and each front end spells it", "[base]") {
  try {
    fail("{} is too deep. Lower {}, or try {}.",
         quote("\xFE"
               "x=\xFF"),
         mention("depth"), mention("max_work", "1e12"));
  } catch (const Error& error) {
    CHECK(error.parameter() == "depth");
    CHECK(std::string(error.what()) == "'?x=?' is too deep. Lower `depth`, or try Limits::work.");
    const auto bracketed = [](const Mention& mentioned) {
      return fmt::format("[{}|{}]", mentioned.parameter, mentioned.value);
    };
    CHECK(spell(message_of(error), bracketed) ==
          "'?x=?' is too deep. Lower [depth|], or try [max_work|1e12].");
  }
}

TEST_CASE("fractions are scaled by their least common denominator", "[base]") {
  const std::vector<Rational> fractions{{1, 4}, {-5, 6}, 2, 0};
  const ScaledFractions scaled = scale_to_whole(fractions);
  CHECK(scaled.denominator == 12);
  CHECK(scaled.numerators == std::vector<Integer>{3, -10, 24, 0});
}

TEST_CASE("a file is written whole or not at all", "[base]") {
  const Scratch folder;
  const auto path = folder.file("old");
  require_error(
      [&] {
        write_whole(path, [](std::ostream& out) {
          out << "half";
          throw Error(Error::Kind::input, "interrupted");
        });
      },
      "interrupted");
  CHECK(content_of(path) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}) == 1);
  require_error([&] { write_whole(folder / "none/file", [](std::ostream&) {}); }, "cannot write",
                Error::Kind::io);
}

TEST_CASE("guarded text reads back unchanged", "[base]") {
  for (const char* text : {"=1+1", "'=1", "''@x", "-d6", "-1 0 1", "+x", "'plain", "-5", "a=b"}) {
    CHECK(unguarded(guarded(text)) == text);
    CHECK((guarded(text) == "-5" ||
           std::string_view("=+-@").find(guarded(text)[0]) == std::string_view::npos));
  }
}

TEST_CASE("tasks run once each, and errors and stops get through", "[base]") {
  std::atomic<std::uint64_t> sum = 0;
  run_tasks(1000, {.threads = 4}, [&](unsigned, std::uint64_t task) { sum += task; });
  CHECK(sum == 499'500);
  require_error(
      [] {
        run_tasks(100, {.threads = 3},
                  [](unsigned, std::uint64_t task) { parse_number(task == 50 ? "x" : "1"); });
      },
      "not a number");
  std::stop_source stop;
  require_error(
      [&] {
        run_tasks(~std::uint64_t{0} >> 1U, {.stop = stop.get_token()},
                  [&](unsigned, std::uint64_t) { stop.request_stop(); });
      },
      "stopped", Error::Kind::stopped);
}

}  // namespace kybos::test
