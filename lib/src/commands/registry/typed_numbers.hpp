#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kybos/number.hpp"

// Numbers as people type them for a parameter, which each function mentions if it fails.
namespace kybos::reports {

// The most values in one list, and the most combinations of several.
inline constexpr std::size_t most_swept = 10'000;

// Whole numbers may be written 1e9, 1_000 or 1,000.
Value typed_value(std::string_view parameter, const std::string& text);
std::uint64_t typed_count(std::string_view parameter, const std::string& text, std::uint64_t least);
// "1,2", "1..4" or "200..600:50".
std::vector<Value> typed_values(std::string_view parameter, const std::string& text);
// "0.05" or "5%".
Rational typed_number(std::string_view parameter, const std::string& text);
// "2e9", "500M" or "4GB".
double typed_bytes(std::string_view parameter, const std::string& text);

}  // namespace kybos::reports
