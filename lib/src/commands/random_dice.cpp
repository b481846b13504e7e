// kybos random-dice: how often dice that are drawn at random are intransitive.

#include <fmt/format.h>

#include <set>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/shapes_view.hpp"
#include "random_dice/shapes.hpp"

namespace kybos::reports {
namespace random_dice_command {
namespace {

constexpr Parameter<DiceModel> model{
    .name = "model",
    .placeholder = "multiset|sequence|uniform|gaussian|free",
    .help = "How a die is drawn: multiset, sequence, uniform, gaussian or free",
    .positional = true};
constexpr Parameter<Values> faces{.name = "faces",
                                  .placeholder = "N,...",
                                  .help = "Faces on each die, or a list such as 3..6,51"};
constexpr Parameter<std::uint64_t> set_size{
    .name = "dice", .placeholder = "K", .help = "Dice in a set, from 2 to 4", .default_text = "3"};
constexpr Parameter<std::optional<std::uint64_t>> trials{
    .name = "trials", .placeholder = "T", .help = "Also draw T sets for each number of faces"};

constexpr TableLayout shapes_layout{.name = "shapes",
                                    .columns = "shape, probability, simulated, low, high, faces"};
constexpr TableLayout shape_tests_layout{
    .name = checks_layout.name,
    .columns = "expression, trials, seed, statistic, df, p_value, verdict, adjusted_p, faces",
    .only_with = "trials"};

// Each number of faces once, in the order given. All are checked before any work is done.
std::vector<ShapeStudy> plan(DiceModel drawn, const std::vector<Value>& sizes, std::size_t dice,
                             const Checking& checking, const Limits& limits) {
  constexpr std::size_t most_sizes = 1000;
  if (sizes.empty() || sizes.size() > most_sizes)
    fail("{} takes from 1 to {} numbers.", mention(faces.name), most_sizes);
  if (checking.trials > 0) stats::check_level(checking.alpha);
  std::vector<ShapeStudy> studies;
  std::set<Value> seen;
  double rolls = 0;
  for (const Value size : sizes) {
    if (!seen.insert(size).second) continue;
    studies.push_back({{drawn, size, dice}});
    rolls += drawing::rolls_for(studies.back().dice, checking.trials);
  }
  drawing::check_rolls(rolls, limits);
  return studies;
}

void conduct(std::vector<ShapeStudy>& studies, const Checking& checking, const Control& control) {
  Control each = control;
  // Someone who asks for trials gets the counts that take seconds, and does not wait for the rest.
  if (checking.trials > 0) each.limits.work /= 15;
  for (std::size_t i = 0; i < studies.size(); ++i) {
    ShapeStudy& study = studies[i];
    if (control.progress) {
      each.progress = [&](const Progress& part) {
        control.progress({(as_double(i) + part.fraction) / as_double(studies.size()),
                          counted(study.dice.faces, "face")});
      };
    }
    study.exact = count_shapes(study.dice, each);
    if (checking.trials == 0) continue;
    // The counts for a number of faces do not depend on the others in the list.
    const std::uint64_t seed = sample::derive_seed(checking.seed, study.dice.faces);
    study.tally = sample_shapes(study.dice, {checking.trials, seed, checking.engine}, each);
  }
}

// Fails if nothing at all is known.
std::vector<std::string> notes_on_uncounted(const std::vector<ShapeStudy>& studies) {
  std::vector<std::string> sizes;
  for (const ShapeStudy& study : studies) {
    if (!study.exact && !study.tally) sizes.push_back(std::to_string(study.dice.faces));
  }
  if (sizes.empty()) return {};
  const DiceModel drawn = studies[0].dice.model;
  const std::string advice = "Draw them instead, with " + mention(trials.name, "1e6") + ".";
  if (drawn == DiceModel::uniform || drawn == DiceModel::gaussian)
    fail("{} dice have real faces, and cannot be counted. {}", to_string(drawn), advice);
  const std::string message = fmt::format("{} dice with {} faces are too many to count. {}",
                                          to_string(drawn), listing(sizes), advice);
  if (sizes.size() == studies.size()) refuse("{}", message);
  return {message};
}

Table shapes_table(const std::vector<ShapeStudy>& studies, double alpha) {
  std::vector<Cells> rows;
  for (const auto& [dice, exact, tally] : studies) {
    Value shape = 0;
    for (const std::string& name : shape_names(dice.dice)) {
      rows.push_back(cells(name, exact ? to_cell(exact->probability(shape)) : Cell(),
                           tally ? share_cells(*tally, shape, alpha) : Cells(3), dice.faces));
      ++shape;
    }
  }
  return table_of(shapes_layout, std::move(rows));
}

// Tests the trials wherever there is a count too, adds the table of those tests, and says how they
// came out.
std::string add_tests(Report& report, const std::vector<ShapeStudy>& studies,
                      const Checking& checking) {
  std::vector<RandomDice> tested;
  std::vector<stats::Check> checks;
  for (const auto& [dice, exact, tally] : studies) {
    if (!exact) continue;
    tested.push_back(dice);
    checks.push_back(stats::make_check(*tally, *exact, checking.alpha));
  }
  const stats::Family family = stats::family_of(checks);
  report.rejected = stats::apply_holm_correction(family, checking.alpha);
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const auto [drawn, size, dice] = tested[i];
    const std::string subject =
        fmt::format("{} {} dice with {}", dice, to_string(drawn), counted(size, "face"));
    rows.push_back(cells(check_cells(subject, checks[i], checking.seed), size));
  }
  report.tables.push_back(table_of(shape_tests_layout, std::move(rows)));
  return checks.empty() ? "There is no exact count to test the trials against."
                        : agreement(family, checking);
}

Report answer(DiceModel drawn, const std::vector<Value>& sizes, std::size_t dice,
              const Checking& checking, const Control& control) {
  std::vector<ShapeStudy> studies = plan(drawn, sizes, dice, checking, control.limits);
  conduct(studies, checking, control);
  Report report{fmt::format("Random dice: {} of the {} model", dice, to_string(drawn)),
                {shapes_table(studies, checking.alpha)},
                notes_on_uncounted(studies)};
  const std::string tested = checking.trials > 0 ? add_tests(report, studies, checking) : "";
  present(
      report,
      [=, shapes = report.tables[0]] {
        View view = shapes_view(studies[0].dice, shapes, checking);
        if (!tested.empty()) view.findings.push_back(tested);
        return view;
      },
      [=] { return shapes_chart(studies, checking.alpha); });
  return report;
}

Report run(Invocation& in) {
  const DiceModel drawn = in.get(model);
  const std::vector<Value> sizes = in.get(faces).list;
  const std::size_t dice = to_size(in.get(set_size));
  return answer(drawn, sizes, dice, checking_of(in, in.get(trials), Engine::vector), in.control());
}

}  // namespace

Command declare() {
  return {
      .name = "random-dice",
      .topic = Topic::new_dice,
      .summary = "How often dice that are drawn at random are intransitive",
      .example = "random-dice sequence --faces 4,6,20,100 --trials 1e5",
      .parameters = {model, faces, set_size, trials, shared::seed, shared::alpha, shared::check},
      .tables = {shapes_layout, shape_tests_layout},
      .run = run};
}

}  // namespace random_dice_command

Report random_dice(DiceModel model, const std::vector<Value>& faces, std::size_t dice,
                   const Checking& checking, const Control& control) {
  return random_dice_command::answer(model, faces, dice, checking, control);
}

}  // namespace kybos::reports
