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

/// Which way the dice of a set file run.
enum class SetLayout { rows, columns };

/// What a set file cannot say itself.
struct SetOptions {
  std::optional<SetLayout> layout{};  ///< Whether each row or each column is a die
  ParseOptions parse{};               ///< For dice that are written as expressions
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

/// Reads a rectangle of integers, decimals or fractions.
Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits = {});

/// Reads lines such as "A beats B".
Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits = {});

}  // namespace kybos
