// Writes the vector engine's random bits without end, for a battery of statistical tests.

#include <cstdio>
#include <string_view>
#include <vector>

#include "kybos/simulate.hpp"
#include "sample/draw_kernels.hpp"

namespace {

template <typename Word>
bool write_words(const std::vector<Word>& words) {
  return std::fwrite(words.data(), sizeof(Word), words.size(), stdout) == words.size();
}

void write_streams(std::string_view order) {
  using namespace kybos::sample;
  Streams streams = streams_for(1, 0);
  std::vector<std::uint64_t> words(32 * Streams::lanes);
  for (std::uint64_t next = 0;; ++next) {
    if (order == "blocks") streams = streams_for(1, next);
    if (order == "seeds") streams = streams_for(next, 0);
    draw_kernels().words(streams, words.data(), words.size());
    if (!write_words(words)) return;
  }
}

// Thirteen d6 are a number below 6^13, and one below 3 * 2^32 has 32 even bits. They are taken from
// lanes 32 apart, which are those that share a draw or a pair of draws.
void write_dice() {
  constexpr std::size_t dice = 13;
  constexpr std::size_t apart = 32;
  const kybos::Expression die = kybos::parse("d6 - 1");
  std::vector<std::uint32_t> words;
  for (std::uint64_t seed = 0; write_words(words); ++seed) {
    const std::vector<kybos::Value> faces = roll(die, {dice * apart * 256, seed});
    words.clear();
    for (std::size_t first = 0; first < faces.size(); first += dice * apart) {
      for (std::size_t lane = first; lane < first + apart; ++lane) {
        kybos::Value number = 0;
        for (std::size_t i = 0; i < dice; ++i) number = 6 * number + faces[lane + i * apart];
        if (number < kybos::Value{3} << 32U) words.push_back(static_cast<std::uint32_t>(number));
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view order = argc == 2 ? argv[1] : "";
  if (order == "dice") {
    write_dice();
  } else if (order == "lanes" || order == "blocks" || order == "seeds") {
    write_streams(order);
  } else {
    std::fputs(
        "Usage: random_bits lanes|blocks|seeds|dice | dieharder -g 200 -a\n"
        "  lanes   one block's eight lanes, interleaved\n"
        "  blocks  the first 32 steps of block 0, 1, 2, ...\n"
        "  seeds   the first 32 steps of seed 0, 1, 2, ...\n"
        "  dice    simulated d6, turned back into bits\n",
        stderr);
    return 2;
  }
}
