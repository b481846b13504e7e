#include "anydice/variables.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::anydice {

void Variables::set(std::size_t name, Object value) {
  Binding& binding = bindings_[name];
  if (!is_own(name)) aside_.emplace_back(name, std::exchange(binding, {}));
  binding.value = std::move(value);
  binding.depth = depth();
  binding.run = scopes_.back().run;
  binding.changes = depth() == 0 ? std::exchange(context_.changes, {}) : Changes();
}

void Variables::note_read(std::size_t name) {
  const Binding& binding = bindings_[name];
  const std::string& spelling = code_.variables[name];
  if (!binding.value) {
    fail("the variable {} has no value here. {}", quote(spelling),
         spelling == "F" ? "A Fate die is d{-1..1}."
                         : fmt::format("Set it first, as in {}: 3.", shortened(spelling, 40)));
  }
  if (binding.run != scopes_[binding.depth].run) {
    context_.changes.set(carried_variable);
    carried_ = spelling;
  }
  Names& read = scopes_.back().read_of_callers;
  context_.budget.spend(as_double(read.size()));
  if (!is_own(name) && std::ranges::find(read, name) == read.end()) read.push_back(name);
}

void Variables::enter_call() {
  // Vectors double as they grow, and the interpreter keeps about as much again for each call.
  held_.set(4 * as_double(scopes_.size() * sizeof(Scope) + aside_.size() * sizeof(aside_[0])));
  scopes_.push_back({aside_.size()});
}

Variables::Names Variables::leave_call() {
  for (; aside_.size() > scopes_.back().first_aside; aside_.pop_back())
    bindings_[aside_.back().first] = std::move(aside_.back().second);
  Names read = std::move(scopes_.back().read_of_callers);
  scopes_.pop_back();
  for (const std::size_t name : read) note_read(name);
  return read;
}

}  // namespace kybos::anydice
