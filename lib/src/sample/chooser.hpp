#pragma once

#include <array>
#include <unordered_map>

#include "program/policy.hpp"
#include "sample/faces.hpp"

// How both samplers make a choice: they ask the policy, and roll a die for each mixture.
namespace kybos::sample {

// A picker's part in a decision. With no mixture, it takes 0 or no dice.
class Pick {
 public:
  Pick() = default;
  explicit Pick(const program::Mixture& mixture);

  [[nodiscard]] bool is_sure() const { return !die_; }
  // It draws nothing if it is sure.
  template <typename AnySource>
  const program::Option& take(AnySource& source) const {
    if (is_sure()) return *options_;
    const Value place = pick_from(die_->faces[pick_face(*die_, source)].values, source);
    return options_[to_size(gap(0, place))];
  }

 private:
  static inline const program::Option nothing{};

  const program::Option* options_ = &nothing;
  std::unique_ptr<const syntax::Die> die_;  // Its faces are the places of the options
};

// A decision that is ready to be played.
struct Move {
  const program::Decision* decision = nullptr;
  std::array<Pick, 2> picks{};

  [[nodiscard]] bool is_found() const { return !decision->empty(); }
};

// The choices of one program, for one thread. It numbers the moves as it meets them.
class Chooser {
 public:
  explicit Chooser(const Control& control) : control_(control) {}

  // The number of the move at each key. The list lasts until the next call.
  const std::vector<std::uint32_t>& decide(const program::Choice& choice,
                                           std::span<const Row> keys);
  [[nodiscard]] const Move& move(std::uint32_t number) const { return moves_[number]; }

 private:
  const Control& control_;
  std::unique_ptr<program::Policy::Reader> reader_;
  std::vector<Move> moves_;
  std::unordered_map<const program::Decision*, std::uint32_t> numbers_;
  std::vector<const program::Decision*> decisions_;
  std::vector<std::uint32_t> decided_;
};

}  // namespace kybos::sample
