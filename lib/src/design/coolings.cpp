// One slow cooling does better than many quick ones, but easy problems should not wait for it. So
// each cooling is twice as long as the last, and one that would take a good part of the remaining
// time takes all of it.

#include "design/coolings.hpp"

#include <atomic>
#include <cmath>
#include <mutex>
#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "design/checkpoint.hpp"
#include "design/deadline.hpp"

namespace kybos::design {
namespace {

constexpr double first_sweeps = 200;
constexpr double seconds_between_saves = 30;

// Random orders of the dice, end to end.
Word random_segment(std::size_t dice, std::size_t copies, sample::Source& random) {
  Word segment(dice * copies);
  for (std::size_t i = 0; i < segment.size(); ++i) {
    segment[i] = static_cast<Letter>(i % dice);
    std::swap(segment[i], segment[i - random.up_to(i % dice)]);
  }
  return segment;
}

class Coolings {
 public:
  Coolings(const Problem& problem, const CoolingOptions& options, const Control& control)
      : problem_(problem),
        options_(options),
        control_(control),
        deadline_(options.time, control),
        state_{.problem = problem.name, .seed = options.seed} {
    if (!is_saved(options.save)) return;
    if (options.resume || is_same_success(options.save, state_, options.force))
      state_ = load_checkpoint(options.save, problem.name, problem.dice, problem.copies);
  }

  Word run() {
    const Control threads = unstoppable(control_);
    run_tasks(worker_count(threads, ~std::uint64_t{0}), threads,
              [&](unsigned /*worker*/, std::uint64_t /*task*/) {
                try {
                  do {
                    run_cooling(take_number());
                  } while (!over());
                } catch (...) {
                  ended_ = true;
                  throw;
                }
              });
    if (!options_.save.empty()) save_checkpoint(options_.save, state_);
    return state_.best;
  }

 private:
  [[nodiscard]] bool over() const { return ended_ || deadline_.passed(); }

  std::uint64_t take_number() {
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : state_.unfinished) {
      if (taken_.insert(entry.first).second) return entry.first;
    }
    taken_.insert(state_.started);
    return state_.started++;
  }

  Cooling cooling_for(std::uint64_t number, sample::StreamSource& random) {
    const std::scoped_lock lock(mutex_);
    const auto saved = state_.unfinished.find(number);
    const bool fresh = saved == state_.unfinished.end();
    const std::uint64_t seed =
        fresh ? state_.seed
              : sample::derive_seed(state_.seed, std::llround(saved->second.fraction * 1e6));
    random.draw_from(sample::search_streams_for(seed, number));
    return fresh ? Cooling{random_segment(problem_.dice, problem_.copies, random)} : saved->second;
  }

  void run_cooling(std::uint64_t number) {
    sample::StreamSource random;
    const Cooling start = cooling_for(number, random);
    const auto annealer = problem_.start(start.segment, number, random);
    const double sweeps =
        options_.sweeps > 0
            ? as_double(options_.sweeps)
            : first_sweeps * std::exp2(as_double(std::min<std::uint64_t>(number, 40)));
    const double steps = sweeps * as_double(start.segment.size());
    const double stage = std::clamp(std::floor(steps / 200), 1.0, 1e5);
    const double began = deadline_.elapsed();
    bool by_clock = false;
    for (double fraction = start.fraction;;) {
      record(number, *annealer, fraction);

      if (fraction >= 1 || over()) return;
      const double before = deadline_.elapsed();
      annealer->run(static_cast<std::uint64_t>(stage), {fraction, by_clock});
      const double took = deadline_.elapsed() - before;
      const double left = std::max(deadline_.left(), 0.0) + took;
      // The first hundredth of a cooling shows how long all of it would take.
      const double done = fraction - start.fraction;
      if (options_.sweeps == 0 && done >= 0.01 && done < 0.02) {
        by_clock = by_clock || (deadline_.elapsed() - began) / done * (1 - fraction) > left / 5;
      }
      fraction +=
          by_clock ? std::min(1.02 * (1 - fraction) * took / left + 1e-6, 1.0) : stage / steps;
    }
  }

  void record(std::uint64_t number, const Annealer& annealer, double fraction) {
    const std::scoped_lock lock(mutex_);
    if (state_.best.empty() || annealer.energy() < state_.best_energy) {
      state_.best = annealer.segment();
      state_.best_energy = annealer.energy();
    }
    if (state_.best_energy == 0) ended_ = true;
    if (fraction >= 1)
      state_.unfinished.erase(number);
    else
      state_.unfinished[number] = {annealer.segment(), fraction};

    const double now = deadline_.elapsed();
    if (control_.progress && now - reported_ > 0.2) {
      reported_ = now;
      control_.progress({deadline_.fraction(),
                         fmt::format("{} to go", counted(state_.best_energy, problem_.unit))});
    }
    if (!options_.save.empty() && now >= next_save_) {
      next_save_ = now + seconds_between_saves;
      save_checkpoint(options_.save, state_);
    }
  }

  const Problem& problem_;
  const CoolingOptions& options_;
  const Control& control_;
  Deadline deadline_;
  std::atomic<bool> ended_ = false;
  std::mutex mutex_;  // Guards the rest
  Checkpoint state_;
  std::set<std::uint64_t> taken_;
  double reported_ = 0;

  double next_save_ = 0;  // The first comes at once, to show early that the file can be written.
};

}  // namespace

void check_options(const CoolingOptions& options) {
  if (options.resume && options.save.empty())
    fail("a search can only resume from the file that it saves to.");
}

Word cool(const Problem& problem, const CoolingOptions& options, const Control& control) {
  return Coolings(problem, options, control).run();
}

}  // namespace kybos::design
