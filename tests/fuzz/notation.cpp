// Any text is refused cleanly, or else prints back to itself and rolls only what the exact engine
// allows. An AnyDice program is run.

#include <cstdlib>
#include <iostream>

#include "kybos/error.hpp"
#include "kybos/exact.hpp"
#include "kybos/simulate.hpp"
#include "program/expression.hpp"
#include "values/tail.hpp"

namespace {

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "Broken: " << what << '\n';
  std::abort();
}

bool says(const kybos::Error& error, std::string_view words) {
  return std::string_view(error.what()).find(words) != std::string_view::npos;
}

void evaluate(const kybos::Expression& roll, const kybos::Control& control) {
  std::optional<kybos::Distribution> exact;
  try {
    exact = kybos::distribution(roll, control);
  } catch (const kybos::Error& error) {
    if (says(error, "this reroll")) return;
  }
  for (const kybos::Engine engine : {kybos::Engine::vector, kybos::Engine::boost}) {
    try {
      const kybos::Tally tally = kybos::simulate(roll, {70, 1, engine}, control);
      expect(tally.attempts() == 70, "every trial is counted");
      for (const auto& entry : tally.counts())
        expect(!exact || may_occur(*exact, entry.first), "only possible outcomes are rolled");
    } catch (const kybos::Error& error) {
      // A value that no one reads may overflow, and anything may happen in a tail.
      const bool overflows_unread =
          !kybos::program_of(roll)->written->is_plain && says(error, "overflow");
      expect(!exact || error.kind() == kybos::Error::Kind::limit || overflows_unread ||
                 exact->tail().weight > 0,
             "what has a distribution can be rolled");
    }
  }
}

// Whatever it answers is a whole distribution, and every refusal has its place.
void run_anydice(const kybos::Expression& program, const kybos::Control& control) {
  try {
    for (const kybos::Expression& result : program.results(control)) {
      const auto& found = kybos::ExpressionAccess::output(result)->distribution;
      expect(!found || kybos::tail_chance(*found) < 1e-12, "rounding loses less than the tail");
      for (const auto& caveat : kybos::ExpressionAccess::output(result)->caveats)
        expect(caveat.chance > 0 && caveat.chance <= 1, "a caveat has a chance");
    }
  } catch (const kybos::Error& error) {
    expect(error.position().has_value(), "an error has a place");
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const kybos::Control control{
      .limits = {.memory = 2e6, .work = 3e6, .rolls = 2e4, .nesting = 40, .turns = 300},
      .threads = 1};
  const kybos::ParseOptions options{.depth = size % 2 == 0 ? std::optional(3) : std::nullopt};
  std::optional<kybos::Expression> roll;
  try {
    roll = kybos::parse({reinterpret_cast<const char*>(data), size}, options, control.limits);
  } catch (const kybos::Error&) {
    return 0;
  }
  if (kybos::ExpressionAccess::is_anydice(*roll)) {
    run_anydice(*roll, control);
    return 0;
  }
  const kybos::Expression again = kybos::parse(roll->notation(), options);
  const bool was_named = roll->notation().starts_with("roll = ");
  expect(
      again.notation() == roll->notation() && (was_named || again.describe() == roll->describe()),
      "printing and parsing keep the tree");
  for (const kybos::Expression& result : roll->results()) evaluate(result, control);
  return 0;
}
