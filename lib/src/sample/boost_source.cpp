#include <boost/random/mersenne_twister.hpp>
#include <boost/random/seed_seq.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include "sample/source.hpp"

namespace kybos::sample {
namespace {

class BoostSource final : public Source {
 public:
  void start(std::uint64_t seed, std::uint64_t block) override {
    // seed_seq keeps only 32 bits of each word.
    constexpr std::uint64_t low = 0xffffffffU;
    boost::random::seed_seq words{seed & low, seed >> 32U, block & low, block >> 32U,
                                  std::uint64_t{stream_version}};
    generator_.seed(words);
  }

  std::uint64_t up_to(std::uint64_t most) override {
    return boost::random::uniform_int_distribution<std::uint64_t>(0, most)(generator_);
  }

 private:
  boost::random::mt19937 generator_;
};

}  // namespace

std::unique_ptr<Source> boost_source() { return std::make_unique<BoostSource>(); }

}  // namespace kybos::sample
