// Looks for slow corners: times each kind of die in each kind of roll, and some programs, by the
// die. An item is a die that a person would have to roll.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "bench.hpp"
#include "kybos/simulate.hpp"
#include "program/expression.hpp"
#include "reference.hpp"
#include "sample/roller.hpp"
#include "sample/source.hpp"

namespace {

struct Pattern {
  std::string_view kind;
  std::string_view text;  // In a roll, @ stands for a die.
};

constexpr auto sweep_dice = std::to_array<Pattern>({
    {"small die", "d6"},
    {"small die", "d20"},
    {"small die", "d100"},
    {"wide die", "d10000"},
    {"wide die", "d1000000"},
    {"listed die", "d{1,2,2,3,3,4}"},
    {"listed die", "d{1..40,7:50}"},
    {"large weights", "d{1:400000,2:1,3:300000,4:250000}"},
    {"large weights", "d{1:4e17,2:1,3:3e17}"},
    {"large weights", "d{1:1e30,2:2e30,3:1}"},
    {"nested die", "d{1,d4,2d6:2}"},
    {"rolled sides", "d(d6+2)"},
});

constexpr auto sweep_rolls = std::to_array<Pattern>({
    {"sum", "@"},
    {"sum", "3@+2"},
    {"sum", "200@/200"},
    {"rolled count", "(d8)@/8"},
    {"keep few", "2@kh1"},
    {"keep few", "8@kl3"},
    {"keep few", "9@dh2dl2/5"},
    {"keep many", "60@kh30/30"},
    {"keep many", "400@kh200/200"},
    {"keep many", "10000@kh100/100"},
    {"keep of a rolled count", "(d20+10)@kh10/10"},
    {"successes", "12@cs>=3"},
    {"successes", "60@kh30cs>=3"},
    {"reroll", "4@r1/4"},
    {"reroll", "4@ro<=2min2/4"},
    {"explosion", "3@!/3"},
    {"explosion", "6@!kh3/3"},
    {"explosion", "6@!cs>=3"},
    {"deep explosion", "2@!>=2/2"},
    {"condition", "x = @; if x > 2 then 2d6+3 else 0"},
    {"may fail", "x = @; if x > 1 then 100/(x-1) else 0"},
    {"may fail", "x = d4-1; if x then 5@/(5*x) else 0"},
    {"pool", "p = pool(5@); nth(p, 2) == nth(p, 3)"},
    {"pool", "nth(sets(8@), 1)"},
    {"loop", "t = 0; n = 0; while t < 10 { t = t + (@ > 1); n = n + 1 } n"},
    {"tuple", "(@ > 2, d6)"},
    {"given", "x = @; given x > 1; min(x, 9)"},
});

constexpr auto sweep_others = std::to_array<Pattern>({
    {"wide result", "d1000*d1000"},
    {"wide result", "d100000*d6*1000"},
    {"wide result", "d{1,1000000000000}+d100"},
    {"wide result", "d6*10000000000+d6"},
    {"cards", "nth(sets(draw(5, d{1..13:4})), 1)"},
    {"cards", "draw(13, d{1..13:4})"},
    {"cards", "p = draw(40, d100); p cs>50"},
    {"long loop", "n = 0; while d100 > 1 { n = n + 1 } n"},
    {"long loop", "x = 20; while x > 0 and x < 40 { x = x + 2*d2 - 3 } x"},
    {"long loop", "n = 1000; t = 0; while n > 1 { n = d(n); t = t + 1 } t"},
    {"long loop", "t = 0; for i in 1..500 { t = t + (d6 == 6) } t"},
});

class CountingSource final : public kybos::sample::Source {
 public:
  void start(std::uint64_t seed, std::uint64_t block) override { inner_.start(seed, block); }
  std::uint64_t up_to(std::uint64_t most) override {
    ++draws;
    return inner_.up_to(most);
  }

  double draws = 0;

 private:
  kybos::sample::StreamSource inner_;
};

double dice_per_trial(const kybos::Expression& roll) {
  constexpr int trials = 500;
  const kybos::Control control;
  std::atomic<std::uint64_t> rolled = 0;
  CountingSource source;
  source.start(1, 0);
  const kybos::program::Program& program = *program_of(roll);
  kybos::sample::Roller roller(program.slots, source, {control, rolled});
  for (int trial = 0; trial < trials; ++trial) roller.attempt(program);
  return source.draws / trials;
}

// Each run rolls the same number of dice, and pays for setting up and for its tally.
void sweep(const std::string& kind, const std::string& text) {
  const auto depth = kind.starts_with("deep") ? std::optional(500) : std::nullopt;
  measure(fmt::format("sweep {}: {}", kind, text), "kybos",
          [=](benchmark::State& state) {
            constexpr double dice_in_a_run = 2e7;
            const kybos::Expression roll = kybos::parse(text, {.depth = depth});
            const double dice = dice_per_trial(roll);
            const auto trials = static_cast<std::uint64_t>(dice_in_a_run / dice);
            for ([[maybe_unused]] auto pass : state)
              benchmark::DoNotOptimize(simulate(roll, {trials, 1}, {.threads = 1}));
            state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(dice_in_a_run));
            state.counters["dice"] = dice;
          })
      ->Iterations(1)
      ->Repetitions(3)
      ->ReportAggregatesOnly();
}

const bool sweep_registered = [] {
  for (const Pattern& roll : sweep_rolls) {
    for (const Pattern& die : sweep_dice) {
      std::string text(roll.text);
      sweep(fmt::format("{}, {}", roll.kind, die.kind), text.replace(text.find('@'), 1, die.text));
    }
  }
  for (const Pattern& other : sweep_others) sweep(std::string(other.kind), std::string(other.text));
  for (const ReferenceProgram& program : reference_programs())
    sweep(fmt::format("program {}", program.id), program.text);
  return true;
}();

}  // namespace
