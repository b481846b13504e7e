#include "support/unbounded_program.hpp"

#include <fmt/format.h>

#include <random>

namespace kybos::test {

// The loop changes n, and perhaps k. It leaves m alone, which may be a copy of either.
UnboundedProgram unbounded_program(std::uint64_t seed, int turns) {
  std::mt19937_64 random(seed);
  const auto one_of = [&](std::initializer_list<const char*> texts) {
    return std::string(texts.begin()[random() % texts.size()]);
  };
  std::string before = "n = " + one_of({"0", "1", "d3", "d3 - 2"});
  before += "; k = " + one_of({"0", "n", "d2"});
  before += "; m = " + one_of({"n", "n", "k", "2 * n", "d2"}) + ";";
  std::string body = one_of({"n = n + 1", "n = n + d3", "n = n + d2 - 1", "n = n - d2",
                             "n = n + d{-1, 2}", "n = n + m", "n = 2 * n + 1",
                             "if d2 == 1 { n = n + 2 }", "if d4 == 1 { n = 0 } n = n + 1"});
  body += "; " + one_of({"k = k", "k = k", "k = k + 1", "k = n", "k = 1 - k", "k = max(k, d3)"});
  const std::string ends = one_of({"d3 > 1", "d4 > 1", "d4 > 1 or n == 3", "d4 > min(k, 1)"});
  const bool is_tested_first = random() % 2 == 0;
  const std::string result =
      one_of({"n", "n", "m, n", "k, n", "n + m", "n - m", "n - k", "m - n", "n / 2", "n * n",
              "min(n, 4)", "n > 3", "abs(n - 3)", "n + d2", "m * n", "n - n / 2 * 2", "m, n - k",
              "if m > 1 then n else 5", "max(m, k)"});
  const std::string leave = fmt::format("if {} {{ ended = 1; break }}", ends);
  body = is_tested_first ? leave + " " + body : body + "; " + leave;
  return {fmt::format("{} ended = 0; while 1 {{ {} }} ({})", before, body, result),
          fmt::format("{} ended = 0; for i in 1..{} {{ {} }} (ended, {})", before, turns, body,
                      result)};
}

}  // namespace kybos::test
