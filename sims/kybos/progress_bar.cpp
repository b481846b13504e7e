#include "progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "base/system.hpp"
#include "base/text.hpp"

namespace kybos::cli {

void ProgressBar::show(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_ || !is_standard_error_a_terminal()) return;
  next_ = now + std::chrono::milliseconds(100);
  constexpr std::size_t length = 30;
  const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
  std::cerr << fmt::format("\r[{:<{}}] {:3.0f}% {}\033[K",
                           std::string(std::size_t(fraction * length), '#'), length, 100 * fraction,
                           shortened(progress.detail, 36));
  shown_ = true;
}

void ProgressBar::close() {
  next_ = std::chrono::steady_clock::time_point::max();
  if (std::exchange(shown_, false)) std::cerr << "\r\033[K";
}

}  // namespace kybos::cli
