#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "kybos/dice_set.hpp"
#include "kybos/matrix.hpp"
#include "kybos/pairings.hpp"
#include "kybos/roll_log.hpp"

// Readers for files as people keep them. The path "-" is standard input.
namespace kybos {

/// What was read, and sentences that say how the file was understood.
template <typename Content>
struct Reading {
  Content content;
  std::vector<std::string> understood{};
};

/// What the numbers in a table of dice are.
enum class SetLayout {
  rows,     ///< Each row has the faces of a die
  columns,  ///< Each column has
  weights,  ///< They say how often a die has each value of the header, or of the first column
  digits,   ///< Each digit is a face, as in 144444
};

/// The mark before the decimals of a number. The other one separates thousands.
enum class DecimalMark { point, comma };

/// What a set file cannot say itself.
struct SetOptions {
  std::optional<SetLayout> layout{};
  ParseOptions parse{};                ///< For dice that are written as expressions
  std::vector<std::string> columns{};  ///< Those that hold faces, by name or by number from 1
  bool explain = false;  ///< Adds every reading that was tried to `understood`, or to the error
  FileOptions file{};
  std::optional<DecimalMark> decimal_mark{};
};

/// Reads named dice, in any of the shapes in docs/files.md.
Reading<DiceSet> read_set(const std::filesystem::path& path, const SetOptions& options = {},
                          const Limits& limits = {});

/// A game's payoffs to the row player, with the names of both players' choices.
struct Payoffs {
  RationalMatrix matrix{};
  std::vector<std::string> rows{};
  std::vector<std::string> columns{};
};

/// What the first line of a file of payoffs holds.
enum class FirstLine {
  payoffs,
  header,  ///< The names or numbers of the columns
  sizes,   ///< The numbers of rows and of columns, as in lrs
};

/// What a file of payoffs cannot say itself.
struct PayoffOptions {
  std::optional<FirstLine> first_line{};
  bool explain = false;  ///< Adds every reading that was tried to `understood`, or to the error
  std::optional<DecimalMark> decimal_mark{};
  std::vector<std::string> columns{};  ///< Those that hold payoffs, by name or by number from 1
  FileOptions file{};
};

/// Reads a rectangle of integers, decimals or fractions, or a constant-sum game of lrs or Gambit.
Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits = {},
                              const PayoffOptions& options = {});

/// Reads lines such as "A beats B".
Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits = {},
                                const FileOptions& options = {});

}  // namespace kybos
