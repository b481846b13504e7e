// Rolls trial after trial with a Roller.

#include "sample/roller.hpp"
#include "sample/sampler.hpp"

namespace kybos::sample {
namespace {

class ReferenceSampler final : public Sampler {
 public:
  ReferenceSampler(program::ProgramPtr program, Meter meter)
      : program_(std::move(program)),
        source_(boost_source()),
        roller_(program_->slots, *source_, meter) {}

  void start(std::uint64_t seed, std::uint64_t block) override { source_->start(seed, block); }

  void roll(std::span<Value> results) override {
    for (Value& result : results) result = roller_.play(*program_);
  }

  void count(std::size_t trials, Tallier& tallier) override {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < trials; ++i) {
      if (const auto result = roller_.attempt(*program_)) batch_[kept++] = *result;
    }
    tallier.add(batch_.data(), kept);
    tallier.discard(trials - kept);
  }

 private:
  program::ProgramPtr program_;
  std::unique_ptr<Source> source_;
  Roller roller_;
  std::array<Value, batch_lanes> batch_{};
};

}  // namespace

std::unique_ptr<Sampler> reference_sampler(const program::ProgramPtr& program, Meter meter) {
  return std::make_unique<ReferenceSampler>(program, meter);
}

}  // namespace kybos::sample
