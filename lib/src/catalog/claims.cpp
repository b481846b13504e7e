// Checks what was published about a set. A claim names a query and the published answer, and the
// two are compared. No verdict is stored, and the figures in a correction are queries too.

#include "catalog/claims.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "catalog/queries.hpp"

namespace kybos {
namespace {

// Puts the answer in the place of each <query>.
std::string with_answers(std::string text, const DiceSet& set, const Control& control) {
  for (auto start = text.find('<'); start != std::string::npos; start = text.find('<', start)) {
    const std::size_t length = text.find('>', start) - start + 1;
    text.replace(start, length, answer_query(set, text.substr(start + 1, length - 2), control));
  }
  return text;
}

}  // namespace

Claim evaluate_claim(const DiceSet& set, std::string_view line, const Control& control) {
  const auto parts = split(line, "|");
  if (parts.size() != 3 && parts.size() != 4)
    fail("{}: cannot read the claim {}.", set.name(), quote(line));
  const std::string computed = answer_query(set, parts[1], control);
  const auto number = try_number(parts[2]);  // So that 10/16 is 5/8
  const bool holds = number ? number == try_number(computed) : parts[2] == computed;
  return {parts[0], parts[2], computed, holds, parts.size() == 4 ? parts[3] : ""};
}

std::vector<Claim> claims_of(const DiceSet& set, const Control& control) {
  std::vector<Claim> claims;
  for (const std::string& line : find_catalog_file(set.name())->field("claim"))
    claims.push_back(evaluate_claim(set, line, control));
  return claims;
}

std::vector<Erratum> errata_of(const DiceSet& set, const std::vector<Claim>& claims,
                               const Control& control) {
  std::vector<Claim> failures = claims;
  std::erase_if(failures, [](const Claim& claim) { return claim.holds; });
  std::vector<Erratum> errata;
  for (const std::string& line : find_catalog_file(set.name())->field("erratum")) {
    const auto parts = split(line, "|");
    const auto comes_from_it = [&](const Claim& claim) { return claim.erratum == parts.at(0); };
    Erratum erratum{parts.at(1), with_answers(parts.at(2), set, control)};
    std::ranges::copy_if(failures, std::back_inserter(erratum.failures), comes_from_it);
    if (std::erase_if(failures, comes_from_it) > 0) errata.push_back(std::move(erratum));
  }
  for (const Claim& claim : failures)
    errata.push_back({fmt::format("The claim \"{}\"", claim.text),
                      fmt::format("Published: {}. Computed: {}.", claim.published, claim.computed),
                      {claim}});
  return errata;
}

std::string claims_summary(const std::vector<Claim>& claims) {
  return fmt::format("{} of {} hold.", std::ranges::count(claims, true, &Claim::holds),
                     counted(claims.size(), "published claim"));
}

}  // namespace kybos
