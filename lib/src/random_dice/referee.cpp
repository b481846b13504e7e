#include "random_dice/referee.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <utility>

namespace kybos::drawing {
namespace {

// The first die is no duel's second, so a word needs counts for only three.
constexpr unsigned count_bits = 21;
constexpr unsigned place_of(std::size_t die) { return count_bits * (die - 1); }
constexpr Value count_in(std::uint64_t counts, std::size_t die) {
  return static_cast<Value>((counts >> place_of(die)) % (1U << count_bits));
}

// Calls visit(face, read(bucket)), which writes to a place that depends on what was read. Some
// processors let no read pass such a write, so reading eight ahead is over twice as fast.
template <typename Read, typename Visit>
void read_ahead(std::span<const std::uint16_t> buckets, Read read, Visit visit) {
  constexpr std::size_t ahead = 8;
  std::size_t face = 0;
  for (; face + ahead <= buckets.size(); face += ahead) {
    std::array<std::size_t, ahead> next;
    for (std::size_t i = 0; i < ahead; ++i) next[i] = read(buckets[face + i]);
    std::atomic_signal_fence(std::memory_order_seq_cst);  // Or the compiler would undo it
    for (std::size_t i = 0; i < ahead; ++i) visit(face + i, next[i]);
  }
  for (; face < buckets.size(); ++face) visit(face, read(buckets[face]));
}

}  // namespace

Referee::Referee(std::size_t faces, std::size_t buckets)
    : faces_at_once_(((1U << count_bits) - 1) / faces),
      below_(buckets + 1),
      last_in_(buckets),
      previous_(faces),
      sharing_(faces) {}

Code Referee::judge(std::span<const DrawnDie> dice) {
  count_below(dice);
  std::array<Bounds, most_dice> wins;
  const Value pairs = std::ssize(dice[0].buckets) * std::ssize(dice[0].buckets);
  Code code = 0;
  for (std::size_t second = 1; second < dice.size(); ++second) {
    wins[second - 1] = bound_wins(dice[second - 1]);
    for (std::size_t first = 0; first < second; ++first) {
      const Value fewest = wins[first].fewest[second];
      const Value most = wins[first].most[second];
      Value margin = fewest - (pairs - most);
      if (!dice[0].reals.empty() && std::abs(margin) <= most - fewest)
        margin += margin_within_buckets(dice, first, second);
      code = with_lead(code, lead_of(margin));
    }
  }
  return code;
}

void Referee::count_below(std::span<const DrawnDie> dice) {
  std::ranges::fill(below_, 0);
  for (std::size_t die = 1; die < dice.size(); ++die) {
    read_ahead(dice[die].buckets, std::identity(),
               [counts = &below_[1], one = std::uint64_t{1} << place_of(die)](
                   std::size_t /*face*/, std::size_t bucket) { counts[bucket] += one; });
  }
  std::uint64_t running = 0;
#pragma GCC unroll 8
  for (std::uint64_t& counts : below_) counts = running += counts;
}

Referee::Bounds Referee::bound_wins(const DrawnDie& die) const {
  const std::size_t faces = die.buckets.size();
  Bounds wins{};
  for (std::size_t start = 0; start < faces; start += faces_at_once_) {
    std::uint64_t fewest = 0;
    std::uint64_t most = 0;
#pragma GCC unroll 4
    for (const std::size_t bucket :
         std::span(die.buckets).subspan(start, std::min(faces_at_once_, faces - start))) {
      fewest += below_[bucket];
      most += below_[bucket + 1];
    }
    for (std::size_t rival = 1; rival < most_dice; ++rival) {
      wins.fewest[rival] += count_in(fewest, rival);
      wins.most[rival] += count_in(most, rival);
    }
  }
  return wins;
}

Value Referee::margin_within_buckets(std::span<const DrawnDie> dice, std::size_t first,
                                     std::size_t second) {
  const auto rivals_in = [&](std::size_t bucket) {
    return to_size(count_in(below_[bucket + 1] - below_[bucket], second));
  };
  read_ahead(dice[second].buckets, std::identity(), [&](std::size_t face, std::size_t bucket) {
    previous_[face] = std::exchange(last_in_[bucket], static_cast<std::uint16_t>(face));
  });
  std::size_t shared = 0;
  read_ahead(dice[first].buckets, rivals_in, [&](std::size_t face, std::size_t rivals) {
    sharing_[shared] = static_cast<std::uint16_t>(face);
    shared += rivals > 0 ? 1 : 0;
  });
  Value margin = 0;
  for (const std::size_t face : std::span(sharing_).first(shared)) {
    const Value real = dice[first].reals[face];
    const std::size_t bucket = dice[first].buckets[face];
    // A chain's end leads into an earlier duel's, so its length is counted.
    for (std::size_t rival = last_in_[bucket], left = rivals_in(bucket); left > 0;
         --left, rival = previous_[rival])
      margin += int{real > dice[second].reals[rival]} - int{real < dice[second].reals[rival]};
  }
  return margin;
}

}  // namespace kybos::drawing
