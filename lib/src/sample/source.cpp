#include "sample/source.hpp"

#include <algorithm>
#include <limits>

namespace kybos::sample {

void StreamSource::refill() {
  kernels_.words(streams_, buffer_.data(), buffered);
  used_ = 0;
}

std::span<const std::uint32_t> StreamSource::many_up_to(std::size_t count, std::uint64_t most) {
  if (most >= std::numeric_limits<std::uint32_t>::max()) return {};
  if (used_ == buffered) refill();
  const std::size_t n = std::min(count, buffered - used_);
  if (!kernels_.faces(&buffer_[used_], static_cast<std::uint32_t>(most + 1), faces_.data(), n))
    return {};
  used_ += n;
  return std::span(faces_).first(n);
}

}  // namespace kybos::sample
