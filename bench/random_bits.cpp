// Writes the vector engine's raw bits without end, for a battery of statistical tests.

#include <cstdio>
#include <string_view>
#include <vector>

#include "sample/draw_kernels.hpp"

int main(int argc, char** argv) {
  using namespace kybos::sample;
  const std::string_view order = argc == 2 ? argv[1] : "";
  if (order != "lanes" && order != "blocks" && order != "seeds") {
    std::fputs(
        "Usage: random_bits lanes|blocks|seeds | dieharder -g 200 -a\n"
        "  lanes   one block's eight lanes, interleaved\n"
        "  blocks  the first 32 steps of block 0, 1, 2, ...\n"
        "  seeds   the first 32 steps of seed 0, 1, 2, ...\n",
        stderr);
    return 2;
  }
  Streams streams = streams_for(1, 0);
  std::vector<std::uint64_t> words(32 * Streams::lanes);
  for (std::uint64_t next = 0;; ++next) {
    if (order == "blocks") streams = streams_for(1, next);
    if (order == "seeds") streams = streams_for(next, 0);
    draw_kernels().words(streams, words.data(), words.size());
    if (std::fwrite(words.data(), sizeof words[0], words.size(), stdout) != words.size()) return 0;
  }
}
