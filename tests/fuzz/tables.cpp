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
  // The length picks the options, and whether there are any.
  const std::size_t choice = size / 2;
  LogOptions log{.explain = true};
  SetOptions set{.explain = true};
  PayoffOptions payoffs{.explain = true};
  if (size % 2 == 1 && choice % 2 == 0) {
    log.layout = static_cast<LogLayout>(choice % 7);
    set.layout = static_cast<SetLayout>(choice / 2 % 4);
    payoffs.first_line = static_cast<FirstLine>(choice % 3);
  } else if (size % 2 == 1) {
    set.columns = {choice % 3 == 0 ? "2" : "2..3"};
    if (choice % 5 < 2) log.columns = set.columns;
    if (choice % 3 == 1) log.groups = {"1"};
    if (choice % 7 < 2) log.where = {"1=1"};
    log.range = {1, 6};
    if (choice % 11 < 2) log.file.lines = "2..4,6..";
    if (choice % 13 < 2) log.file.encoding = choice % 13 == 0 ? "windows-1252" : "utf-16le";
    if (choice % 17 < 4) log.file.comments = log.file.totals = DoubtfulLines(choice % 17 % 2);
    set.file = payoffs.file = log.file;
  }
  attempt([&] { readers::read_rolls(file, log, {}); });
  attempt([&] { readers::read_set(file, set, {}); });
  attempt([&] { readers::read_payoffs(file, {}, payoffs); });
  attempt([&] { readers::read_pairings(file, {}, log.file); });
  return 0;
}
