#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <utility>

// Registers a benchmark named "work|tool", which is how compare.py pairs them up. Each sets the
// counter `answer` to a figure on which the tools must agree.
template <typename Function>
auto* measure(const std::string& work, const std::string& tool, Function run) {
  return benchmark::RegisterBenchmark((work + "|" + tool).c_str(), std::move(run))->UseRealTime();
}

// The same for quick work. It is timed seven times, mixed in among the others, so that a busy
// moment of the machine moves neither its median nor a ratio.
template <typename Function>
void measure_often(const std::string& work, const std::string& tool, Function run) {
  measure(work, tool, std::move(run))->MinTime(0.05)->Repetitions(7)->ReportAggregatesOnly();
}
