// What a seed gives must be the same on every machine. tests/data/fingerprint.csv has a hash of it
// for many rolls and commands. `./run fingerprint` rewrites the hashes, when the streams are meant
// to change.

#include <fstream>
#include <iomanip>
#include <sstream>

#include "kybos/simulate.hpp"
#include "support/commands.hpp"
#include "support/targets.hpp"

namespace kybos::test {
namespace {

using FingerprintRow = std::map<std::string, std::string>;

// `what` is a roll, and `which` an engine.
std::string seeded_counts(const std::string& what, const std::string& which) {
  const Tally tally =
      simulate(parse(what), {70'000, 2026, which == "boost" ? Engine::boost : Engine::vector});
  std::string text;
  for (const auto& [value, count] : tally.counts())
    text += std::to_string(value) + ':' + std::to_string(count) + ';';
  return text;
}

// `what` is the arguments as name=value, and `which` a column as table.column.
std::string seeded_cells(const std::string& command, const std::string& what,
                         const std::string& which) {
  reports::Arguments arguments{{"seed", {"2026"}}};
  std::istringstream words(what);
  for (std::string name, value; std::getline(words >> std::ws, name, '=') && words >> value;)
    arguments[name].emplace_back(value);
  const std::size_t dot = which.find('.');
  const Scratch folder;
  const std::string table = csv_of(run_on(command, arguments), which.substr(0, dot));
  std::string text;
  for (const auto& row : rows_of(folder.file(table).string()))
    text += row.at(which.substr(dot + 1)) + ';';
  return text;
}

std::string hash_of(const FingerprintRow& row) {
  const std::string text = row.at("command") == "simulate"
                               ? seeded_counts(row.at("what"), row.at("which"))
                               : seeded_cells(row.at("command"), row.at("what"), row.at("which"));
  std::uint64_t hash = 0;
  for (const char c : text) hash = hash * 1'000'003 + static_cast<unsigned char>(c);
  return std::to_string(hash);
}

}  // namespace

TEST_CASE("a seed gives what the fingerprint has, on every target", "[commands]") {
  for (const FingerprintRow& row : rows_of("fingerprint.csv")) {
    INFO(row.at("command") << ' ' << row.at("what") << ' ' << row.at("which"));
    const auto check = [&] { CHECK(hash_of(row) == row.at("hash")); };
    if (row.at("which") == "vector")
      on_every_target(check);
    else
      check();
  }
}

TEST_CASE("rewrite the fingerprint", "[.fingerprint]") {
  std::ostringstream text;
  text << "command,what,which,hash\n";
  for (const FingerprintRow& row : rows_of("fingerprint.csv")) {
    text << row.at("command") << ',' << std::quoted(row.at("what"), '"', '"') << ','
         << row.at("which") << ',' << hash_of(row) << '\n';
  }
  REQUIRE((std::ofstream(data("fingerprint.csv")) << text.str()).flush().good());
}

}  // namespace kybos::test
