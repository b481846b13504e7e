#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <utility>

// Registers a benchmark named "work|tool", which is how compare.py pairs them up. Each sets the
// counter `answer` to a figure on which the tools must agree.
template <typename Function>
void measure(const std::string& work, const std::string& tool, Function run) {
  benchmark::RegisterBenchmark((work + "|" + tool).c_str(), std::move(run))->UseRealTime();
}
