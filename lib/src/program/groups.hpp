#pragma once

#include <algorithm>
#include <cstddef>
#include <unordered_map>
#include <vector>

namespace kybos::program {

// Disjoint sets of numbers. Each starts in a group by itself.
class Groups {
 public:
  void unite(const std::vector<std::size_t>& members) {
    for (const std::size_t member : members) {
      const std::size_t a = first_of(members[0]);
      const std::size_t b = first_of(member);
      if (a != b) earlier_[std::max(a, b)] = std::min(a, b);
    }
  }

  // The lowest member of its group.
  std::size_t first_of(std::size_t member) {
    for (auto link = earlier_.find(member); link != earlier_.end(); link = earlier_.find(member)) {
      if (const auto next = earlier_.find(link->second); next != earlier_.end())
        link->second = next->second;
      member = link->second;
    }
    return member;
  }

 private:
  std::unordered_map<std::size_t, std::size_t> earlier_;
};

}  // namespace kybos::program
