#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "base/arithmetic.hpp"
#include "sample/kernels.hpp"

namespace kybos::sample {

// Random numbers one at a time.
class Source {
 public:
  Source() = default;
  virtual ~Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  virtual void start(std::uint64_t seed, std::uint64_t block) = 0;
  // Uniform from 0 to `most`.
  virtual std::uint64_t up_to(std::uint64_t most) = 0;
};

std::unique_ptr<Source> boost_source();

// The vector streams, buffered.
class StreamSource final : public Source {
 public:
  void start(std::uint64_t seed, std::uint64_t block) override {
    streams_ = streams_for(seed, block);
    used_ = buffer_.size();
  }

  // Lemire's method: multiply, and reject the few products that would favour some results.
  std::uint64_t up_to(std::uint64_t most) override {
    const std::uint64_t count = most + 1;
    if (count == 0) return word();
    while (true) {
      const UnsignedWide product = UnsignedWide{word()} * count;
      const auto remainder = low_word(product);
      if (remainder >= count || remainder >= (0 - count) % count) return high_word(product);
    }
  }

  Streams& streams() { return streams_; }

 private:
  std::uint64_t word() {
    if (used_ == buffer_.size()) {
      draw_kernels().words(streams_, buffer_.data(), buffer_.size());
      used_ = 0;
    }
    return buffer_[used_++];
  }

  Streams streams_{};
  std::array<std::uint64_t, 256> buffer_{};
  std::size_t used_ = 0;
};

}  // namespace kybos::sample
