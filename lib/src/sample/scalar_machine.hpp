#pragma once

#include <functional>
#include <vector>

#include "sample/roller.hpp"
#include "sample/source.hpp"

namespace kybos::sample {

// Compiles a plain tree into steps that roll one trial. They draw just what the Roller would, and
// leave to it the pools in which a die can take more than one draw.
class ScalarMachine {
 public:
  // A constant or a name takes no call.
  struct Step {
    const Value* known = nullptr;
    std::function<Value()> compute{};

    Value operator()() const { return known != nullptr ? *known : compute(); }
  };

  ScalarMachine(StreamSource& source, Meter meter, std::size_t slots);

  Step compile(const syntax::Node& node);

 private:
  Step compile_operation(const syntax::Node& node);
  Step compile_pool(const syntax::Node& node);
  template <typename Score>
  Step compile_sum(const syntax::Node& node, Score score);
  template <typename Face>
  Step compile_kept(const syntax::Node& node, std::vector<Face>& table);
  template <typename Total>
  Step with_count_and_sides(const syntax::Node& node, Total total);
  template <typename Take>
  void roll_dice(const syntax::Die& die, Value count, syntax::Range run, Take take);

  StreamSource& source_;
  Meter meter_;
  Roller roller_;  // It holds the names.
  std::vector<std::int16_t> short_table_;
  std::vector<std::int32_t> table_;
};

}  // namespace kybos::sample
