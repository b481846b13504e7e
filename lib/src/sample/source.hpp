#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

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

// What a word draws from 0 to `most`, unless it is one of the few that may have to be rejected.
inline std::optional<std::uint64_t> sure_draw(std::uint64_t word, std::uint64_t most) {
  const UnsignedWide product = UnsignedWide{word} * (most + 1);
  if (low_word(product) <= most) [[unlikely]]
    return {};
  return high_word(product);
}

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

  // Calls take(up_to(most)) so many times, and more quickly.
  template <typename Take>
  void each_up_to(std::size_t count, std::uint64_t most, Take take) {
    while (count > 0) {
      const std::span<const std::uint64_t> words = words_ahead();
      const std::size_t wanted = std::min(count, words.size());
      std::size_t taken = 0;
#pragma GCC unroll 4
      for (; taken < wanted; ++taken) {
        const std::optional<std::uint64_t> drawn = sure_draw(words[taken], most);
        if (!drawn) break;
        take(*drawn);
      }
      skip(taken);
      count -= taken;
      if (taken == wanted) continue;
      take(up_to(most));
      --count;
    }
  }

  // Some of the words that come next, and at least one.
  std::span<const std::uint64_t> words_ahead() {
    if (used_ == buffer_.size()) {
      draw_kernels().words(streams_, buffer_.data(), buffer_.size());
      used_ = 0;
    }
    return std::span(buffer_).subspan(used_);
  }
  void skip(std::size_t words) { used_ += words; }

  Streams& streams() { return streams_; }

 private:
  std::uint64_t word() {
    const std::uint64_t next = words_ahead()[0];
    skip(1);
    return next;
  }

  Streams streams_{};
  alignas(64) std::array<std::uint64_t, 256> buffer_{};
  std::size_t used_ = 0;
};

}  // namespace kybos::sample
