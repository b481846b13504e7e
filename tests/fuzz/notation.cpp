// Any text is refused cleanly, or else prints back to itself and rolls only what the exact engine
// allows.

#include <cstdlib>
#include <iostream>

#include "kybos/error.hpp"
#include "kybos/exact.hpp"
#include "kybos/simulate.hpp"

namespace {

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "Broken: " << what << '\n';
  std::abort();
}

void evaluate(const kybos::Expression& roll, const kybos::Control& control) {
  std::optional<kybos::Distribution> exact;
  try {
    exact = kybos::distribution(roll, control);
  } catch (const kybos::Error& error) {
    if (error.kind() == kybos::Error::Kind::input &&
        std::string_view(error.what()).starts_with("this reroll"))
      return;
  }
  for (const kybos::Engine engine : {kybos::Engine::vector, kybos::Engine::boost}) {
    try {
      const kybos::Tally tally = kybos::simulate(roll, {70, 1, engine}, control);
      expect(tally.trials() == 70, "every trial is counted");
      for (const auto& entry : tally.counts())
        expect(!exact || exact->weight(entry.first) > 0, "only possible outcomes are rolled");
    } catch (const kybos::Error& error) {
      expect(!exact || error.kind() == kybos::Error::Kind::limit,
             "what has a distribution can be rolled");
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const kybos::Control control{.limits = {.memory = 2e6, .work = 3e6, .rolls = 2e4, .nesting = 40},
                               .threads = 1};
  const kybos::ParseOptions options{.depth = 3};
  std::optional<kybos::Expression> roll;
  try {
    roll = kybos::parse({reinterpret_cast<const char*>(data), size}, options, control.limits);
  } catch (const kybos::Error&) {
    return 0;
  }
  const kybos::Expression again = kybos::parse(roll->notation(), options);
  expect(again.notation() == roll->notation() && again.describe() == roll->describe(),
         "printing and parsing keep the tree");
  evaluate(*roll, control);
  return 0;
}
