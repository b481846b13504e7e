#pragma once

#include <functional>

#include "kybos/file_options.hpp"
#include "table/sheet.hpp"

// How one reading of a file is chosen, and how the user is asked where that is in doubt.
namespace kybos::readers {

using namespace table;

// Reads a sheet, keeps what it finds, and returns its first values for a question to show.
using Reader = std::function<std::string(Sheet&)>;

// Gives the sentences that say how the file was read. Where `read` has a doubt, each way out is
// tried, and the error offers those that work. Settings with no value are left out.
std::vector<std::string> read_or_ask(const InputFile& file, const FileOptions& options,
                                     Settings settings, const Limits& limits, bool explain,
                                     const Reader& read);

// The setting for an option that is one of these words.
template <typename Choice>
std::vector<std::string> word_for(std::optional<Choice> choice, std::string_view words) {
  if (!choice) return {};
  return {split(words, "|").at(std::size_t(*choice))};
}

// "1, 4, 4, ..."
std::string first_of(const std::vector<std::string>& values, std::size_t most,
                     std::string_view separator = ", ");

// "point" or "comma". Rows show it by using one where a thousands separator could not stand.
std::string decimal_mark_of(const Sheet& sheet, std::span<const Row> rows);

enum class Standing {
  refused,
  possible,  // The cells allow it
  declared,  // A header or the file's own syntax says so
};
using enum Standing;

struct Answer {
  Standing standing = refused;
  std::string reason{};
};

struct Candidate {
  std::string shape;  // Such as "a list of rolls"
  Settings option;    // That which picks it
  Answer answer;
  std::function<void()> read;            // Null if it cannot be read even then
  std::function<double()> likelihood{};  // Its logarithm. Without one, it is as likely as any.
};

// Reads the candidate that an option picks, or else the one of the best standing, and returns its
// shape. Among several it must be overwhelmingly the likeliest.
std::string read_best(Sheet& sheet, const std::vector<Candidate>& candidates);

}  // namespace kybos::readers
