// Any bytes are read or refused cleanly by each reader.

#include "kybos/error.hpp"
#include "readers/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace kybos;
  const InputFile file("file", {reinterpret_cast<const char*>(data), size});
  const auto attempt = [](auto read) {
    try {
      read();
    } catch (const Error&) {
      return;
    }
  };
  const auto forced = static_cast<LogLayout>(size % 7);
  attempt([&] { readers::read_rolls(file, {}, {}); });
  attempt([&] { readers::read_rolls(file, {.layout = forced}, {}); });
  attempt([&] {
    readers::read_rolls(file,
                        {.columns = {size % 2 == 0 ? "2" : "2..3"},
                         .groups = {"1"},
                         .range = {{1, 6}},
                         .explain = true},
                        {});
  });
  attempt([&] { readers::read_rolls(file, {.where = {"1=1"}}, {}); });
  attempt([&] { readers::read_set(file, {}, {}); });
  attempt([&] { readers::read_set(file, {.layout = static_cast<SetLayout>(size % 3)}, {}); });
  attempt([&] { readers::read_set(file, {.columns = {"2"}, .explain = true}, {}); });
  attempt([&] { readers::read_payoffs(file, {}); });
  attempt([&] { readers::read_payoffs(file, {}, {static_cast<FirstLine>(size % 3)}); });
  attempt([&] { readers::read_pairings(file, {}); });
  return 0;
}
