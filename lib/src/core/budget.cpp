#include "core/budget.hpp"

#include "core/fail.hpp"

namespace kybos {

void Budget::reserve(double bytes) const {
  if (bytes <= control_.limits.memory) return;
  refuse(
      "this needs about {:.2g} bytes of memory, and the limit is {:g}. Raise it with "
      "--max-memory{}.",
      bytes, control_.limits.memory, advice_);
}

void Budget::stop() { throw Error(Error::Kind::stopped, "stopped before the work was done."); }

void Budget::report() {
  next_report_ = spent_ + report_every;
  control_.progress({spent_ / control_.limits.work, "of the work limit"});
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
