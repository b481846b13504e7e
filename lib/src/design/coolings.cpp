// One slow cooling does better than many quick ones, but easy problems should not wait for it. So
// each cooling is twice as long as the last, and one that would take a good part of the remaining
// time takes all of it.

#include "design/coolings.hpp"

#include <boost/crc.hpp>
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

// A long word needs heat for its faces to leave their first bands of values: starting at 0.75
// leaves half the energy that starting at 0.55 does. A short one is solved by a lucky fluctuation,
// which is likeliest near 0.2.
double temperature_at(double fraction, std::size_t letters) {
  constexpr std::size_t most_short = 200;
  return letters <= most_short ? 0.26 + (0.15 - 0.26) * fraction : 0.75 + (0.07 - 0.75) * fraction;
}

std::string name_of(const Pairings& pairings, std::size_t order, std::size_t copies) {
  boost::crc_32_type crc;
  for (const auto& [winner, loser] : pairings.pairs()) {
    const std::string pair = fmt::format("{}>{},", winner, loser);
    crc.process_bytes(pair.data(), pair.size());
  }
  return fmt::format("{} dice, {} faces, symmetry {}, pairs {:08x}", pairings.names().size(),
                     order * copies, order, crc.checksum());
}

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
  Coolings(const Pairings& pairings, const Symmetry& symmetry, std::size_t copies,
           const TournamentSearch& search, const Control& control)
      : pairings_(pairings),
        symmetry_(symmetry),
        copies_(copies),
        search_(search),
        control_(control),
        deadline_(search.time, control),
        state_{.problem = name_of(pairings, symmetry.size(), copies), .seed = search.seed} {
    if (!is_saved(search.save)) return;
    if (search.resume)
      state_ = load_checkpoint(search.save, state_.problem, pairings.names().size(), copies);
    else
      check_replaceable(search.save);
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
    if (!search_.save.empty()) save_checkpoint(search_.save, state_);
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

  Cooling cooling_for(std::uint64_t number, sample::Source& random) {
    const std::scoped_lock lock(mutex_);
    const auto saved = state_.unfinished.find(number);
    const bool fresh = saved == state_.unfinished.end();
    random.start(fresh
                     ? state_.seed
                     : sample::derive_seed(state_.seed, std::llround(saved->second.fraction * 1e6)),
                 number);
    return fresh ? Cooling{random_segment(pairings_.names().size(), copies_, random)}
                 : saved->second;
  }

  void run_cooling(std::uint64_t number) {
    sample::StreamSource random;
    const Cooling start = cooling_for(number, random);
    WordAnnealer annealer(pairings_, symmetry_, start.segment, random);
    const double sweeps =
        search_.sweeps > 0
            ? as_double(search_.sweeps)
            : first_sweeps * std::exp2(as_double(std::min<std::uint64_t>(number, 40)));
    const double steps = sweeps * as_double(start.segment.size());
    const double stage = std::clamp(std::floor(steps / 200), 1.0, 1e5);
    const double began = deadline_.elapsed();
    bool by_clock = false;
    for (double fraction = start.fraction;;) {
      record(number, annealer, fraction);

      if (fraction >= 1 || over()) return;
      const double before = deadline_.elapsed();
      annealer.run(static_cast<std::uint64_t>(stage),
                   temperature_at(fraction, start.segment.size()));
      const double took = deadline_.elapsed() - before;
      const double left = std::max(deadline_.left(), 0.0) + took;
      // The first hundredth of a cooling shows how long all of it would take.
      const double done = fraction - start.fraction;
      if (search_.sweeps == 0 && done >= 0.01 && done < 0.02) {
        by_clock = by_clock || (deadline_.elapsed() - began) / done * (1 - fraction) > left / 5;
      }
      fraction +=
          by_clock ? std::min(1.02 * (1 - fraction) * took / left + 1e-6, 1.0) : stage / steps;
    }
  }

  void record(std::uint64_t number, const WordAnnealer& annealer, double fraction) {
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
      control_.progress(
          {deadline_.fraction(), fmt::format("{} to go", counted(state_.best_energy, "swap"))});
    }
    if (!search_.save.empty() && now >= next_save_) {
      next_save_ = now + seconds_between_saves;
      save_checkpoint(search_.save, state_);
    }
  }

  const Pairings& pairings_;
  const Symmetry& symmetry_;
  std::size_t copies_;
  const TournamentSearch& search_;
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

Word cool(const Pairings& pairings, const Symmetry& symmetry, std::size_t copies,
          const TournamentSearch& search, const Control& control) {
  return Coolings(pairings, symmetry, copies, search, control).run();
}

}  // namespace kybos::design
