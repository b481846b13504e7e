#pragma once

#include <array>

#include "commands/registry/parameter.hpp"
#include "kybos/file_options.hpp"

// The parameters that the registry itself acts on. All but `seed` are added to commands by it.
namespace kybos {

// kybos/files.hpp would bring in Eigen.
enum class SetLayout;
enum class DecimalMark;

}  // namespace kybos

namespace kybos::reports::common {

// For a command that takes an expression or a set.
inline constexpr Parameter<std::optional<std::uint64_t>> depth{
    .name = "depth",
    .placeholder = "N",
    .help = "Allow an exploding die only so many extra rolls, at most 10,000",
    .least = 0};
inline constexpr Parameter<double> tail{
    .name = "tail",
    .placeholder = "CHANCE",
    .help = "Follow an explosion or a game that has no longest length until less than this is left",
    .default_text = "1e-12"};
inline constexpr Parameter<Arithmetic> arithmetic{
    .name = "arithmetic",
    .placeholder = "auto|exact|float",
    .help =
        "Fractions, or floating point with a proved bound. auto is exact wherever that is quick",
    .default_text = "auto"};
// For one that takes a list of expressions.
inline constexpr Parameter<std::vector<std::string>> sweep{
    .name = "set",
    .placeholder = "NAME=VALUES",
    .help = "Give a name each of these whole numbers in turn, as in n=3..8, n=2,4 or n=0..90:10"};
// For one that takes a set.
inline constexpr Parameter<std::optional<SetLayout>> set_layout{
    .name = "layout",
    .placeholder = "rows|columns|weights|digits",
    .help =
        "Whether each row or each column of a set file is a die, its numbers are weights, or its "
        "digits are faces"};
inline constexpr Parameter<std::vector<std::string>> set_columns{
    .name = "column",
    .placeholder = "NAME",
    .help =
        "A column of the file that holds faces or payoffs, by name or number, or a run such as "
        "2..7"};
inline constexpr Parameter<std::optional<DecimalMark>> decimal_mark{
    .name = "decimal_mark",
    .placeholder = "point|comma",
    .help = "The file's decimal mark, where 1.000 could be one or a thousand"};
// For one that takes a set or another table.
inline constexpr Parameter<bool> explain{
    .name = "explain", .help = "Show each way to read the file, and why it was taken or left"};
inline constexpr Parameter<std::optional<std::string>> sheet{
    .name = "sheet",
    .placeholder = "NAME",
    .help = "The sheet of a workbook to read, or the keys to a table in JSON"};
inline constexpr Parameter<std::optional<std::string>> lines{
    .name = "lines",
    .placeholder = "RUNS",
    .help = "Read only these lines of the file, such as 3..8,12.."};
inline constexpr Parameter<std::optional<DoubtfulLines>> comments{
    .name = "comments",
    .placeholder = "skip|read",
    .help = "What to do with lines that start with # and look like data"};
inline constexpr Parameter<std::optional<DoubtfulLines>> totals{
    .name = "totals",
    .placeholder = "skip|read",
    .help = "What to do with rows that may or may not be totals"};
// For one that takes any of these, since an expression may be in a file too.
inline constexpr Parameter<std::optional<std::string>> encoding{
    .name = "encoding",
    .placeholder = "NAME",
    .help =
        "The file's encoding, such as windows-1252, if it is not UTF-8 and has no byte-order mark"};

// Invocation::seed reads this.
inline constexpr Parameter<std::optional<std::uint64_t>> seed{
    .name = "seed",
    .placeholder = "S",
    .help = "The same seed gives the same result. Without it, one is drawn and reported",
    .least = 0};

enum class Format { text, csv, json };

inline constexpr Parameter<Format> format{
    .name = "format",
    .placeholder = "text|csv|json",
    .help = "A readable view, one table as CSV, or all tables as JSON",
    .default_text = "text",
    .group = Group::output};
inline constexpr Parameter<std::optional<std::string>> table{
    .name = "table", .placeholder = "NAME", .help = "Give only this table", .group = Group::output};
inline constexpr Parameter<bool> exact{
    .name = "exact",
    .help = "Fractions instead of decimals in CSV and JSON. It implies exact arithmetic",
    .group = Group::output};
inline constexpr Parameter<std::optional<OutputPath>> out{
    .name = "out",
    .placeholder = "DIR",
    .help = "Also write every table, the charts and an index.html there",
    .group = Group::output};
inline constexpr Parameter<bool> force{.name = "force",
                                       .help =
                                           "Replace changed or foreign files in the output folder, "
                                           "or another saved run. Never an input",
                                       .group = Group::output};
inline constexpr Parameter<bool> bom{
    .name = "bom",
    .help = "Start CSV with a byte-order mark, so that Excel reads it as UTF-8",
    .group = Group::output};
inline constexpr Parameter<bool> decimal_comma{
    .name = "decimal_comma",
    .help = "CSV for a spreadsheet that has decimal commas and semicolons",
    .group = Group::output};
inline constexpr Parameter<bool> quote_big_integers{
    .name = "quote_big_integers",
    .help = "In JSON, integers past 2^53 as strings, since JavaScript would round them",
    .group = Group::output};

inline constexpr Parameter<std::optional<std::uint64_t>> threads{
    .name = "threads",
    .placeholder = "T",
    .help = "Threads to use, if not one for each core. They do not change the counts",
    .group = Group::limits,
    .least = 0};
inline constexpr Parameter<Bytes> max_memory{.name = "max_memory",
                                             .placeholder = "BYTES",
                                             .help = "Memory held at once",
                                             .default_text = "2G",
                                             .group = Group::limits};
inline constexpr Parameter<double> max_work{
    .name = "max_work",
    .placeholder = "STEPS",
    .help = "Steps of exact work, at about a nanosecond each",
    .default_text = "6e10",
    .group = Group::limits};
inline constexpr Parameter<double> max_rolls{.name = "max_rolls",
                                             .placeholder = "N",
                                             .help = "Dice in one simulation",
                                             .default_text = "1e13",
                                             .group = Group::limits};
inline constexpr Parameter<double> max_rows{.name = "max_rows",
                                            .placeholder = "N",
                                            .help = "Rows in one table",
                                            .default_text = "1e7",
                                            .group = Group::limits};
inline constexpr Parameter<std::uint64_t> max_length{.name = "max_length",
                                                     .placeholder = "BYTES",
                                                     .help = "Length of an expression",
                                                     .default_text = "1e6",
                                                     .group = Group::limits};
inline constexpr Parameter<std::uint64_t> max_nesting{
    .name = "max_nesting",
    .placeholder = "N",
    .help = "Levels in an expression, at most 1000",
    .default_text = "200",
    .group = Group::limits};
inline constexpr Parameter<std::uint64_t> max_turns{.name = "max_turns",
                                                    .placeholder = "N",
                                                    .help = "Turns of one loop in one trial",
                                                    .default_text = "1e6",
                                                    .group = Group::limits};

// Every command has these.
inline constexpr std::array<Declaration, 8> limits{threads,  max_memory, max_work,    max_rolls,
                                                   max_rows, max_length, max_nesting, max_turns};

}  // namespace kybos::reports::common
