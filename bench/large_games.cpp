// Games of real size, on one thread and with default options. A time runs from the text to the
// answer.

#include <optional>
#include <string>

#include "bench.hpp"
#include "kybos/exact.hpp"
#include "reference.hpp"

namespace {

void measure_large(const std::string& work, const std::string& text) {
  measure("large " + work, "kybos", [=](benchmark::State& state) {
    std::optional<kybos::Distribution> found;
    for ([[maybe_unused]] auto pass : state)
      found = distribution(kybos::parse(text), {.threads = 1});
    state.counters["answer"] = kybos::to_double(found->bounded_mean()->value);
  });
}

const bool large_games_registered = [] {
  measure_large("fight with a million states",
                "a = 1000; b = 1050; while a > 0 and b > 0 "
                "{ if d2 == 1 { a = a - d3 } else { b = b - d3 } } b <= 0");
  measure_large("walk on 199 by 199 squares",
                "x = 100; y = 100; while x > 0 and x < 200 and y > 0 and y < 200 "
                "{ s = d4; x = x + (s == 1) - (s == 2); y = y + (s == 3) - (s == 4) } x == 200");
  for (const auto& [id, text] : reference_games("games.csv")) measure_large(id, text);
  measure_large("stat-blocks", reference_game("language.csv", "stat-blocks"));
  return true;
}();

}  // namespace
