#pragma once

#include <sstream>
#include "binding.hpp"

namespace kybos::python {

// Rows are computed later, under the stop of the call that made the report.
template <typename Content>
struct Live {
  Content content;
  std::stop_source source;

  template <typename Write>
  [[nodiscard]] std::string written(Write write) const {
    return interruptible(source, [&] {
      std::ostringstream out;
      write(out);
      return out.str();
    });
  }
};
using LiveTable = Live<Table>;
using LiveReport = Live<Report>;

}  // namespace kybos::python
