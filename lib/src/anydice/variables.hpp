#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "anydice/code.hpp"
#include "anydice/object.hpp"

// AnyDice's scope is dynamic: a name means the latest variable that a call still running has set.
// Each name has one place. A call that sets it puts the old value aside until it returns.
namespace kybos::anydice {

class Variables {
 public:
  using Names = std::vector<std::size_t>;

  Variables(const Code& code, Context& context)
      : code_(code), context_(context), bindings_(code.variables.size()), held_(context.budget) {}

  // Null if it has no value.
  [[nodiscard]] const Object* find(std::size_t name) const {
    return bindings_[name].value ? &*bindings_[name].value : nullptr;
  }
  // It fails if there is none.
  const Object& read(std::size_t name) {
    const Binding& binding = bindings_[name];
    if (binding.run != scopes_.back().run) note_read(name);
    context_.changes |= binding.changes;
    return *binding.value;
  }
  // Outside a function, the variable takes over the context's changes.
  void set(std::size_t name, Object value);
  // Whether setting it would let its value go, and not put it aside.
  [[nodiscard]] bool is_own(std::size_t name) const { return bindings_[name].depth == depth(); }

  void enter_call();
  void start_case() { scopes_.back().run = ++runs_; }
  // Gives the names that it read of its callers.
  Names leave_call();
  [[nodiscard]] std::size_t depth() const { return scopes_.size() - 1; }

  // The last name whose value was read from an earlier case.
  [[nodiscard]] std::string_view carried() const { return carried_; }

 private:
  struct Binding {
    std::optional<Object> value{};
    std::size_t depth = 0;
    std::uint64_t run = highest_count;  // In which it was set
    Changes changes{};
  };
  struct Scope {
    std::size_t first_aside = 0;
    std::uint64_t run = 0;  // Each case of each call has a number of its own.
    Names read_of_callers{};
  };

  void note_read(std::size_t name);

  const Code& code_;
  Context& context_;
  std::vector<Binding> bindings_;
  std::vector<std::pair<std::size_t, Binding>> aside_;
  std::vector<Scope> scopes_{1};
  std::uint64_t runs_ = 0;
  std::string_view carried_;
  HeldMemory held_;
};

}  // namespace kybos::anydice
