// kybos construct: sets of dice that are built by formula.

#include <fmt/format.h>

#include "base/text.hpp"
#include "catalog/records.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dice.hpp"
#include "commands/shared/parameters.hpp"
#include "kybos/construct.hpp"
#include "readers/readers.hpp"

namespace kybos::reports::construct_command {
namespace {

constexpr Parameter<std::uint64_t> size{
    .name = "dice", .placeholder = "N", .help = "How many dice", .positional = true, .least = 0};
constexpr Parameter<std::uint64_t> prime{.name = "prime",
                                         .placeholder = "P",
                                         .help = "A prime that leaves 3 when divided by 4",
                                         .positional = true,
                                         .least = 0};
constexpr Parameter<std::uint64_t> length{
    .name = "dice", .placeholder = "K", .help = "How many dice", .positional = true, .least = 0};
constexpr Parameter<double> tolerance{.name = "tolerance",
                                      .placeholder = "T",
                                      .help = "How far below the best the weakest link may be",
                                      .default_text = "1e-4"};
constexpr Parameter<bool> fewest{.name = "fewest",
                                 .help = "Use the construction with the fewest faces"};

Report run_munoz_perera(Invocation& in) {
  return dice_report(construct_munoz_perera(to_size(in.get(size)), in.control()));
}

Report run_paley(Invocation& in) {
  const std::size_t p = to_size(in.get(prime));
  if (!in.get(fewest)) return dice_report(construct_paley(p, in.control()));
  for (const Record& record : records()) {
    if (record.dice == p)
      in.note(fmt::format("a search found {} faces for these dice. The catalogue has them as {}.",
                          record.faces, record.set));
  }
  return dice_report(construct_fewest_paley(p, in.control()));
}

Report run_cycle(Invocation& in) {
  const DiceSet cycle = construct_cycle(to_size(in.get(length)), in.get(tolerance), in.control());
  Report report = dice_report(cycle);
  introduce(report,
            {fmt::format("Each die beats the next with a chance within {:g} of {:.8f}, the "
                         "best possible. In a long list, 4:61 stands for 61 faces that show 4.",
                         in.get(tolerance), best_cycle_win(cycle.size()))});
  return report;
}

Report run_tournament(Invocation& in) {
  const Pairings pairings =
      in.content_of(readers::read_pairings(in.get(shared::pairings_file), in.control().limits,
                                           in.file_options(), in.get(common::explain)));
  const auto construct = in.get(fewest) ? construct_fewest : construct_tournament;
  return dice_report(construct(pairings, in.control()));
}

}  // namespace

Command declare() {
  return {.name = "construct",
          .topic = Topic::new_dice,
          .summary = "Build dice by formula",
          .example = "construct paley 7",
          .kinds = {{.name = "construct munoz-perera",
                     .summary = "N dice of N faces, each beating the one before",
                     .example = "construct munoz-perera 5",
                     .parameters = {size},
                     .tables = {dice_layout},
                     .run = run_munoz_perera},
                    {.name = "construct paley",
                     .summary = "Die i beats die j when j - i is a square modulo P",
                     .example = "construct paley 7",
                     .parameters = {prime, fewest},
                     .tables = {dice_layout},
                     .run = run_paley},
                    {.name = "construct cycle",
                     .summary = "Weighted dice in a cycle that is nearly the strongest possible",
                     .example = "construct cycle 3 --tolerance 0.001",
                     .parameters = {length, tolerance},
                     .tables = {dice_layout},
                     .run = run_cycle},
                    {.name = "construct tournament",
                     .summary = "Dice for any list of who beats whom",
                     .example = "construct tournament pairs.txt",
                     .parameters = {shared::pairings_file, fewest},
                     .tables = {dice_layout},
                     .run = run_tournament}}};
}

}  // namespace kybos::reports::construct_command
