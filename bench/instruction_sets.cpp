#include "instruction_sets.hpp"

// clang-format off
#include "sample/targets.hpp"
#include <hwy/targets.h>
// clang-format on

namespace {

void allow_only(std::int64_t target) {
  hwy::SetSupportedTargetsForTest(target);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

}  // namespace

std::vector<InstructionSet> instruction_sets() {
  const std::int64_t best = hwy::SupportedAndGeneratedTargets().front();
  if (best == HWY_AVX3) return {{"AVX-512", best}, {"AVX2", HWY_AVX2}};
  return {{hwy::TargetName(best), best}};
}

UsingInstructions::UsingInstructions(const InstructionSet& set) { allow_only(set.target); }

UsingInstructions::~UsingInstructions() { allow_only(0); }  // To Highway, 0 means any.
