#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "kybos/bounded.hpp"
#include "kybos/expression.hpp"
#include "kybos/number.hpp"

namespace kybos {

/// A value and the number of ways to roll it.
struct Outcome {
  Value value = 0;  ///< A code, unless the kind is ResultKind::number
  Integer weight{};

  bool operator==(const Outcome&) const = default;
};

/// A mean and a variance.
struct Moments {
  Rational mean{};
  Rational variance{};

  bool operator==(const Moments&) const = default;
};

/// What is known of one part of a result, beyond the outcomes that are listed.
struct TailPart {
  /// The trials that are not listed have the part from `low` to `high`. The ends of 64 bits stand
  /// for no bound.
  Value low = std::numeric_limits<Value>::min();
  Value high = std::numeric_limits<Value>::max();
  /// Those of the whole roll, if they are not exact but have bounds.
  std::optional<Bounded> mean{};
  std::optional<Bounded> variance{};

  bool operator==(const TailPart&) const = default;
};

/// What is not listed of a roll that has no longest length, or that was computed in floating point.
/// A listed weight is exact if its outcome lies outside the tail's range in some part, and
/// otherwise may be short by the tail's weight. The ranges and moments here are those of each
/// part's codes: for a decimal, of its numerators.
struct DistributionTail {
  Integer weight{};  ///< 0 if everything is listed
  /// One for each part of a tuple, and otherwise one.
  std::vector<TailPart> parts{};
  /// Those of the whole roll, exactly, for each part. Empty if they are not known exactly.
  std::vector<Moments> moments{};
  /// The list grew too large or too slow before less than ParseOptions::tail was left.
  bool is_early = false;
  /// Some of the weight was lost to rounding, so the roll may well have a longest length.
  bool is_rounded = false;
};

/// A probability distribution. Weights are not reduced, so 2d6 has a total of 36. It is immutable
/// and cheap to copy.
///
/// Whatever it gives as a Rational is exact. Where a tail leaves the number open, that is an
/// Error of the kind `limit`, and the functions that start with `bounded_` give what is known.
/// Labels and tuples have no order, and so no mean, quantile or chance of at least.
///
/// For decimals, the mean and the variance are the true ones, and a chance is asked for by a
/// Rational. Whatever takes or gives a Value fails for them, except `weight`, which takes a code.
/// Ask numerators() instead.
class Distribution {
 public:
  /// Takes outcomes in any order, adds up repeated values and omits those of weight 0.
  explicit Distribution(std::vector<Outcome> outcomes);
  Distribution(std::vector<Outcome> outcomes, DistributionTail tail);

  /// The number of values that are listed.
  [[nodiscard]] std::size_t size() const { return outcomes_->size(); }
  /// The values that are listed, in rising order.
  [[nodiscard]] const Outcome* begin() const { return outcomes_->data(); }
  [[nodiscard]] const Outcome* end() const { return begin() + size(); }
  /// Whether they are whole numbers, or else what they are the codes of.
  [[nodiscard]] ResultKind kind() const;
  /// What the codes of decimals are to be divided by. For any other kind it is 1.
  [[nodiscard]] Value denominator() const;
  /// The distribution of a number times its denominator().
  [[nodiscard]] Distribution numerators() const;

  /// What the outcomes leave out, of a while loop or of an explosion.
  [[nodiscard]] const DistributionTail& tail() const { return tail_; }

  /// The sum of the weights, and of the tail's.
  [[nodiscard]] const Integer& total() const { return total_; }
  /// The ways that are listed for a value.
  [[nodiscard]] Integer weight(Value value) const;

  /// The chance of exactly, at least or at most this value.
  [[nodiscard]] Rational probability(Value value) const;
  [[nodiscard]] Rational at_least(Value value) const;
  [[nodiscard]] Rational at_most(Value value) const;
  [[nodiscard]] Rational probability(const Rational& number) const;
  [[nodiscard]] Rational at_least(const Rational& number) const;
  [[nodiscard]] Rational at_most(const Rational& number) const;
  [[nodiscard]] Value min() const;
  [[nodiscard]] Value max() const;
  [[nodiscard]] Rational mean() const;
  [[nodiscard]] Rational variance() const;
  /// The smallest value v with at_most(v) >= share.
  [[nodiscard]] Value quantile(const Rational& share) const;

  /// The same with their bounds. These are empty where nothing is known.
  [[nodiscard]] Bounded bounded_probability(Value value) const;
  [[nodiscard]] Bounded bounded_at_least(Value value) const;
  [[nodiscard]] Bounded bounded_at_most(Value value) const;
  [[nodiscard]] Bounded bounded_probability(const Rational& number) const;
  [[nodiscard]] Bounded bounded_at_least(const Rational& number) const;
  [[nodiscard]] Bounded bounded_at_most(const Rational& number) const;
  [[nodiscard]] std::optional<Bounded> bounded_mean() const;
  [[nodiscard]] std::optional<Bounded> bounded_variance() const;
  [[nodiscard]] std::optional<Value> known_quantile(const Rational& share) const;

 private:
  friend struct Coding;

  std::shared_ptr<const std::vector<Outcome>> outcomes_;
  Integer total_;
  DistributionTail tail_;
  std::shared_ptr<const program::ResultType> type_;  // Null for whole numbers
};

/// Total variation distance: 0 when the probabilities are the same, 1 when no outcome is shared.
/// Outcomes are compared by what they are, and not by their codes.
Rational distance(const Distribution& a, const Distribution& b);
Bounded bounded_distance(const Distribution& a, const Distribution& b);

}  // namespace kybos
