#pragma once

#include <set>

#include "commands/shared/sweep.hpp"
#include "design/tuning.hpp"

// What a report of `tune` knows, and how it is shown.
namespace kybos::reports {

// The variants are the combinations of the first text, then those of the second, and so on.
struct Tuning {
  std::vector<SweptText> texts;
  std::optional<Rational> mean;  // One of these two is the target
  std::optional<Expression> like;
  Control control;
  std::optional<Play> play{};
  design::Ranking ranking{};

  [[nodiscard]] std::size_t variants() const;
  [[nodiscard]] NameValues values(std::size_t variant) const;
  [[nodiscard]] Expression read(std::size_t variant) const;
  [[nodiscard]] Expression result(const design::RankedResult& candidate) const;
  [[nodiscard]] std::set<std::string> names() const;
  [[nodiscard]] bool has_several_results() const;
  // Whether every mean is a chance, that of the target too.
  [[nodiscard]] bool is_chance() const;
};

void present_tuning(Report& report, const std::shared_ptr<const Tuning>& tuning);

}  // namespace kybos::reports
