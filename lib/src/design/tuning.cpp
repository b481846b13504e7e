#include "design/tuning.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "exact/costs.hpp"
#include "kybos/decisions.hpp"
#include "kybos/exact.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::design {
namespace {

Bounded miss_of_mean(const Bounded& mean, const Rational& target) {
  const Rational apart = abs(mean.value - target);
  return Bounded::between(std::max<Rational>(apart - mean.error, 0), apart + mean.error);
}

// Sets the figures of a candidate.
void measure(RankedResult& candidate, const Expression& roll, const Target& target,
             Budget& budget) {
  const auto* wanted_mean = std::get_if<Rational>(&target);
  if (wanted_mean != nullptr) check_gives_number(roll);
  // The value of a game costs far less than its distribution.
  if (wanted_mean != nullptr && has_choice(roll) && ExpressionAccess::place_of_result(roll) == 0) {
    candidate.mean = solve(roll, budget.control()).value();
    candidate.is_yes_or_no = is_yes_or_no(roll);
    candidate.miss = miss_of_mean(*candidate.mean, *wanted_mean);
    return;
  }
  const Distribution exact = distribution(roll, budget.control());
  if (are_numbers(exact.kind())) candidate.mean = exact.bounded_mean();
  candidate.is_yes_or_no = is_yes_or_no(exact);
  if (wanted_mean != nullptr) {
    if (!candidate.mean) refuse_unknown(exact, "mean");
    candidate.miss = miss_of_mean(*candidate.mean, *wanted_mean);
    return;
  }
  const auto& model = std::get<Distribution>(target);
  check_can_agree(model.kind(), exact.kind());
  budget.spend(exact::cost::distance(
      exact.size(), exact::cost::words_of(std::max(exact.total(), model.total()))));
  candidate.miss = bounded_distance(exact, model);
}

class Tuner {
 public:
  Tuner(const std::function<Expression(std::size_t)>& read, const Target& target,
        const Control& control)
      : read_(read), target_(target), control_(control) {}

  // A few variants from all over the range go first, so that a hopeless job is refused early.
  Ranking run(std::size_t variants) {
    const std::size_t stride = (variants / 16) | 1U;
    std::vector<std::size_t> pilots;
    std::vector<std::size_t> rest;
    for (std::size_t variant = 0; variant < variants; ++variant)
      (variant % stride == 0 && stride > 1 ? pilots : rest).push_back(variant);
    // Each stands for its neighbours, which get the benefit of the doubt.
    forecast_ = as_double(stride) / 2;
    try_all(pilots);
    forecast_ = 1;
    try_all(rest);
    std::ranges::sort(ranking_.candidates, {}, [](const RankedResult& each) {
      return std::tie(each.miss.value, each.variant, each.result);
    });
    return std::move(ranking_);
  }

 private:
  // Each thread has a share of the memory. What does not fit a share is tried alone afterwards.
  void try_all(const std::vector<std::size_t>& variants) {
    const unsigned workers = worker_count(control_, variants.size());
    const Control whole = without_progress(control_);
    Control share = whole;
    share.limits.memory /= workers;
    if (workers > 1) share.threads = 1;
    std::vector<std::size_t> postponed;
    run_tasks(variants.size(), control_, [&](unsigned /*worker*/, std::uint64_t task) {
      {
        const std::scoped_lock lock(mutex_);
        if (!postponed.empty()) return postponed.push_back(variants[to_size(task)]);
      }
      try {
        try_variant(variants[to_size(task)], share);
      } catch (const Error& error) {
        if (workers == 1 || message_of(error).find(mention("max_memory")) == std::string::npos)
          throw;
        const std::scoped_lock lock(mutex_);
        postponed.push_back(variants[to_size(task)]);
      }
    });
    std::ranges::sort(postponed);
    for (const std::size_t variant : postponed) try_variant(variant, whole);
  }

  void try_variant(std::size_t variant, const Control& control) {
    std::vector<RankedResult> found;
    std::optional<Error> fault;
    const auto attempt = [&](const auto& work) {
      try {
        work();
      } catch (const Error& error) {
        if (error.kind() != Error::Kind::input) throw;
        if (!fault) fault = error;
      }
    };
    double steps = 0;
    {
      const OneJob job;
      Budget budget(control);
      std::vector<Expression> results;
      attempt([&] { results = read_(variant).results(control); });
      for (std::size_t result = 0; result < results.size(); ++result) {
        RankedResult candidate{variant, result, shared_title(results[result]), {}, {}, false};
        attempt([&] {
          measure(candidate, results[result], target_, budget);
          found.push_back(std::move(candidate));
        });
      }
      steps = budget.charged();
    }
    const std::scoped_lock lock(mutex_);
    steps_ += steps;
    Budget(control_).expect(steps_ * forecast_);
    std::ranges::move(found, std::back_inserter(ranking_.candidates));
    check_rows(as_double(ranking_.candidates.size()), control_.limits);
    if (!fault) return;
    ++ranking_.faulty;
    if (!ranking_.first_fault || variant < ranking_.first_fault->variant)
      ranking_.first_fault = {variant, *fault};
  }

  // A title may be a whole program, so each is held once.
  std::shared_ptr<const std::string> shared_title(const Expression& result) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = titles_.find(result.title()); found != titles_.end())
      return found->second;
    auto title = std::make_shared<const std::string>(result.title());
    return titles_[*title] = title;
  }

  const std::function<Expression(std::size_t)>& read_;
  const Target& target_;
  const Control& control_;
  double forecast_ = 1;  // The whole job takes at least so many times the steps so far
  std::mutex mutex_;     // For the rest
  Ranking ranking_;
  std::map<std::string_view, std::shared_ptr<const std::string>> titles_;
  double steps_ = 0;
};

}  // namespace

Ranking rank_variants(std::size_t variants, const std::function<Expression(std::size_t)>& read,
                      const Target& target, const Control& control) {
  return Tuner(read, target, control).run(variants);
}

}  // namespace kybos::design
