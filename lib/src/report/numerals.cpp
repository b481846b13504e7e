#include "report/numerals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/arithmetic.hpp"
#include "base/text.hpp"

namespace kybos {
namespace {

// mantissa * 10^exponent, for numbers that no double holds.
struct Scientific {
  double mantissa;
  std::int64_t exponent;
};

Scientific scientific(const Ways& ways) {
  const auto exponent =
      std::int64_t(std::floor((log2_of(abs(ways.count)) - log2_of(ways.total)) * std::log10(2.0)));
  const Integer scale = power(10, std::abs(exponent));
  return {
      exponent < 0 ? ratio(ways.count * scale, ways.total) : ratio(ways.count, ways.total * scale),
      exponent};
}

std::string tiny(PValue p, int digits) {
  const double log10 = p.log / std::numbers::ln10;
  return fmt::format("{:.{}f}e{:.0f}", std::pow(10, log10 - std::floor(log10)), digits,
                     std::floor(log10));
}

bool fits_double(const Ways& ways, double value) { return ways.count == 0 || std::isnormal(value); }
bool fits_double(PValue p) { return std::isinf(p.log) || std::isnormal(std::exp(p.log)); }

}  // namespace

std::string decimal(const Ways& ways) {
  if (ways.total == 1) return ways.count.get_str();
  if (const double value = ratio(ways.count, ways.total); fits_double(ways, value))
    return fmt::format("{}", value);
  const Scientific number = scientific(ways);
  return fmt::format("{}e{}", number.mantissa, number.exponent);
}

std::string decimal(PValue p) {
  return fits_double(p) ? fmt::format("{}", std::exp(p.log)) : tiny(p, 5);
}

// A share above this would be rounded to 100%.
constexpr double nearly_all = 1 - 1e-8;
constexpr const char* nearly_all_text = ">99.999999%";

std::string percent(double share) {
  const double size = std::abs(share);
  if (size == 0) return "0%";
  if (size == 1) return fmt::format("{:.0f}%", 100 * share);
  if (size < 1e-6) return fmt::format("{:.1e}%", 100 * share);
  if (share > nearly_all && share < 1) return nearly_all_text;
  const double nearest =
      std::min({size, std::abs(1 - size), size == 0.5 ? 1 : std::abs(size - 0.5)});
  return fmt::format(
      "{:.{}f}%", 100 * share,
      nearest >= 1e-4 ? 2 : std::min(-1 - int(std::floor(std::log10(std::max(nearest, 1e-9)))), 6));
}

std::string percent(const Ways& ways) {
  const double share = ratio(ways.count, ways.total);
  if (share > nearly_all && ways.count < ways.total) return nearly_all_text;
  return fits_double(ways, share) ? percent(share)
                                  : rounded(Ways{ways.count * 100, ways.total}) + "%";
}

std::string short_fraction(const Ways& ways) {
  if (words_in(ways.total) > 16) return {};
  const Rational reduced = fraction(ways.count, ways.total);
  return reduced.get_den() < 1'000'000 && reduced.get_den() > 1 ? reduced.get_str() : "";
}

std::string chance(const Rational& probability) {
  const Ways ways = ways_of(probability);
  const std::string exact = short_fraction(ways);
  return exact.empty() ? percent(ways) : fmt::format("{} ({})", exact, percent(ways));
}

std::string rounded(double number) {
  const double size = std::abs(number);
  return size >= 1e4 && size < 1e15 ? fmt::format("{:.1f}", number) : fmt::format("{:.5g}", number);
}

std::string rounded(const Ways& ways) {
  if (const double value = ratio(ways.count, ways.total); fits_double(ways, value))
    return rounded(value);
  const Scientific number = scientific(ways);
  return fmt::format("{:.2f}e{}", number.mantissa, number.exponent);
}

std::string rounded(PValue p) {
  return fits_double(p) ? fmt::format("{:.3g}", std::exp(p.log)) : tiny(p, 1);
}

std::string count_text(const Integer& count) {
  return fits_count(count) ? grouped(to_count(count)) : rounded(Ways{count, 1});
}

}  // namespace kybos
