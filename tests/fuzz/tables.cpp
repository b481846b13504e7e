// Any bytes are read or refused cleanly by each reader.

#include "kybos/error.hpp"
#include "readers/log_plan.hpp"
#include "readers/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kybos;
  const auto attempt = [&](auto read) {
    try {
      read(table::TableReader({"file", {reinterpret_cast<const char*>(data), size}}));
    } catch (const Error&) {
      return;
    }
  };
  const auto forced = static_cast<LogLayout>(size % 5);
  attempt([](table::TableReader reader) { readers::read_rolls(std::move(reader), "die", {}, {}); });
  attempt([&](table::TableReader reader) {
    readers::read_rolls(std::move(reader), "die", {.layout = forced}, {});
  });
  attempt([](table::TableReader reader) { readers::read_set(std::move(reader), "set", {}, {}); });
  attempt([](table::TableReader reader) { readers::read_payoffs(std::move(reader), {}); });
  attempt([](table::TableReader reader) { readers::read_pairings(std::move(reader), {}); });
  return 0;
}
