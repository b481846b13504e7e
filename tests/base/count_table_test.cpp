#include "base/count_table.hpp"

#include <algorithm>
#include <random>

#include "base/arithmetic.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("a count table gives what a map gives", "[base]") {
  std::mt19937_64 random(1);
  for (const std::uint64_t spacing :
       {std::uint64_t{1}, std::uint64_t{1} << 40U, highest_count / 9000}) {
    std::vector<CountTable::Entry> entries{{0, 1}, {lowest_value, 2}, {highest_value, 3}};
    while (entries.size() < 30'000)
      entries.push_back({advance(-5, random() % 9000 * spacing), 1 + random() % 9});
    std::map<Value, std::uint64_t> expected;
    for (const auto& [value, count] : entries) expected[value] += count;

    CountTable table;
    table.add(std::span(entries).first(7));
    table.add(std::span(entries).subspan(7));
    CHECK(table.size() == expected.size());
    CHECK(std::ranges::equal(table.take_sorted(), expected, [](const auto& a, const auto& b) {
      return a.value == b.first && a.count == b.second;
    }));
    CHECK(table.size() == 0);
  }
}

TEST_CASE("the numbers below one are counted", "[base]") {
  std::vector<std::uint64_t> odd;
  for (; odd.size() < 40; odd.push_back(2 * odd.size() + 1)) {
    for (std::uint64_t number = 0; number < 90; ++number)
      REQUIRE(count_below(odd, number) == std::min<std::uint64_t>(number / 2, odd.size()));
  }
}

}  // namespace kybos::test
