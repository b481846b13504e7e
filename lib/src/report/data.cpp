// Writes tables as CSV and JSON, a row at a time, so that a table is never held whole.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "base/arithmetic.hpp"
#include "base/formula.hpp"
#include "base/json_string.hpp"
#include "base/text.hpp"
#include "kybos/render.hpp"
#include "report/cells.hpp"
#include "report/numerals.hpp"

namespace kybos {
namespace {

// Writes fractions in lowest terms. A table's rows mostly share one huge denominator made of a few
// small primes, and stripping those is far cheaper than a gcd.
class Reducer {
 public:
  std::string text(const Ways& ways) {
    if (words_in(ways.total) <= 8 || ways.count == 0)
      return fraction(ways.count, ways.total).get_str();
    if (ways.total != total_) factor(ways.total);
    Integer divisor = rest_ == 1 ? rest_ : gcd(ways.count, rest_);
    Integer stripped;
    for (const auto& [prime, exponent] : primes_) {
      divisor *=
          power(prime, std::min(exponent, mpz_remove(stripped.get_mpz_t(), ways.count.get_mpz_t(),
                                                     prime.get_mpz_t())));
    }
    return Rational(ways.count / divisor, ways.total / divisor).get_str();
  }

 private:
  void factor(const Integer& total) {
    constexpr unsigned largest_tried = 128;
    rest_ = total_ = total;
    primes_.clear();
    for (Integer prime = 2; prime < largest_tried && rest_ > 1; ++prime) {
      const auto exponent = mpz_remove(rest_.get_mpz_t(), rest_.get_mpz_t(), prime.get_mpz_t());
      if (exponent > 0) primes_.emplace_back(prime, exponent);
    }
  }

  Integer total_;
  Integer rest_;
  std::vector<std::pair<Integer, mp_bitcnt_t>> primes_;
};

// A cell that is not text.
std::string literal(const Cell& cell, Numbers numbers, Reducer& reducer) {
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "true" : "false";
  if (const auto* whole = std::get_if<Integer>(&cell)) return whole->get_str();
  if (const auto* outcome = std::get_if<Decimal>(&cell)) return decimal_text(outcome->value);
  if (const auto* ways = std::get_if<Ways>(&cell))
    return numbers == Numbers::fractions ? reducer.text(*ways) : decimal(*ways);
  if (const auto* number = std::get_if<double>(&cell)) return fmt::format("{}", *number);
  if (const auto* p = std::get_if<PValue>(&cell)) return decimal(*p);
  if (const auto* near = std::get_if<Approximate>(&cell)) return decimal(*near);
  return {};
}

std::string csv_text(std::string_view text) {
  std::string safe = guarded(text);
  // Other separators are quoted too, since a spreadsheet may split on them. So is a leading comment
  // mark.
  if (safe.find_first_of(",\"\r\n;\t") == std::string::npos && safe.find_first_of("#/`") != 0)
    return safe;
  std::string quoted = "\"";
  for (const char c : safe) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

// Readers that hold numbers as doubles, as JavaScript does, would round these.
bool has_too_many_digits(const Cell& cell) {
  if (const auto* outcome = std::get_if<Decimal>(&cell))
    return parse_number(fmt::to_string(to_double(outcome->value))) != outcome->value;
  const auto* ways = std::get_if<Ways>(&cell);
  const auto* whole =
      ways != nullptr && ways->total == 1 ? &ways->count : std::get_if<Integer>(&cell);
  return whole != nullptr && mpz_cmpabs_d(whole->get_mpz_t(), 0x1p53) > 0;
}

std::string json_value(const Cell& cell, const OutputOptions& options, Reducer& reducer) {
  if (const auto text = reports::text_in(cell)) return json_string(*text);
  const auto* number = std::get_if<double>(&cell);
  const std::string text = literal(cell, options.numbers, reducer);
  if (text.empty() || (number != nullptr && !std::isfinite(*number))) return "null";
  const bool is_fraction =
      options.numbers == Numbers::fractions && std::holds_alternative<Ways>(cell);
  return is_fraction || (options.quote_big_integers && has_too_many_digits(cell)) ? '"' + text + '"'
                                                                                  : text;
}

std::string csv_value(const Cell& cell, const OutputOptions& options, Reducer& reducer) {
  if (const auto text = reports::text_in(cell)) return csv_text(*text);
  std::string text = literal(cell, options.numbers, reducer);
  if (options.decimal_comma) std::ranges::replace(text, '.', ',');
  return text;
}

}  // namespace

void write_csv(std::ostream& out, const Table& table, const OutputOptions& options) {
  const char separator = options.decimal_comma ? ';' : ',';
  // The header waits for the first row, so that a table that is refused writes nothing.
  std::string line = options.bom ? "\uFEFF" : "";
  for (const std::string& column : table.columns) {
    if (&column != table.columns.data()) line += separator;
    line += csv_text(column);
  }
  line += "\r\n";
  Reducer reducer;
  table.fill([&](const std::vector<Cell>& row) {
    for (const Cell& cell : row) {
      if (&cell != row.data()) line += separator;
      line += csv_value(cell, options, reducer);
    }
    out << line << "\r\n";
    line.clear();
    return out.good();
  });
  out << line;
}

void write_json(std::ostream& out, const std::vector<Table>& tables, const OutputOptions& options) {
  Reducer reducer;
  std::string pending = "{";
  for (const Table& table : tables) {
    pending +=
        fmt::format("{}\n  {}: [", &table == tables.data() ? "" : ",", json_string(table.name));
    std::vector<std::string> keys;
    for (const std::string& column : table.columns) keys.push_back(json_string(column));
    const char* before = "\n    {";
    table.fill([&](const std::vector<Cell>& row) {
      out << std::exchange(pending, "") << std::exchange(before, ",\n    {");
      for (std::size_t i = 0; i < row.size(); ++i)
        out << (i == 0 ? "" : ", ") << keys[i] << ": " << json_value(row[i], options, reducer);
      return (out << '}').good();
    });
    pending += "\n  ]";
  }
  out << pending << "\n}\n";
}

}  // namespace kybos
