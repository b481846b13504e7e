// Times a simulation. The answer is the mean, and an item is a trial.

#pragma once

#include <functional>
#include <string>

#include "kybos/distribution.hpp"
#include "kybos/simulate.hpp"

struct Simulation {
  std::string work;
  std::function<kybos::Distribution()> exact;
  double entropy;  // Of the dice of one trial, in bits
  std::function<kybos::Tally(const kybos::Sampling&, const kybos::Control&)> run;
  std::uint64_t trials = 10'000'000;
};

Simulation simulation_of(const std::string& work, const std::string& text, double entropy);

// On one thread, with each instruction set.
void measure_simulation(const Simulation& simulation);
// On two threads, beside one.
void measure_two_threads(const Simulation& simulation);
