#pragma once

#include <gmp.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Rows of bits in GMP's limbs, whose width depends on the platform. GMP counts bits with the
// processor's own instruction, whatever the build.
namespace kybos {

using Bits = std::span<const mp_limb_t>;
inline constexpr std::size_t limb_bits = GMP_NUMB_BITS;

inline std::uint64_t count_bits(Bits bits) {
  return mpn_popcount(bits.data(), static_cast<mp_size_t>(bits.size()));
}

// A square of bits, at first all clear. Threads may set bits at once if each has its own row.
class BitMatrix {
 public:
  explicit BitMatrix(std::size_t size = 0)
      : limbs_in_row_((size + limb_bits - 1) / limb_bits), limbs_(size * limbs_in_row_) {}

  [[nodiscard]] bool at(std::size_t row, std::size_t column) const {
    return ((limbs_[row * limbs_in_row_ + column / limb_bits] >> (column % limb_bits)) & 1U) != 0;
  }
  void set_if(bool condition, std::size_t row, std::size_t column) {
    limbs_[row * limbs_in_row_ + column / limb_bits] |= mp_limb_t{condition}
                                                        << (column % limb_bits);
  }
  [[nodiscard]] Bits row(std::size_t row) const {
    return Bits(limbs_).subspan(row * limbs_in_row_, limbs_in_row_);
  }

 private:
  std::size_t limbs_in_row_;
  std::vector<mp_limb_t> limbs_;
};

// The bits of one row from some column on, kept to be compared with many other rows.
class RowTail {
 public:
  RowTail(Bits row, std::size_t first_column)
      : first_limb_(first_column / limb_bits),
        tail_(row.data() + first_limb_, row.data() + row.size()),
        common_(tail_.size()) {
    tail_[0] &= ~mp_limb_t{0} << (first_column % limb_bits);
  }

  // How many of these bits the other row has too.
  std::uint64_t count_common(Bits row) {
    mpn_and_n(common_.data(), tail_.data(), &row[first_limb_],
              static_cast<mp_size_t>(tail_.size()));
    return count_bits(common_);
  }

 private:
  std::size_t first_limb_;
  std::vector<mp_limb_t> tail_;
  std::vector<mp_limb_t> common_;
};

}  // namespace kybos
