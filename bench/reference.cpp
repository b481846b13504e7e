#include "reference.hpp"

#include <fstream>
#include <stdexcept>

namespace {

// Between quotation marks, a comma is text and a doubled mark stands for one.
std::vector<std::string> cells_of(const std::string& line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  char last = '\0';
  for (const char c : line) {
    if (c == '"') quoted = !quoted;
    if (c == ',' && !quoted) {
      cells.emplace_back();
    } else if (c != '"' || (quoted && last == '"')) {
      cells.back() += c;
    }
    last = c;
  }
  return cells;
}

// Without the header.
std::vector<std::vector<std::string>> rows_of(const std::string& name) {
  std::ifstream file(KYBOS_DATA + name);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("Cannot read " KYBOS_DATA + name);
  std::vector<std::vector<std::string>> rows;
  while (std::getline(file, line)) rows.push_back(cells_of(line));
  return rows;
}

}  // namespace

std::vector<ReferenceGame> reference_games(const std::string& file) {
  std::vector<ReferenceGame> games;
  for (const std::vector<std::string>& cells : rows_of(file))
    games.push_back({cells.at(0), cells.at(1)});
  return games;
}

std::string reference_game(const std::string& file, const std::string& id) {
  for (const ReferenceGame& game : reference_games(file)) {
    if (game.id == id) return game.text;
  }
  throw std::runtime_error("There is no game " + id);
}

std::vector<ReferenceProgram> reference_programs() {
  std::vector<ReferenceProgram> programs;
  for (const std::vector<std::string>& cells : rows_of("programs.csv")) {
    const int id = std::stoi(cells.at(0));
    if (programs.empty() || programs.back().id != id)
      programs.push_back({id, cells.at(1), cells.at(2)});
  }
  return programs;
}
