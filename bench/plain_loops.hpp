// The loops that a programmer would write for one roll, on three generators. The sides are
// constants and the whole trial is inlined, so the compiler can do its best.

#pragma once

#include <array>
#include <bit>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "base/arithmetic.hpp"
#include "bench.hpp"

// Blackman and Vigna's xoshiro256++, and one multiplication a die. It rejects no draw, which saves
// a branch and favours some faces by less than sides / 2^64.
class XoshiroDice {
 public:
  int d(int sides) {
    const auto product = kybos::UnsignedWide{next()} * static_cast<unsigned>(sides);
    return 1 + static_cast<int>(kybos::high_word(product));
  }

 private:
  std::uint64_t next() {
    const std::uint64_t result = std::rotl(a_ + d_, 23) + a_;
    const std::uint64_t shifted = b_ << 17U;
    c_ ^= a_;
    d_ ^= b_;
    b_ ^= c_;
    a_ ^= d_;
    c_ ^= shifted;
    d_ = std::rotl(d_, 45);
    return result;
  }

  std::uint64_t a_ = 0x243f6a8885a308d3;  // Digits of pi
  std::uint64_t b_ = 0x13198a2e03707344;
  std::uint64_t c_ = 0xa4093822299f31d0;
  std::uint64_t d_ = 0x082efa98ec4e6c89;
};

template <typename Generator, template <typename> typename Uniform>
class LibraryDice {
 public:
  int d(int sides) { return Uniform<int>(1, sides)(generator_); }

 private:
  Generator generator_;
};
using BoostDice = LibraryDice<boost::random::mt19937, boost::random::uniform_int_distribution>;
using StandardDice = LibraryDice<std::mt19937, std::uniform_int_distribution>;

int sum_of(auto& dice, int count, int sides) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum += dice.d(sides);
  return sum;
}

// It works on a copy of the generator, which can stay in registers.
template <typename Dice, typename Trial>
[[gnu::flatten]] void count_trials(Dice& shared, Trial trial, int trials,
                                   std::vector<std::uint64_t>& counts) {
  Dice dice = shared;
  std::uint64_t* const count_of = counts.data() + 1;
  for (int i = 0; i < trials; ++i) ++count_of[trial(dice)];
  shared = dice;
}

// count(trials, counts) adds results from -1 to `highest` to the counts. The answer is their mean,
// and an item is a trial.
template <typename Count>
void measure_counting(const std::string& work, const std::string& tool, int highest, Count count) {
  measure_often("simulate " + work, tool, [=](benchmark::State& state) {
    constexpr int trials = 20'000;
    Count fresh = count;
    std::vector<std::uint64_t> counts(highest + 2);
    for ([[maybe_unused]] auto pass : state) fresh(trials, counts);
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i)
      sum += (kybos::as_double(i) - 1) * kybos::as_double(counts[i]);
    state.SetItemsProcessed(state.iterations() * trials);
    state.counters["trials"] = kybos::as_double(state.items_processed());
    state.counters["answer"] = sum / kybos::as_double(state.items_processed());
  });
}

template <typename Dice, typename Trial>
void measure_loop(const std::string& work, const std::string& tool, Trial trial, int highest) {
  measure_counting(work, tool, highest, [trial, dice = Dice()](int trials, auto& counts) mutable {
    count_trials(dice, trial, trials, counts);
  });
}

template <typename Trial>
void measure_loops(const std::string& work, Trial trial, int highest = 2000) {
  measure_loop<XoshiroDice>(work, "xoshiro256++ loop", trial, highest);
  measure_loop<BoostDice>(work, "Boost.Random loop", trial, highest);
  measure_loop<StandardDice>(work, "std::mt19937 loop", trial, highest);
}
