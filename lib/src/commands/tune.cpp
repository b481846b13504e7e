// kybos tune: the values of a mechanic's names that bring it nearest to a target.

#include <fmt/format.h>

#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/registry/common.hpp"
#include "commands/shared/plays.hpp"
#include "commands/sweeps/tuning_view.hpp"
#include "kybos/exact.hpp"
#include "program/expression.hpp"

namespace kybos::reports::tune_command {
namespace {

constexpr Parameter<std::vector<Expression>> mechanics{
    .name = "rolls",
    .placeholder = "EXPR",
    .help = "Dice with names to be tuned, such as '(n)d10cs>=8 >= 2', a program, or @FILE",
    .positional = true};
constexpr Parameter<std::optional<Rational>> mean{
    .name = "mean",
    .placeholder = "X",
    .help = "The mean to aim at. For a test, that is its chance, such as 65%"};
constexpr Parameter<std::optional<Expression>> like{
    .name = "like", .placeholder = "EXPR", .help = "Or the roll whose distribution to aim at"};

constexpr TableLayout ranking_layout{
    .name = "ranking",
    .named_columns =
        "a column for each swept name, then mean and miss, and expression if there are several"};

// Nothing is kept of a variant but its figures, so there may be more than in other sweeps.
constexpr std::size_t most_variants = 100'000;

design::Target target_of(const Tuning& tuning, Invocation& in) {
  if (tuning.like) return distribution(*tuning.like, in.control());
  return *tuning.mean;
}

void check_ranking(const Tuning& tuning) {
  const design::Ranking& ranking = tuning.ranking;
  if (ranking.candidates.empty()) throw Error(ranking.first_fault->error);
  if (tuning.mean && *tuning.mean > 1 && !tuning.has_several_results() &&
      ends_in_test(tuning.result(ranking.candidates[0]))) {
    fail("{} is true or false, so its mean is a chance. Give a share, as in {}.",
         quote(*ranking.candidates[0].title), mention(mean.name, "65%"));
  }
}

std::string note_on_faults(const Tuning& tuning) {
  const auto& [variant, error] = *tuning.ranking.first_fault;
  const std::string message = message_of(error);
  return fmt::format("{} of the {} combinations {} left out, for an error. With {}: {}",
                     grouped(tuning.ranking.faulty), grouped(tuning.variants()),
                     tuning.ranking.faulty == 1 ? "is" : "are",
                     join(value_texts(tuning.values(variant)), ", "),
                     message.substr(0, message.find('\n')));
}

Table ranking_table(const std::shared_ptr<Tuning>& tuning) {
  const std::set<std::string> names = tuning->names();
  const bool has_several = tuning->has_several_results();
  Heading heading(ranking_layout);
  heading.columns = {"mean", "miss", "expression"};
  for (const std::string& name : names) add_own_column(heading, name, "set_");
  std::rotate(heading.columns.begin(), heading.columns.begin() + 3, heading.columns.end());
  if (!has_several) heading.columns.pop_back();
  return table_of(std::move(heading), tuning->ranking.candidates.size(), [=](std::size_t i) {
    const design::RankedResult& each = tuning->ranking.candidates[i];
    return cells(value_cells(tuning->values(each.variant), names), each.mean, each.miss,
                 has_several ? cells(*each.title) : Cells());
  });
}

Report run(Invocation& in) {
  in.exclude(mean, like);
  if (!in.has(mean) && !in.has(like))
    fail("tune needs a target. Give {} or {}.", mention(mean.name), mention(like.name));
  const auto tuning = make_shared_value(Tuning{.texts = in.swept_texts(mechanics, most_variants),
                                               .mean = in.get(mean),
                                               .like = in.get(like),
                                               .control = in.control()});
  if (in.has(shared::play)) tuning->play = in.get(shared::play);
  if (tuning->names().empty() && tuning->texts.size() == 1 && tuning->read(0).results().size() == 1)
    fail(
        "there is nothing to tune. Write a name in the place of a number, as in (n)d6, and give "
        "{}.",
        mention(common::sweep.name, "n=1..10"));
  tuning->ranking = design::rank_variants(
      tuning->variants(), [&](std::size_t variant) { return tuning->read(variant); },
      target_of(*tuning, in), in.control());
  check_ranking(*tuning);

  const Sweep nearest({tuning->result(tuning->ranking.candidates[0])});
  Report report{"Tuning", {ranking_table(tuning)}, nearest.notes()};
  if (tuning->ranking.first_fault) report.notes.push_back(note_on_faults(*tuning));
  present_tuning(report, tuning);
  nearest.explain_anydice(report);
  return report;
}

}  // namespace

Command declare() {
  return {.name = "tune",
          .topic = Topic::rolls,
          .summary = "The values of a roll's names that come nearest to a mean, or to another roll",
          .example = "tune '(n)d6 + bonus' --set n=1..4 --set bonus=-3..3 --like 2d10",
          .parameters = {mechanics, mean, like, shared::play},
          .tables = {ranking_layout},
          .run = run};
}

}  // namespace kybos::reports::tune_command
