#pragma once

#include <cmath>
#include <string>
#include <utility>

#include "kybos/control.hpp"

namespace kybos {

// Holds one job to its Limits. GMP and FLINT abort when memory runs out, so every large step is
// estimated here before it is taken.
class Budget {
 public:
  // `advice` ends each refusal.
  explicit Budget(const Control& control, std::string advice = {})
      : control_(control), advice_(std::move(advice)) {}

  // Counts work that is about to be done, and obeys a stop.
  void spend(double steps) {
    expect(steps);
    spent_ += steps;
    if (control_.stop.stop_requested()) stop();
    if (spent_ > next_report_) report();
  }

  // For a job whose length is not known: from now on, progress is the share of the work limit used.
  void report_progress() {
    if (control_.progress) next_report_ = report_every;
  }
  // Refuses now if this much more work would pass the limit.
  void expect(double steps) const {
    if (!affords(steps)) refuse_work(spent_ + steps);
  }
  // Refuses now if a loop that began when `since` was spent is on course to pass the limit. Early
  // turns may be dearer than later ones, so it gets the benefit of the doubt.
  void forecast(double since, double done, double total) const {
    if (done >= 2) expect((spent_ - since) / done * (total - done) / 4);
  }
  void reserve(double bytes) const;

  [[nodiscard]] bool affords(double steps) const { return spent_ + steps <= control_.limits.work; }
  [[nodiscard]] double spent() const { return spent_; }
  [[nodiscard]] const Control& control() const { return control_; }

  [[noreturn]] static void stop();

 private:
  static constexpr double report_every = 1e8;

  void report();
  [[noreturn]] void refuse_work(double steps) const;

  const Control& control_;
  std::string advice_;
  double spent_ = 0;
  double next_report_ = HUGE_VAL;
};

// Refuses a table of more rows than the limit allows.
void check_rows(double rows, const Limits& limits);

}  // namespace kybos
