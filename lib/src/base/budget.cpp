#include "base/budget.hpp"

#include <algorithm>
#include <ctime>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"

namespace kybos {
namespace {

thread_local Account* shared_account = nullptr;

// This thread's own time, which neither a busy machine nor a suspended one adds to.
double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return as_double(now.tv_sec) * 1e9 + as_double(now.tv_nsec);
}

}  // namespace

OneJob::OneJob() {
  if (shared_account == nullptr) shared_account = &account_;
}

OneJob::~OneJob() {
  if (shared_account == &account_) shared_account = nullptr;
}

Budget::Budget(const Control& control, std::string advice)
    : control_(control),
      advice_(std::move(advice)),
      account_(shared_account != nullptr ? *shared_account : own_) {}

void Budget::stop() { throw Error(Error::Kind::stopped, "stopped before the work was done."); }

// A step stands for a nanosecond. The clock overrules the estimates only when they are wrong by a
// factor of two, so that a job is nearly always accepted or refused alike on every run.
void Budget::check() {
  constexpr double slowest_step = 2;
  const double timed = thread_nanoseconds() / slowest_step;
  if (!clock_offset_) clock_offset_ = charged() - timed;
  account_.overrun = std::max(account_.overrun, *clock_offset_ + timed - account_.steps);
  since_check_ = 0;
  if (charged() < next_report_) return;
  // Progress goes by whole marks, so that it does not depend on how late this check came.
  const double mark = std::floor(charged() / report_every) * report_every;
  next_report_ = mark + report_every;
  control_.progress({mark / control_.limits.work, "of the work limit"});
}

void Budget::refuse_memory(double bytes) const {
  refuse(
      "this needs about {:.2g} bytes of memory, and the limit is {:g}. Raise it with "
      "--max-memory{}.",
      bytes, control_.limits.memory, advice_);
}

void Budget::refuse_work(double steps) const {
  refuse(
      "this needs {:.2g} steps of work or more, and the limit is {:g}. Raise it with "
      "--max-work{}.",
      steps, control_.limits.work, advice_);
}

void check_rows(double rows, const Limits& limits) {
  if (rows <= limits.rows) return;
  refuse(
      "this table would have {:.3g} rows, and the limit is {:g}. Raise it with --max-rows, or "
      "ask for a smaller table with --table.",
      rows, limits.rows);
}

}  // namespace kybos
