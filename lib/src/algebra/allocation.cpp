#include "algebra/allocation.hpp"

#include <cstdlib>

#include "algebra/flint.hpp"

namespace kybos::algebra {
namespace {

void (*failure_handler)() = nullptr;

void* checked(void* memory) {
  if (memory == nullptr) failure_handler();
  return memory;
}

void* allocate(std::size_t bytes) { return checked(std::malloc(bytes)); }
void* reallocate(void* old, std::size_t bytes) { return checked(std::realloc(old, bytes)); }

}  // namespace

void on_allocation_failure(void (*handler)()) {
  failure_handler = handler;
  mp_set_memory_functions(
      allocate,
      [](void* old, std::size_t /*old_bytes*/, std::size_t bytes) {
        return reallocate(old, bytes);
      },
      nullptr);
  __flint_set_memory_functions(
      allocate,
      [](std::size_t count, std::size_t bytes) { return checked(std::calloc(count, bytes)); },
      reallocate, std::free);
}

}  // namespace kybos::algebra
