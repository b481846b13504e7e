// Streaming a log of 10^8 rolls from a file.

#include <filesystem>
#include <fstream>
#include <random>

#include "bench.hpp"
#include "kybos/roll_log.hpp"

namespace {

void measure_log(const std::string& work, const std::string& header, const std::string& before,
                 const std::string& after) {
  measure("read 1e8 rolls, " + work, "kybos", [=](benchmark::State& state) {
    const auto path = std::filesystem::temp_directory_path() /
                      ("kybos-bench-" + std::to_string(std::random_device()()));
    std::mt19937 random(1);
    std::string million;
    for (int i = 0; i < 1'000'000; ++i)
      million.append(before).append(std::to_string(1 + random() % 6)).append(after);
    {
      std::ofstream file(path, std::ios::binary);
      file << header;
      for (int i = 0; i < 100; ++i) file << million;
    }
    for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(kybos::read_rolls(path));
    state.SetBytesProcessed(state.iterations() * 100 * std::ssize(million));
    std::filesystem::remove(path);
  });
}

const bool logs_registered = [] {
  measure_log("one on each line", "", "", "\n");
  measure_log("grouped by die", "die,result\n", "red,", "\n");
  return true;
}();

}  // namespace
