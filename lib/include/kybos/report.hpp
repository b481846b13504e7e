#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kybos/expression.hpp"
#include "kybos/number.hpp"

namespace kybos {

/// An exact value that is not in lowest terms, since reducing can cost more than computing.
struct Ways {
  Integer count{};
  Integer total{};
};

/// A p-value by its natural logarithm, so that it can lie below the range of a double.
struct PValue {
  double log = 0;
};

/// A number that is off by at most `error`. It is written with only the digits that this leaves.
struct Approximate {
  double value = 0;
  double error = 0;
};

/// An outcome that is not whole. It is always written with all its decimal places.
struct Decimal {
  Rational value{};
};

/// An outcome with several parts. It is written as text, with spaces between them.
struct Tuple {
  std::vector<Scalar> parts{};
};

/// One entry of a table. The first alternative is an empty cell.
using Cell = std::variant<std::monostate, bool, Integer, Ways, double, PValue, std::string,
                          Approximate, Decimal, Tuple>;

/// Takes one row, and returns whether more are wanted.
using RowSink = std::function<bool(const std::vector<Cell>&)>;

/// A named table. Its rows are computed when they are asked for.
struct Table {
  std::string name{};
  std::vector<std::string> columns{};
  std::function<void(const RowSink&)> fill{};
  bool on_request = false;  ///< So large that it is left out unless it is asked for by name
};

struct Presentation;

/// What a command found: tables, the first of which is the main one, and how to show them.
struct Report {
  std::string title{};
  std::vector<Table> tables{};
  std::vector<std::string> notes{};  ///< Warnings and remarks, which are no part of the result
  bool rejected = false;             ///< A statistical verdict was "rejected"
  bool failed = false;               ///< A search found nothing, or a validation failed
  std::vector<Report> parts{};       ///< Each goes into a folder of its own, named by its title
  std::shared_ptr<const Presentation> presentation{};
  std::vector<std::filesystem::path> inputs{};  ///< Files that writing it must not replace

  /// Fails if there is none of this name.
  [[nodiscard]] const Table& table(std::string_view name) const;
};

}  // namespace kybos
