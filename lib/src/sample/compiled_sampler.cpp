// Rolls a plain tree trial after trial, with the draws of a Roller and at several times its speed.

#include <array>
#include <utility>

#include "sample/sampler.hpp"
#include "sample/scalar_machine.hpp"
#include "sample/shortcuts.hpp"

namespace kybos::sample {
namespace {

class CompiledSampler final : public Sampler {
 public:
  CompiledSampler(syntax::NodePtr root, Meter meter)
      : root_(std::move(root)),
        machine_(source_, meter, count_slots(*root_)),
        step_(machine_.compile(*root_)),
        shortcuts_(source_, meter) {}

  void start(std::uint64_t seed, std::uint64_t block) override { source_.start(seed, block); }

  void roll(std::span<Value> results) override {
    if (!shortcuts_pay_) {
      for (Value& result : results) result = step_();
      return;
    }
    std::size_t misses = 0;
    for (std::size_t done = 0; done < results.size();) {
      const std::size_t followed = shortcuts_.follow(results.subspan(done));
      done += followed;
      if (followed > 0) continue;
      results[done++] = shortcuts_.is_full() ? step_() : shortcuts_.explore(*root_);
      ++misses;
    }
    shortcuts_pay_ = !shortcuts_.is_full() || 4 * misses <= results.size();
  }

  void count(std::size_t trials, Counter& counter) override {
    roll(std::span(batch_).first(trials));
    counter.add(batch_.data(), trials);
  }

 private:
  syntax::NodePtr root_;
  StreamSource source_;
  ScalarMachine machine_;
  ScalarMachine::Step step_;
  Shortcuts shortcuts_;
  bool shortcuts_pay_ = true;
  std::array<Value, batch_lanes> batch_{};
};

}  // namespace

std::unique_ptr<Sampler> compiled_sampler(const syntax::NodePtr& root, Meter meter) {
  return std::make_unique<CompiledSampler>(root, meter);
}

}  // namespace kybos::sample
