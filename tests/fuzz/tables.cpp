// Any bytes are read or refused cleanly by each reader.

#include "input/log_plan.hpp"
#include "input/readers.hpp"
#include "kybos/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kybos;
  const auto attempt = [&](auto read) {
    try {
      read(input::TableReader({"file", {reinterpret_cast<const char*>(data), size}}));
    } catch (const Error&) {
      return;
    }
  };
  const auto forced = static_cast<LogLayout>(size % 5);
  attempt([](input::TableReader reader) { input::read_rolls(std::move(reader), "die", {}, {}); });
  attempt([&](input::TableReader reader) {
    input::read_rolls(std::move(reader), "die", {.layout = forced}, {});
  });
  attempt([](input::TableReader reader) { input::read_set(std::move(reader), "set", {}, {}); });
  attempt([](input::TableReader reader) { input::read_payoffs(std::move(reader), {}); });
  attempt([](input::TableReader reader) { input::read_pairings(std::move(reader), {}); });
  return 0;
}
