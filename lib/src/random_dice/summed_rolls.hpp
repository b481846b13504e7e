#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "notation/range.hpp"
#include "sample/source.hpp"

// Random numbers in bulk, straight from the vector kernels.
namespace kybos::drawing {

class RandomWords {
 public:
  // At least so many new ones, which last until the next call.
  const std::uint64_t* fresh(sample::StreamSource& source, std::size_t count) {
    constexpr std::size_t step = sample::Streams::lanes;
    words_.resize((count + step - 1) / step * step);
    sample::draw_kernels().words(source.streams(), words_.data(), words_.size());
    return words_.data();
  }

 private:
  std::vector<std::uint64_t> words_;
};

// Rolls a handful of dice numbered from 0 again and again, and gives the rolls whose sum is in a
// range.
class SummedRolls {
 public:
  SummedRolls(std::size_t dice, Value sides, syntax::Range sums, sample::StreamSource& source);

  // Writes the next such roll, and returns its sum.
  Value next(std::uint16_t* out);

 private:
  struct alignas(64) Row {
    std::array<std::uint16_t, sample::lane_multiple> faces;
  };

  void roll();

  std::size_t dice_;
  sample::Throw throw_;
  syntax::Range sums_;
  sample::StreamSource& source_;
  std::vector<Row> rows_;  // Many tries, one after another
  std::size_t used_ = 0;   // Of their faces
};

}  // namespace kybos::drawing
