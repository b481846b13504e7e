#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "kybos/roll_log.hpp"
#include "table/table_reader.hpp"

namespace kybos::readers {

using namespace table;

// Gives each different text a small number. It spares reading the same cell twice.
using Numbering = std::unordered_map<std::string, std::uint32_t>;

// Counts one die's faces, and which follows which, in memory that does not grow with the rolls.
class Recorder {
 public:
  Recorder(std::string name, std::string kind, Value denominator)
      : name_(std::move(name)), kind_(std::move(kind)), denominator_(denominator) {
    small_.fill(unknown);
  }

  // Records a roll. False if the cell is not a face that was seen before, or a number.
  [[gnu::always_inline]] bool roll_again(std::string_view cell) {
    const std::size_t number = small_number(cell);
    const std::uint32_t face = number < small_.size() ? small_[number] : face_spelled(cell);
    if (face == unknown) return false;
    ++faces_[face].count;
    if (previous_ < stride_ && face < stride_)
      ++follows_[previous_ * stride_ + face];
    else if (previous_ != unknown)
      follow_rarely(face);
    previous_ = face;
    return true;
  }

  // Learns a spelling of a face, and returns the face.
  LoggedFace& learn(std::string_view cell, std::size_t line, const TableReader& reader);

  // Gives words their numbers among `labels`, and fails on one that is not there.
  LoggedDie finish(const std::vector<std::string>& labels, const TableReader& reader);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& kind() const { return kind_; }
  [[nodiscard]] const std::vector<LoggedFace>& faces() const { return faces_; }
  [[nodiscard]] bool lost_order() const { return lost_order_; }
  [[nodiscard]] bool ordered() const { return previous_ != unknown; }

  // Marks a face that is a word.
  static bool is_word(const LoggedFace& face) { return face.low > face.high; }

 private:
  static constexpr std::uint32_t unknown = ~std::uint32_t{0};

  // The place in `small_` of one character, or of two digits.
  static std::size_t small_number(std::string_view cell) {
    if (cell.size() == 1) return 100 + static_cast<unsigned char>(cell[0]);
    if (cell.size() != 2 || !is_digit(cell[0]) || !is_digit(cell[1])) return unknown;
    return (cell[0] - '0') * 10 + (cell[1] - '0');
  }
  std::uint32_t face_spelled(std::string_view cell);
  void follow_rarely(std::uint32_t face);

  std::string name_;
  std::string kind_;
  Value denominator_;  // Of the faces
  std::vector<LoggedFace> faces_;
  std::array<std::uint32_t, 100 + 256> small_{};
  Numbering spellings_;
  Numbering meanings_;
  std::string key_;
  std::uint32_t previous_ = unknown;
  std::uint32_t stride_ = 0;
  std::vector<std::uint64_t> follows_;                       // Among the first `stride_` faces
  std::unordered_map<std::uint64_t, std::uint64_t> others_;  // The remaining pairs
  bool lost_order_ = false;
};

// The log's labels: those given, or those found, or none if its faces are numbers.
std::vector<std::string> labels_of(const std::vector<Recorder>& dice,
                                   const std::vector<std::string>& given,
                                   const TableReader& reader);

}  // namespace kybos::readers
