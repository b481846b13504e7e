// Each quick way of rolling or counting gives just what a plain one does.

#include <algorithm>
#include <numeric>
#include <random>

#include "sample/column.hpp"
#include "sample/draw_kernels.hpp"
#include "sample/keep_kernels.hpp"
#include "sample/kept_dice.hpp"
#include "sample/tallier.hpp"
#include "support/support.hpp"
#include "support/targets.hpp"

namespace kybos::test {
namespace {

using syntax::Range;

Value random_in(Range range, std::mt19937_64& random) {
  return advance(range.low, random() % (gap(range.low, range.high) + 1));
}

template <typename T>
void check_tallier(Range promised, Range drawn, std::size_t batches) {
  INFO(drawn.low << " to " << drawn.high);
  std::mt19937_64 random(1);
  const Control control;
  sample::Tallier tallier(promised, batches * sample::batch_lanes, control, 1);
  sample::ColumnStore<T> store(control);
  const auto column = store.borrow();
  std::map<Value, std::uint64_t> expected;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    const std::span<T> values(column.get(), batch == 1 ? 777 : sample::batch_lanes);
    for (T& value : values) {
      value = static_cast<T>(random() % 2 == 0 ? drawn.high : random_in(drawn, random));
      ++expected[value];
    }
    tallier.add(values.data(), values.size());
  }
  Budget budget(control);
  CHECK(tallier.take(budget) == Tally(expected));
}

template <typename T>
void check_keeping(std::size_t size, sample::Band<T> values, std::size_t step = 1) {
  constexpr std::size_t lanes = sample::lane_multiple;
  std::mt19937_64 random(size);
  const Control control;
  sample::ColumnStore<T> store(control);
  std::vector<typename sample::ColumnStore<T>::Column> columns;
  std::vector<const T*> dice;
  std::vector<std::vector<Value>> hands(lanes);
  while (dice.size() < size) {
    T* const die = columns.emplace_back(store.borrow()).get();
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      die[lane] = static_cast<T>(random_in({values.low, values.high}, random));
      hands[lane].push_back(die[lane]);
    }
    dice.push_back(die);
  }
  const auto highest = store.borrow();
  const auto lowest = store.borrow();
  for (std::size_t kept = 1; kept <= size; kept += step) {
    sample::keep_kernels<T>().sum_of_best(highest.get(), dice, {kept, true}, values, lanes);
    sample::keep_kernels<T>().sum_of_best(lowest.get(), dice, {kept, false}, values, lanes);
    bool all_agree = true;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::vector<Value> sorted = hands[lane];
      std::ranges::sort(sorted);
      const auto sum_of = [](std::span<const Value> some) {
        return std::accumulate(some.begin(), some.end(), Wide{0});
      };
      // Sums wrap in lanes.
      const auto wrapped = [](const Wide& sum) {
        return static_cast<T>(low_word(UnsignedWide(sum + (Wide{1} << 80U))));
      };
      const Wide top = sum_of(std::span(sorted).last(kept));
      all_agree = all_agree && highest.get()[lane] == wrapped(top) &&
                  lowest.get()[lane] == wrapped(sum_of(std::span(sorted).first(kept))) &&
                  sample::sum_of_highest<Value>(hands[lane], static_cast<Value>(kept)) == top;
    }
    INFO(kept << " of " << size << " dice up to " << values.high);
    REQUIRE(all_agree);
  }
}

template <typename T>
void check_reading(std::size_t entries) {
  constexpr std::size_t lanes = 3 * sample::lane_multiple;
  constexpr T first = -5;
  std::mt19937_64 random(entries);
  const Control control;
  sample::ColumnStore<T> store(control);
  const auto keys = store.borrow();
  const auto found = store.borrow();
  std::vector<T> table(entries);
  for (T& entry : table) entry = static_cast<T>(random());
  std::vector<T> expected;
  std::vector<std::uint16_t> low_lanes;
  for (std::uint16_t lane = 0; lane < lanes; ++lane) {
    const std::size_t place = to_size(random() % entries);
    keys.get()[lane] = static_cast<T>(first + static_cast<Value>(place));
    expected.push_back(table[place]);
    if (place < 4) low_lanes.push_back(lane);
  }
  sample::lane_kernels<T>().look_up(found.get(), keys.get(), first, table, lanes);
  CHECK(std::vector(found.get(), found.get() + lanes) == expected);
  std::vector<std::uint16_t> listed(lanes + 8);
  listed.resize(
      sample::lane_kernels<T>().find(keys.get(), {first, first + 3}, listed.data(), lanes));
  CHECK(listed == low_lanes);
}

}  // namespace

TEST_CASE("tables are read, and lanes are found, as they are one by one", "[sample]") {
  on_every_target([] {
    for (const std::size_t entries : {1, 7, 8, 9, 20, 48, 49, 500}) {
      check_reading<std::int16_t>(entries);
      check_reading<std::int32_t>(entries);
      check_reading<std::int64_t>(entries);
    }
  });
}

TEST_CASE("faces are drawn from words in vectors as they are one by one", "[sample]") {
  on_every_target([] {
    std::mt19937_64 random(1);
    for (const std::uint32_t sides : {2U, 6U, 1'000'000U, 4'294'967'295U}) {
      std::vector<std::uint64_t> words(64);
      std::ranges::generate(words, std::ref(random));
      std::vector<std::uint32_t> faces(words.size());
      REQUIRE(sample::draw_kernels().faces(words.data(), sides, faces.data(), words.size()));
      CHECK(std::ranges::equal(faces, words, {}, {}, [&](std::uint64_t word) {
        return high_word(UnsignedWide{word} * sides);
      }));
      // The first word of the second face has a remainder below the sides.
      for (std::uint64_t& word : words) {
        const std::uint64_t before = std::exchange(word, highest_count / sides + 1);
        REQUIRE_FALSE(
            sample::draw_kernels().faces(words.data(), sides, faces.data(), words.size()));
        word = before;
      }
    }
  });
}

TEST_CASE("a tallier gives what a map gives", "[sample]") {
  on_every_target([] {
    for (const Range range : {Range{4, 4},
                              {-3, 12},
                              {-3, 13},
                              {-60, -9},
                              {-32767, -32700},
                              {32600, 32767},
                              {0, 223},
                              {-7, 217},
                              {-9000, 9000}}) {
      check_tallier<std::int16_t>(range, range, 4);
      check_tallier<std::int16_t>({}, range, 4);
    }
    check_tallier<std::int16_t>({0, 1}, {0, 1}, 300);
  });
  check_tallier<std::int32_t>({1, 90'000}, {1, 90'000}, 5);
  check_tallier<std::int64_t>({}, {highest_value - 50, highest_value}, 3);
  check_tallier<std::int64_t>({lowest_value, lowest_value + 9}, {lowest_value, lowest_value + 9},
                              3);
}

TEST_CASE("a tallier counts values that lie far apart, and those that then fall between",
          "[sample]") {
  const Value step = GENERATE(1000, 1 << 20, 999'983, Value{3} << 50U);
  const Control control;
  sample::Tallier tallier({-2000 * step, 2000 * step + 9}, 10'000, control, 1);
  std::map<Value, std::uint64_t> expected;
  std::mt19937_64 random(1);
  for (const Value most_off : {0, 0, 2}) {
    std::vector<Value> values(3000);
    for (Value& value : values)
      ++expected[value = random_in({-2000, 2000}, random) * step + 7 +
                         random_in({0, most_off}, random)];
    tallier.add(values.data(), values.size());
  }
  Budget budget(control);
  CHECK(tallier.take(budget) == Tally(expected));
}

TEST_CASE("the best dice are those that sorting gives", "[sample]") {
  on_every_target([] {
    for (const std::size_t size : {1, 2, 5, 12}) {
      check_keeping<std::int16_t>(size, {3, 3});
      check_keeping<std::int16_t>(size, {-1, 3});
      check_keeping(size, sample::any_die<std::int16_t>);
      check_keeping(size, sample::any_die<std::int32_t>);
      check_keeping(size, sample::any_die<std::int64_t>);
    }
    // At the edges of what bytes can hold and count.
    for (const std::size_t size : {32, 33}) {
      check_keeping<std::int16_t>(size, {0, 127});
      check_keeping<std::int16_t>(size, {0, 128});
    }
    for (const std::size_t size : {510, 512}) check_keeping<std::int16_t>(size, {1, 120}, 4);
  });
}

}  // namespace kybos::test
