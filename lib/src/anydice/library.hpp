#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "anydice/code.hpp"
#include "anydice/object.hpp"

// The functions that every AnyDice program has, unless it defines its own with their signature.
namespace kybos::anydice {

struct BuiltIn {
  std::string_view signature;
  std::vector<Type> types;
  Object (*function)(std::span<const Object> arguments, Context& context);
};

const std::vector<BuiltIn>& library();
// Null if there is none.
const BuiltIn* built_in(std::string_view signature);

}  // namespace kybos::anydice
