#pragma once

#include <cstdint>
#include <functional>

#include "kybos/control.hpp"

namespace kybos {

// The number of threads to use on this many tasks.
unsigned worker_count(const Control& control, std::uint64_t tasks);

// Calls work(worker, task) once for each task, where worker < worker_count(control, tasks). It
// reports progress and obeys a stop between tasks, and rethrows the first error.
void run_tasks(std::uint64_t tasks, const Control& control,
               const std::function<void(unsigned, std::uint64_t)>& work);

// The same limits, threads and stop, for a part of a job that reports its own progress.
Control without_progress(Control control);

}  // namespace kybos
