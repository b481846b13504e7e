#pragma once

#include <string>
#include <vector>

// A program of tests/data/programs.csv.
struct ReferenceProgram {
  int id = 0;
  std::string text;
  std::string outcome;  // The first that is listed, or "mean"
};

// Each program once, in the order of the file.
std::vector<ReferenceProgram> reference_programs();

// A game of tests/data/games.csv, language.csv or decisions.csv.
struct ReferenceGame {
  std::string id;
  std::string text;
};

std::vector<ReferenceGame> reference_games(const std::string& file);
// The text of one of them.
std::string reference_game(const std::string& file, const std::string& id);
