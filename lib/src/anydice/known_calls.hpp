#pragma once

#include <boost/container_hash/hash.hpp>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "anydice/code.hpp"
#include "anydice/object.hpp"

// The results of calls that took long. A recursion that makes the same call in several cases then
// grows with its depth, and not as a power of it.
//
// A function cannot change its callers' variables, but it can read them. So a call is known again
// only if those that it read still have the same values.
namespace kybos::anydice {

struct KnownCall {
  std::vector<Object> arguments;
  std::vector<std::pair<std::size_t, Object>> variables_read;
  Object result;
  Changes changes;
};

bool are_same(const Object& a, const Object& b, Budget& budget);

class KnownCalls {
 public:
  explicit KnownCalls(Budget& budget) : budget_(budget), held_(budget) {}

  // The latest call with these arguments at this depth, or null.
  const KnownCall* find(const Function& function, std::size_t depth,
                        std::span<const Object> arguments);
  void add(const Function& function, std::size_t depth, KnownCall call);
  void clear();

 private:
  using Key = std::pair<std::size_t, std::size_t>;  // The depth, and a hash of the arguments
  Key key_of(std::size_t depth, std::span<const Object> arguments);

  Budget& budget_;
  HeldMemory held_;
  std::map<const Function*, std::unordered_map<Key, KnownCall, boost::hash<Key>>> calls_;
};

}  // namespace kybos::anydice
