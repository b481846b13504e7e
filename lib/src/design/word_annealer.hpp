#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kybos/pairings.hpp"
#include "sample/source.hpp"

namespace kybos::design {

using Letter = std::uint16_t;
// The owner of each face, in rising order of value.
using Word = std::vector<Letter>;

// Renamings of the dice that keep the pairings: the powers of one, of odd order, the identity
// first.
using Symmetry = std::vector<std::vector<Letter>>;

// Anneals a segment of a word. The whole word is the segment followed by its images under the
// symmetry, so one margin serves each orbit of pairs.
//
// Moving a letter past another changes their dice's margin by 2. The energy is the number of such
// swaps that the wrong orbits still lack. A step lifts one letter, looks along the word both ways,
// and puts it back by heat bath.
class WordAnnealer {
 public:
  WordAnnealer(const Pairings& pairings, const Symmetry& symmetry, Word segment,
               sample::StreamSource& random);

  // Makes this many steps, or fewer if the energy reaches 0.
  void run(std::uint64_t steps, double temperature);

  [[nodiscard]] std::int64_t energy() const { return energy_; }
  [[nodiscard]] Word segment() const;

 private:
  // A step looks at most this far each way.
  static constexpr std::ptrdiff_t reach = 256;

  // The cells of one die against each other die.
  struct Row {
    std::int16_t* cells;
    const Letter* column_of;

    [[nodiscard]] std::int16_t& operator[](Letter other) const { return cells[column_of[other]]; }
  };

  template <int Direction>
  std::ptrdiff_t look(const Letter* at, std::ptrdiff_t room, float* sums,
                      std::int16_t* rises) const;
  template <int Direction>
  int move(Letter* at, std::ptrdiff_t distance);
  void step();

  std::vector<std::int16_t> cells_;
  std::vector<Row> rows_;
  std::vector<Letter> fixed_columns_;
  Word word_;  // With padding at both ends
  std::ptrdiff_t size_;
  std::int64_t energy_ = 0;
  std::vector<float> weights_;  // Of each rise in energy

  sample::StreamSource& random_;
};

}  // namespace kybos::design
