#pragma once

#include "base/input_file.hpp"
#include "base/mention.hpp"
#include "kybos/files.hpp"

// The public readers, for files that may be in memory. Their sentences may mention parameters.
namespace kybos::readers {

// The versions of the `dice` table, which is also a set file. Only decimal faces need the second.
inline constexpr int set_version = 1;
inline constexpr int decimal_set_version = 2;
inline int version_for(const DiceSet& set) {
  return set.denominator() == 1 ? set_version : decimal_set_version;
}

Reading<DiceSet> read_set(const InputFile& file, const SetOptions& options, const Limits& limits);
Reading<Payoffs> read_payoffs(const InputFile& file, const Limits& limits,
                              const PayoffOptions& options = {});
Reading<Pairings> read_pairings(const InputFile& file, const Limits& limits,
                                const FileOptions& options = {}, bool explain = false);
RollLog read_rolls(const InputFile& file, const LogOptions& options, const Control& control);

// For LogOptions::range.
std::optional<std::pair<Value, Value>> range_of(const std::optional<Expression>& model);

// A reading for a caller of the public API.
template <typename Result>
Result spelled(Result reading) {
  for (std::string& sentence : reading.understood) sentence = spell(sentence, spell_for_cpp);
  return reading;
}

// The probability of each choice, from weights in any unit.
std::vector<Rational> read_strategy(const std::string& text,
                                    const std::vector<std::string>& choices);

// Whether the text has a die in it, such as d6 or efron.A.
bool is_notation(std::string_view text);
// The items of a list of faces. In "1,5 2,5" they are four, or with decimal commas two.
std::vector<std::string> face_items(std::string_view list, DecimalMark mark);
// Fails unless the cell holds a face or a run of them, with or without a weight.
void check_face(std::string_view cell);
// A die from "1 4 4", "1:1/6, 4:5/6", "1-2-2-3" or an expression.
Die die_from_text(const std::string& name, std::string_view faces, const ParseOptions& options,
                  const Limits& limits);
// A die from cells that each hold a face, with or without a weight.
Die die_from_cells(const std::string& name, const std::vector<std::string>& cells,
                   const Limits& limits);

}  // namespace kybos::readers
