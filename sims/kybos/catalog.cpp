#include "command.hpp"

namespace kybos::cli {

Command catalog_command() {
  return {"catalog",
          "The built-in sets, or the dice of one",
          "catalog grime",
          {{{"NAME", "", "A set in the catalogue"}}},
          [](Invocation& in) { return reports::catalog(in.text("NAME"), in.control); }};
}

}  // namespace kybos::cli
