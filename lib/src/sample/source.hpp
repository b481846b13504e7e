#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "base/arithmetic.hpp"
#include "sample/draw_kernels.hpp"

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
  // A kernel reads past the words that are wanted, where a 0 would look like a rejection.
  StreamSource() { buffer_.fill(highest_count); }

  void start(std::uint64_t seed, std::uint64_t block) override {
    draw_from(streams_for(seed, block));
  }
  void draw_from(const Streams& streams) {
    streams_ = streams;
    used_ = buffered;
  }

  // Lemire's method: multiply, and reject the few products that would favour some results.
  std::uint64_t up_to(std::uint64_t most) override {
    const std::uint64_t count = most + 1;
    if (count == 0) return word();
    while (true) {
      const UnsignedWide product = UnsignedWide{word()} * count;
      const auto remainder = low_word(product);
      if (remainder >= count) [[likely]]
        return high_word(product);
      if (remainder >= (0 - count) % count) return high_word(product);
    }
  }

  // Calls take(up_to(most)) so many times, and more quickly.
  template <typename Take>
  void each_up_to(std::size_t count, std::uint64_t most, Take take) {
    while (count >= fewest_for_vectors) {
      const std::span<const std::uint32_t> faces = many_up_to(count, most);
      if (faces.empty()) break;
      for (const std::uint32_t face : faces) take(face);
      count -= faces.size();
    }
    for (; count > 0; --count) take(up_to(most));
  }

  Streams& streams() { return streams_; }

 private:
  static constexpr std::size_t buffered = 256;
  static constexpr std::size_t fewest_for_vectors = 12;

  void refill();
  // Up to `count` draws, or none if the next words need up_to.
  std::span<const std::uint32_t> many_up_to(std::size_t count, std::uint64_t most);

  std::uint64_t word() {
    if (used_ == buffered) [[unlikely]]
      refill();
    return buffer_[used_++];
  }

  alignas(64) std::array<std::uint64_t, buffered + faces_slack> buffer_{};
  alignas(64) std::array<std::uint32_t, buffered + faces_slack> faces_{};
  const DrawKernels& kernels_ = draw_kernels();
  Streams streams_{};
  std::size_t used_ = 0;
};

}  // namespace kybos::sample
