#include "kybos/catalog.hpp"
#include "catalog/claims.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("the catalogue has the published faces, each with a source", "[catalog]") {
  for (const auto& row : rows_of("sets.csv")) {
    const DiceSet set = catalog(row.at("set"));
    CHECK(set[set.index(row.at("die"))].faces() == row.at("faces"));
  }
  for (const CatalogEntry& entry : catalog_entries()) CHECK(!entry.sources.empty());
  require_error([] { catalog("grimes"); }, "Did you mean grime?");
}

TEST_CASE("exactly the known wrong claims fail", "[catalog]") {
  std::vector<std::string> failed;
  std::size_t claims = 0;
  for (const CatalogEntry& entry : catalog_entries()) {
    for (const Claim& claim : claims_of(catalog(entry.name), {})) {
      ++claims;
      if (!claim.holds) failed.push_back(entry.name + ": " + claim.text.substr(0, 22));
    }
  }
  CHECK(claims > failed.size());
  CHECK(failed == std::vector<std::string>{
                      "four-player: no set for four player", "grime: C beats both A and D w",
                      "grime: any two dice are beate", "miwin: the dice are intransit",
                      "munoz-perera: each die beats floor(N",
                      "munoz-perera: each die beats floor(N",
                      "munoz-perera: each die beats floor(N", "sicherman: the coloured die is 1-"});
  CHECK(!evaluate_claim(catalog("efron"), "wrong | win A B | 1/2", {}).holds);
}

TEST_CASE("each claim that fails comes from one of five errata", "[catalog]") {
  std::map<std::string, std::vector<Erratum>> errata;
  std::vector<std::size_t> failures;
  for (const CatalogEntry& entry : catalog_entries()) {
    const DiceSet set = catalog(entry.name);
    const std::vector<Claim> claims = claims_of(set, {});
    for (const Claim& claim : claims) CHECK(claim.holds == claim.erratum.empty());
    errata[entry.name] = errata_of(set, claims, {});
    for (const Erratum& erratum : errata[entry.name]) failures.push_back(erratum.failures.size());
  }
  CHECK(failures == std::vector<std::size_t>{1, 2, 1, 3, 1});
  CHECK(
      errata["grime"].at(0).correction ==
      "With two dice each, C does not beat D: it wins 625/1296 of the rolls, and D wins 671/1296. "
      "No die beats both A and D, with one die or with two, so only 9 of 10 pairs of opponents "
      "have an answer.");
}

}  // namespace kybos::test
