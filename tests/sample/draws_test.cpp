// Each kernel that rolls dice gives just what plain arithmetic on the same words does.

#include <random>

#include "notation/build.hpp"
#include "sample/column.hpp"
#include "sample/draw_kernels.hpp"
#include "sample/face_table.hpp"
#include "sample/plane_kernel.hpp"
#include "sample/throws.hpp"
#include "support/support.hpp"
#include "support/targets.hpp"

namespace kybos::test {
namespace {

constexpr std::size_t step_lanes = 32;
constexpr std::size_t row_lanes = 64;

// The streams as draws of 16 bits.
class PlainDraws {
 public:
  std::vector<std::uint64_t> next(std::size_t count) {
    std::vector<std::uint64_t> words(count / 4);
    sample::draw_kernels().words(streams_, words.data(), words.size());
    std::vector<std::uint64_t> draws;
    for (std::size_t i = 0; i < count; ++i)
      draws.push_back(words[i / 4] >> (16 * (i % 4)) & 0xffffU);
    return draws;
  }

  // For each lane of a row, a number below the ways, by Lemire's method on 16 or 32 bits.
  std::vector<std::uint64_t> fair_row(sample::Digits digits) {
    const std::uint64_t ways = digits.ways();
    const std::size_t lanes = digits.is_paired ? step_lanes : row_lanes;
    const std::uint64_t all_ways = digits.is_paired ? ways * ways : ways;
    const std::uint64_t unit = std::uint64_t{1} << (digits.is_paired ? 32U : 16U);
    std::map<std::size_t, std::uint64_t> accepted;
    while (accepted.size() < lanes) {
      const std::vector<std::uint64_t> raw = next(row_lanes);
      for (std::size_t i = 0; i < lanes; ++i) {
        const std::uint64_t x = digits.is_paired ? raw[i] << 16U | raw[lanes + i] : raw[i];
        if (x * all_ways % unit >= unit % all_ways) accepted.try_emplace(i, x * all_ways / unit);
      }
    }
    std::vector<std::uint64_t> row(row_lanes);
    for (const auto& [lane, number] : accepted) {
      row[lane] = digits.is_paired ? number / ways : number;
      if (digits.is_paired) row[lanes + lane] = number % ways;
    }
    return row;
  }

  [[nodiscard]] std::uint64_t steps() const { return streams_.counter; }

 private:
  sample::Streams streams_ = sample::streams_for(1, 0);
};

std::vector<std::int16_t> plain_throw(PlainDraws& draws, const sample::Throw& dice, std::size_t n) {
  const std::size_t shares = dice.digits.count / dice.from_each_draw;
  std::vector<std::int16_t> scores(n + shares * row_lanes, dice.first);
  for (std::size_t first = 0; first < n; first += shares * row_lanes) {
    for (unsigned draw = 0; draw < dice.draws; ++draw) {
      for (std::size_t lane = first; std::uint64_t number : draws.fair_row(dice.digits)) {
        for (std::size_t digit = dice.digits.count; digit-- > 0; number /= dice.digits.sides) {
          const auto face = static_cast<int>(number % dice.digits.sides);
          const std::size_t share = digit / dice.from_each_draw;
          if (share == shares) continue;
          std::int16_t& score = scores[lane + share * row_lanes];
          score =
              static_cast<std::int16_t>(score + (dice.hits == 0 ? face : int{face < dice.hits}));
        }
        ++lane;
      }
    }
  }
  scores.resize(n);
  return scores;
}

struct alignas(64) Shorts {
  std::array<std::int16_t, sample::batch_lanes> lanes{};

  [[nodiscard]] std::vector<std::int16_t> first(std::size_t n) const {
    return {lanes.data(), lanes.data() + n};
  }
};

void check_throw(const sample::Throw& dice, std::size_t n) {
  CAPTURE(dice.digits.sides, dice.digits.count, dice.digits.is_paired, dice.from_each_draw,
          dice.draws, dice.hits);
  PlainDraws plain;
  sample::Streams streams = sample::streams_for(1, 0);
  Shorts scores;
  sample::draw_kernels().roll(streams, dice, false, scores.lanes.data(), n);
  REQUIRE(scores.first(n) == plain_throw(plain, dice, n));
  REQUIRE(streams.counter == plain.steps());
}

void check_planes(sample::Planes planes, std::int16_t fewest, int spread) {
  CAPTURE(planes.digits, planes.count, planes.are_last, fewest, spread);
  std::mt19937_64 random(1);
  Shorts in_doubt;
  for (std::int16_t& dice : in_doubt.lanes)
    dice = static_cast<std::int16_t>(fewest + random() % static_cast<unsigned>(spread));
  PlainDraws plain;
  std::vector<std::int16_t> hits(row_lanes);
  std::vector<std::int16_t> ties(row_lanes);
  for (std::size_t first = 0; first < row_lanes; first += step_lanes) {
    const std::span dice = std::span(in_doubt.lanes).subspan(first, step_lanes);
    for (int done = 0; done < std::ranges::max(dice); done += 16) {
      const std::vector<std::uint64_t> zeros = plain.next(planes.count * step_lanes);
      for (std::size_t lane = 0; lane < step_lanes; ++lane) {
        for (int die = 0; die < std::min(16, dice[lane] - done); ++die) {
          std::uint64_t point = 0;
          for (std::size_t plane = 0; plane < planes.count; ++plane)
            point |= (~zeros[plane * step_lanes + lane] >> die & 1U) << plane;
          if (point < planes.digits) ++hits[first + lane];
          if (point == planes.digits && !planes.are_last) ++ties[first + lane];
        }
      }
    }
  }
  sample::Streams streams = sample::streams_for(1, 0);
  Shorts found;
  const bool goes_on = sample::roll_planes(streams, planes, fewest, in_doubt.lanes.data(),
                                           found.lanes.data(), row_lanes);
  REQUIRE(found.first(row_lanes) == hits);
  REQUIRE(in_doubt.first(row_lanes) == ties);
  REQUIRE(goes_on == (std::ranges::max(ties) > 0));
}

}  // namespace

TEST_CASE("a throw gives the digits of draws that Lemire's method accepts", "[sample]") {
  on_every_target([] {
    for (const std::uint16_t sides : {2, 3, 6, 7, 20, 40, 255, 12'288, 21'846, 32'767}) {
      for (sample::Digits digits{sides};
           digits.ways() < 65536 && digits.count <= sample::most_digits; ++digits.count) {
        for (const bool is_paired : {false, true}) {
          digits.is_paired = is_paired;
          check_throw({digits, digits.count, 3, 0, -7}, 704);
          check_throw({digits, digits.count, 2, static_cast<std::uint16_t>(sides - 1)}, 128);
          for (unsigned share = 1; share <= digits.count; ++share) {
            check_throw({digits, share, 1, 0, 1}, 448);
            check_throw({digits, share, 1, 1}, 192);
          }
        }
      }
    }
    // With so many pairs, some have a remainder whose lower half decides.
    check_throw({{6, 5, true}, 5, 200}, sample::batch_lanes);
  });
}

TEST_CASE("the throws of a pool have all its dice, and fit their lanes", "[sample]") {
  for (const std::uint16_t sides : {2, 3, 6, 10, 20, 100, 255, 256, 5000, 16'384, 32'767}) {
    for (const std::uint64_t dice :
         {1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 17, 100, 6553, 6554, 1'000'003}) {
      CAPTURE(sides, dice);
      std::uint64_t rolled = 0;
      for (const auto& [each, times] : sample::throws_for(sides, dice)) {
        const std::uint64_t own = std::uint64_t{each.draws} * each.from_each_draw;
        CHECK(own * (sides - 1) <= sample::most_short);
        CHECK(each.from_each_draw <= std::min(each.digits.count, sample::most_digits));
        if (each.digits.count >= 2 * each.from_each_draw)
          CHECK((rolled == 0 && each.draws * times == 1));
        rolled += own * times;
      }
      CHECK(rolled == dice);
    }
  }
}

TEST_CASE("planes count the dice that comparing them one by one does", "[sample]") {
  on_every_target([] {
    for (unsigned count = 1; count <= sample::Planes::most; ++count) {
      for (unsigned digits = 0; digits < 1U << count; ++digits) {
        check_planes({digits, count, false}, 0, 3);
        check_planes({digits, count, true}, 17, 40);
      }
    }
    check_planes({15, 4, false}, 1000, 1);
    check_planes({1, 1, false}, 0, 2000);
  });
}

TEST_CASE("a die with sides of its own takes a draw that Lemire's method accepts", "[sample]") {
  on_every_target([] {
    constexpr std::size_t n = sample::batch_lanes;
    Shorts dice;
    PlainDraws plain;
    std::vector<std::int16_t> expected;
    for (std::uint64_t sides = 1; std::uint64_t draw : plain.next(n)) {
      dice.lanes[expected.size()] = static_cast<std::int16_t>(sides);
      while (draw * sides % 65536 < 65536 % sides) draw = plain.next(step_lanes)[0];
      expected.push_back(static_cast<std::int16_t>(1 + draw * sides++ / 65536));
    }
    sample::Streams streams = sample::streams_for(1, 0);
    sample::draw_kernels().roll_with_sides(streams, dice.lanes.data(), dice.lanes.data(), n);
    CHECK(dice.first(n) == expected);
  });
}

TEST_CASE("a slice shows a face only if it lies within that face's weight", "[sample]") {
  for (const Integer& unit :
       {Integer(1), Integer(5003), Integer(Integer(1) << 61U), Integer(Integer(7) << 90U)}) {
    const syntax::Die die = syntax::make_die({{.values = {-3, -3}, .weight = unit},
                                              {.values = {5, 7}, .weight = 2 * unit},
                                              {.values = {9, 9}, .weight = 1}});
    const std::map<Value, std::pair<Integer, Integer>> stretches{{-3, {0, unit}},
                                                                 {5, {unit, 3 * unit}},
                                                                 {6, {3 * unit, 5 * unit}},
                                                                 {7, {5 * unit, 7 * unit}},
                                                                 {9, {7 * unit, 7 * unit + 1}}};
    const sample::FaceTable table(die);
    const Integer slices = to_integer(std::uint64_t{table.slices().size()});
    bool all_lie_within = true;
    for (Integer slice = -1; const Value shown : table.slices()) {
      ++slice;
      if (shown == sample::FaceTable::undecided) continue;
      const auto& [start, end] = stretches.at(shown);
      all_lie_within = all_lie_within && slice * die.total() >= start * slices &&
                       (slice + 1) * die.total() <= end * slices;
    }
    CHECK(all_lie_within);
    CHECK(std::ranges::count(table.slices(), sample::FaceTable::undecided) <= 8);
  }
}

}  // namespace kybos::test
