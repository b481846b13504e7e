// Exact programs. The answer is the mean, or the chance of the first outcome that is listed.

#include <optional>
#include <string>

#include "bench.hpp"
#include "kybos/exact.hpp"
#include "reference.hpp"

namespace {

kybos::Rational answer_of(const kybos::Expression& program, const kybos::Distribution& exact,
                          const std::string& outcome) {
  if (outcome == "mean") return exact.mean();
  for (const kybos::Outcome& found : exact) {
    if (program.outcome_text(found.value) == outcome) return exact.probability(found.value);
  }
  return 0;
}

void measure_program(const std::string& work, const std::string& text,
                     const std::string& outcome = "mean") {
  measure("exact " + work, "kybos", [=](benchmark::State& state) {
    std::optional<kybos::Distribution> exact;
    const kybos::ParseOptions options{.depth = 9};  // As Icepool is asked
    for ([[maybe_unused]] auto pass : state) exact = distribution(kybos::parse(text, options));
    state.counters["answer"] =
        kybos::to_double(answer_of(kybos::parse(text, options), *exact, outcome));
  });
}

const bool programs_registered = [] {
  for (const auto& [id, text, outcome] : reference_programs())
    measure_program("program " + std::to_string(id), text, outcome);
  // These have no pool or loop, but 20^7 ways to roll their names.
  measure_program("seven named d20, max minus min",
                  "a=d20; b=d20; c=d20; e=d20; f=d20; g=d20; h=d20; "
                  "max(a,b,c,e,f,g,h) - min(a,b,c,e,f,g,h)");
  std::string tallied = "s=0; f=0; ";
  for (int roll = 0; roll < 7; ++roll) tallied += "r=d20; s=s+(r>=10); f=f+(r<10); ";
  measure_program("seven named d20, tallied", tallied + "s*10+f");
  return true;
}();

}  // namespace
