#include "sample/face_table.hpp"

#include "notation/build.hpp"
#include "sample/faces.hpp"

namespace kybos::sample {
namespace {

double values_in(const syntax::Die& die) {
  double values = 0;
  for (const syntax::Face& face : die.faces)
    values += as_double(gap(face.values.low, face.values.high)) + 1;
  return values;
}

syntax::Die with_single_values(const syntax::Die& die) {
  std::vector<syntax::Face> faces;
  for (const syntax::Face& face : die.faces) {
    for (std::uint64_t step = 0; step <= gap(face.values.low, face.values.high); ++step) {
      const Value value = advance(face.values.low, step);
      faces.push_back({.values = {value, value}, .weight = face.weight});
    }
  }
  return syntax::make_die(std::move(faces));
}

}  // namespace

FaceTable::FaceTable(const syntax::Die& die)
    : has_values_(!die.is_nested && values_in(die) <= most_slices),
      die_(has_values_ ? with_single_values(die) : die) {
  const std::vector<std::uint64_t>& marks = die_.marks;
  const std::uint64_t slices = is_decided() ? die_.last_point + 1 : most_slices;
  std::size_t face = 0;
  for (std::uint64_t slice = 0; slice < slices; ++slice) {
    const std::uint64_t first = is_decided() ? slice : point_in(slice, 0);
    while (face < marks.size() && marks[face] < first) ++face;
    const bool is_within_face =
        is_decided() || face == marks.size() || point_in(slice, die_.last_point) < marks[face];
    slices_.push_back(is_within_face ? shown_by(face) : undecided);
  }
}

// With a uniform slice and a uniform offset, every point is equally likely.
std::uint64_t FaceTable::point_in(std::uint64_t slice, std::uint64_t offset) const {
  return low_word((UnsignedWide{slice} * die_.last_point + slice + offset) >> slice_bits);
}

Value FaceTable::decide(std::uint64_t slice, StreamSource& source) const {
  if (die_.marks.empty()) return shown_by(0);
  return shown_by(face_at(die_, point_in(slice, source.up_to(die_.last_point)), source));
}

}  // namespace kybos::sample
