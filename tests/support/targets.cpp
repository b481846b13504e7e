#include "support/targets.hpp"

// clang-format off
#include "sample/targets.hpp"
#include <hwy/targets.h>
// clang-format on

#include "sample/draw_kernels.hpp"
#include "support/support.hpp"

namespace kybos::test {

void on_every_target(const std::function<void()>& check) {
  std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (std::ranges::count(targets, HWY_STATIC_TARGET) == 0) targets.push_back(HWY_STATIC_TARGET);
  std::vector<const void*> tables;
  for (const std::int64_t target : targets) {
    INFO("On " << hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    CHECK(std::ranges::count(tables, &sample::draw_kernels()) == 0);
    tables.push_back(&sample::draw_kernels());
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace kybos::test
