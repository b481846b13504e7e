#pragma once

#include <cstddef>
#include <kybos/kybos.hpp>
#include <stdexcept>
#include <string>
#include <vector>

// What the studies share. A study needs only this and the public API, so each is a model to copy.
namespace study {

// What the command line asks for.
struct Setup {
  kybos::DiceSet dice;  // An ordinary die, for a study that takes no set
  kybos::Sampling sampling;
  kybos::Control control;

  // Each row of a table gets rolls of its own: its seed is the study's plus its place.
  [[nodiscard]] kybos::Sampling sampling_of_row(std::size_t row) const {
    return {.trials = sampling.trials, .seed = sampling.seed + row};
  }
  // To be thrown.
  [[nodiscard]] std::invalid_argument unsuitable(const std::string& reason) const {
    return std::invalid_argument("the set '" + dice.name() +
                                 "' does not suit this study: " + reason);
  }
};

struct Result {
  kybos::Experiment experiment;
  kybos::Report details;  // Its tables gain the columns trials and seed
};

struct Study {
  std::string name;
  std::string summary;
  std::string default_set;  // Empty if it takes none
  kybos::Sampling default_sampling;
  Result (*conduct)(const Setup&);
};

// The main function of a study. It prints the write-up, and writes it into a folder.
int run(const Study& study, int argc, char** argv);

using Row = std::vector<kybos::Cell>;

// A table from rows that are already known.
kybos::Table table_of(std::string name, std::vector<std::string> columns, std::vector<Row> rows);

// GMP takes a 64-bit integer directly only where that is a long.
kybos::Integer whole(auto number) { return kybos::Integer(std::to_string(number)); }

// Wins minus losses: exactly, and for each match that was played.
kybos::Rational edge_of(const kybos::Duel& chances);
double edge_of(const kybos::Tally& played);

// Measures the edge of `a` over `b`, which are both expressions or both players.
template <typename Side>
kybos::Measurement measure_edge(const std::string& name, const Side& a, const Side& b,
                                const kybos::Match& match, const kybos::Sampling& sampling,
                                const kybos::Control& control) {
  const auto trials = [&](const kybos::Sampling& some) {
    return kybos::play(a, b, match, some, control);
  };
  return kybos::measure({.name = name, .outcome = 1, .minus = -1},
                        kybos::distribution(kybos::duel(a, b, match, control)), trials, sampling);
}

}  // namespace study
