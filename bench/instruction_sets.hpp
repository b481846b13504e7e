#pragma once

#include <cstdint>
#include <string>
#include <vector>

struct InstructionSet {
  std::string name;
  std::int64_t target;  // Highway's
};

// The one that kybos chooses on this machine and, if that is AVX-512, AVX2 as well.
std::vector<InstructionSet> instruction_sets();

// kybos uses this set while the object lives.
class UsingInstructions {
 public:
  explicit UsingInstructions(const InstructionSet& set);
  ~UsingInstructions();
  UsingInstructions(const UsingInstructions&) = delete;
  UsingInstructions& operator=(const UsingInstructions&) = delete;
};
