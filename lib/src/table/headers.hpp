#pragma once

#include <string>
#include <string_view>

#include "table/table_reader.hpp"

// What the words of a header say.
namespace kybos::table {

enum class Role {
  other,
  die,         // die, colour
  owner,       // name, player: of the die, or of someone who rolled several
  batch,       // set, brand: it tells apart dice of one name
  person,      // user, character
  roll,        // roll, toss
  face,        // face, result
  count,       // count, frequency
  share,       // probability, percent
  sides,       // Only the cells tell this from a column of faces
  dice_count,  // number of dice
  total,       // total, sum: arithmetic must bear it out
  mean,        // mean, average
  index,       // id, date, round
  note,        // comment, modifier, price
};
Role role_of(std::string_view header);

// "face" and "3" for the header "Face_3", and "0.5" for "Weight 0.5". Either may be empty.
struct NumberedHeader {
  std::string stem;
  std::string_view number;
};
NumberedHeader without_number(std::string_view header);

// "3" for the headers "Face 3" and "Threes", and otherwise the header.
std::string face_heading(std::string_view header);

// Whether the word is among these, which have a space before and after each.
bool is_among(std::string_view word, std::string_view words);

// Whether no cell is a number.
bool is_wordy(const Row& row);

}  // namespace kybos::table
