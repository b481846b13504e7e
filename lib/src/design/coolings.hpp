#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "design/word.hpp"
#include "kybos/control.hpp"
#include "sample/source.hpp"

namespace kybos::design {

// Improves a segment of a word as it cools.
class Annealer {
 public:
  Annealer() = default;
  virtual ~Annealer() = default;
  Annealer(const Annealer&) = delete;
  Annealer& operator=(const Annealer&) = delete;

  // How far a cooling has come.
  struct Stage {
    double fraction;  // Of the way from hot to cold
    bool by_clock;    // Its pace is set by the time that is left, so no seed repeats it
  };
  // Makes this many steps, or fewer if the energy reaches 0.
  virtual void run(std::uint64_t steps, Stage stage) = 0;

  // That of the segment, which is 0 once it meets the request.
  [[nodiscard]] virtual std::int64_t energy() const = 0;
  [[nodiscard]] virtual Word segment() const = 0;
};

struct Problem {
  std::string name;  // Tells its checkpoints from those of any other
  std::size_t dice;
  std::size_t copies;     // Of each die in a segment
  std::string_view unit;  // Of the energy
  // Takes the first segment of a cooling, and that cooling's number.
  std::function<std::unique_ptr<Annealer>(Word, std::uint64_t, sample::StreamSource&)> start;
};

// The fields of a public request that say how to cool.
struct CoolingOptions {
  double time;
  std::uint64_t seed;
  std::uint64_t sweeps;
  std::filesystem::path save;
  bool resume;
  bool force;
};
CoolingOptions cooling_options_of(const auto& search) {
  return {search.time, search.seed, search.sweeps, search.save, search.resume, search.force};
}
// Fails if they make no sense.
void check_options(const CoolingOptions& options);

// Runs coolings on every thread until one reaches energy 0 or the time is up. Returns the best
// segment.
Word cool(const Problem& problem, const CoolingOptions& options, const Control& control);

}  // namespace kybos::design
