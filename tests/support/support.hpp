#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "kybos/error.hpp"
#include "kybos/exact.hpp"

// GMP's own operator<< is compiled for one standard library only.
template <typename Kind, typename Expression>
struct Catch::StringMaker<__gmp_expr<Kind, Expression>> {
  static std::string convert(const __gmp_expr<Kind, Kind>& number) { return number.get_str(); }
};

namespace kybos::test {

std::filesystem::path data(const std::string& name);

// The rows of a file in tests/data, by column name. It does not use the reader that is under test.
std::vector<std::map<std::string, std::string>> rows_of(const std::string& name);

using Chances = std::map<Value, Rational>;
Chances chances(const Distribution& distribution);
inline Distribution exact(const std::string& text, std::optional<int> depth = {}) {
  return distribution(parse(text, {depth}));
}

inline Distribution solved_in(const std::string& text, Arithmetic arithmetic,
                              const ParseOptions& options = {}) {
  return distribution(parse(text, options), {.arithmetic = arithmetic});
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

// Requires that the call throws an error of this kind whose message has this text.
void require_error(const std::function<void()>& call, const std::string& text,
                   Error::Kind kind = Error::Kind::input);

// Matches a text that has this one in it. Catch2 3 has renamed its matcher.
inline auto containing(const std::string& part) {
#if CATCH_VERSION_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

// A folder that is removed afterwards.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const {
    return path_ / name;
  }
  [[nodiscard]] std::filesystem::path file(const std::string& content,
                                           const std::string& name = "file.csv") const;

 private:
  std::filesystem::path path_;
};

std::string content_of(const std::filesystem::path& path);

}  // namespace kybos::test
