// Each quick way of rolling or counting gives just what a plain one does.

#include <algorithm>
#include <numeric>
#include <random>

#include "sample/column.hpp"
#include "sample/keep_kernels.hpp"
#include "sample/kept_dice.hpp"
#include "sample/sampler.hpp"
#include "support/random_roll.hpp"
#include "support/targets.hpp"

namespace kybos::test {
namespace {

using syntax::Range;

Value random_in(Range range, std::mt19937_64& random) {
  return advance(range.low, random() % (gap(range.low, range.high) + 1));
}

// The results of two blocks, and the error that ends them if there is one.
std::pair<std::vector<Value>, std::string> rolled_by(sample::Sampler& sampler) {
  std::vector<Value> results(3000);
  try {
    for (std::size_t block = 0; block < 2; ++block) {
      sampler.start(5, block);
      sampler.roll(std::span(results).subspan(1500 * block, 1500));
    }
  } catch (const Error& error) {
    return {results, error.what()};
  }
  return {results, ""};
}

void check_compiled(const std::string& text) {
  INFO(text);
  const Control control;
  std::atomic<std::uint64_t> dice = 0;
  const Expression roll = parse(text, {random_roll_depth});
  const auto plain =
      scalar_sampler(tree(roll), std::make_unique<sample::StreamSource>(), {control, dice});
  const bool is_same =
      rolled_by(*sample::compiled_sampler(tree(roll), {control, dice})) == rolled_by(*plain);
  CHECK(is_same);
}

template <typename T>
void check_counter(Range promised, Range drawn, std::size_t batches) {
  INFO(drawn.low << " to " << drawn.high);
  std::mt19937_64 random(1);
  const Control control;
  sample::Counter counter(promised, batches * sample::batch_lanes, control, 1);
  sample::ColumnStore<T> store;
  const auto column = store.borrow();
  std::map<Value, std::uint64_t> expected;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    const std::span<T> values(column.get(), batch == 1 ? 777 : sample::batch_lanes);
    for (T& value : values) {
      value = static_cast<T>(random() % 2 == 0 ? drawn.high : random_in(drawn, random));
      ++expected[value];
    }
    counter.add(values.data(), values.size());
  }
  Budget budget(control);
  HeldMemory held(budget);
  std::map<Value, std::uint64_t> counts;
  counter.move_to(counts, held);
  CHECK(Tally(counts) == Tally(expected));
}

template <typename T>
void check_keeping(std::size_t size, sample::Band<T> values) {
  constexpr std::size_t lanes = sample::lane_multiple;
  std::mt19937_64 random(size);
  sample::ColumnStore<T> store;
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
  for (std::size_t kept = 1; kept <= size; ++kept) {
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

}  // namespace

TEST_CASE("the compiled sampler rolls what the Roller does", "[sample]") {
  // The wide die leaves no room for shortcuts, so the compiled steps roll every trial.
  const auto check_both_ways = [](const std::string& text) {
    check_compiled(text);
    check_compiled("d40000 + (" + text + ")");
  };
  for (std::uint64_t seed = 0; seed < 150; ++seed) check_both_ways(random_roll(seed).text);
  for (const char* text :
       {"7", "3d1", "5d(d20)", "3d(d6)!", "(d30 - 1)d(d9)kl12min2", "90d6dh20dl31cs=3",
        "30d{1,5:3,-9}kh14", "20d{-32768..32767}kh9", "20d3000000000kl9", "20d6min40000kh9",
        "40d6917529027641081856kh1", "20d{1:4e17,2:1,3:3e17}",
        "d{-9223372036854775808..9223372036854775807}/2", "x = d3 - 1; x and 6 / x > 3",
        "6 / (d900 - 1)", "d(d900 - 1)", "(d900 - 2)d6", "(d900)d6dl1"})
    check_both_ways(text);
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

TEST_CASE("a counter gives what a map gives", "[sample]") {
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
      check_counter<std::int16_t>(range, range, 4);
      check_counter<std::int16_t>({}, range, 4);
    }
    check_counter<std::int16_t>({0, 1}, {0, 1}, 300);
  });
  check_counter<std::int32_t>({1, 90'000}, {1, 90'000}, 5);
  check_counter<std::int64_t>({}, {highest_value - 50, highest_value}, 3);
  check_counter<std::int64_t>({lowest_value, lowest_value + 9}, {lowest_value, lowest_value + 9},
                              3);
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
  });
}

}  // namespace kybos::test
