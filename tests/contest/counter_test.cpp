#include "contest/counter.hpp"

#include "kybos/catalog.hpp"
#include "support/support.hpp"

namespace kybos::test {

// Schütte's problem: one opponent needs 3 dice, two need 7, and three need 19.
TEST_CASE("the most opponents that a set answers", "[contest]") {
  const std::map<std::string, std::size_t> most{
      {"sicherman", 0}, {"rowett", 1}, {"grime", 1}, {"oskar", 2}, {"four-player", 3}};
  for (const auto& [name, count] : most) {
    const OpponentsAnswered answered = opponents_answered(win_matrix(catalog(name)), {});
    CHECK((answered.count == count && answered.is_most));
  }
}

TEST_CASE("one answer is that of the whole list, and may be outrolled", "[contest]") {
  const DiceSet set = catalog("oskar");
  const WinMatrix wins = win_matrix(set);
  const std::vector<Answer> all = answers(set);
  for (const Answer& answer : all) {
    const std::size_t die = answer_to(answer.opponents, wins).die.value();
    CHECK((wins.beats(die, answer.opponents[0]) && wins.beats(die, answer.opponents[1])));
    CHECK(die == answer.die);
  }
  CHECK(count_outrolled(set, all, {}) == 8);
}

}  // namespace kybos::test
