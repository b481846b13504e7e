// What the chats of Foundry and Roll20 share once their dice are found.

#include "readers/chat.hpp"

namespace kybos::readers {

const Tabletop* tabletop_of(std::string_view text) {
  for (const Tabletop* tabletop : {&foundry_store, &roll20_page, &roll20_text}) {
    if (tabletop->starts(trim(text))) return tabletop;
  }
  return nullptr;
}

void read_tabletop(OpenLog& log, const Tabletop& tabletop,
                   const std::function<bool(const RowView&)>& wanted) {
  const bool by_speaker = is_one_of(log.plan.grid->columns.data(), log.plan.naming.keys);
  std::uint64_t throws = 0;
  tabletop.read(log.sheet, log.budget,
                [&](const std::string& speaker, const Throw& each, std::size_t line) {
                  if (each.rolls.empty() || !wanted({line, "", {speaker, each.die}})) return;
                  const std::size_t die =
                      log.die_named(by_speaker ? speaker + " " + each.die : each.die, each.die);
                  for (const std::string& face : each.rolls) log.roll(die, face, line);
                  if (++throws % 1000 == 0) log.pause();
                });
}

}  // namespace kybos::readers
