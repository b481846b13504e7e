#pragma once

#include <functional>

namespace kybos::test {

// Runs the check once on each instruction set that this machine has.
void on_every_target(const std::function<void()>& check);

}  // namespace kybos::test
