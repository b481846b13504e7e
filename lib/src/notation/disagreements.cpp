// Places where other dice tools would read a text differently. docs/notation.md names the sources.
//
// A text that is plain kybos keeps its meaning, and gets a note. One that shows that it is from
// such a tool is refused, with a spelling for each meaning. A sign of that may come after the
// place, so this is settled at the end.

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/parser.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {

void Parser::comes_from(unsigned tools) {
  origin_ = (origin_ & tools) != 0 ? origin_ & tools : origin_ | tools;
}

void Parser::disagree(Disagreement disagreement) {
  if (!disagreement.note.empty()) note(disagreement.note);
  disagreements_.push_back(std::move(disagreement));
}

void Parser::settle_disagreements() {
  const bool is_own = in_.is_program() || slots_ > 0;  // No other tool gives names
  for (const Disagreement& each : disagreements_) {
    if ((each.tools & origin_) != 0 && !is_own)
      refuse_ambiguous(
          each.place, "this roll is from another tool, and those disagree here. " + each.spellings);
  }
  if (is_ambiguous_)
    notes_ = {
        "this roll was saved with a spelling that has two meanings, and keeps the one that it "
        "had."};
}

void Parser::compare_dialects(const Modifier& modifier) {
  const std::string typed = lower(in_.since(modifier.place));
  const auto symbol = typed.find_first_of("<>");
  if (symbol != std::string::npos && typed.find('=') == std::string::npos && !modifier.once &&
      !modifier.penetrates) {
    const std::string start = typed.substr(0, symbol + 1) + "=";
    const std::string inclusive = start + typed.substr(symbol + 1);
    disagree(
        {roll20, modifier.place,
         fmt::format(
             "To include the number, as Roll20 does, write {}. To leave it out, write {}{}.",
             inclusive, start, typed[symbol] == '<' ? modifier.range->high : modifier.range->low),
         fmt::format(
             "{} is strict here, while Roll20 includes the number. To include it, write {}.", typed,
             inclusive)});
  }
  if (modifier.kind == Modifier::Kind::reroll && !typed.starts_with("rr")) {
    disagree(
        {foundry | chat_bots, modifier.place,
         fmt::format("To reroll until the die no longer matches, as Roll20 does, write rr{0}. To "
                     "reroll once, as Foundry does, write ro{0}.",
                     typed.substr(1)),
         fmt::format("{} rerolls until the die no longer matches. To reroll once, as Foundry does, "
                     "write ro{}.",
                     typed, typed.substr(1))});
  }
  if (modifier.keeps() && typed.size() > 1 && is_digit(typed[1]) &&
      origin_ == (avrae | chat_bots)) {
    disagree(
        {avrae, modifier.place,
         fmt::format("To keep the highest, write kh{0}. To keep the dice that show {0}, as Avrae "
                     "does, write as in only(4d6, {0}).",
                     modifier.amount)});
  }
  if (modifier.once) {
    comes_from(foundry);
    note(
        "as in Foundry, xo explodes once: a die that matches adds one more, which does not "
        "explode.");
  }
  if (modifier.penetrates) {
    comes_from(roll20);
    note(
        "as in Roll20, !p penetrates: dice explode, and each extra die counts 1 less. Its < and > "
        "include the number.");
  }
}

void Parser::compare_dialects(const Pool& pool, const Place& start) {
  const std::string typed = lower(in_.since(start));
  const auto explosion = std::ranges::find_if(pool.modifiers, &Modifier::explodes);
  if (explosion != pool.modifiers.end() && explosion->range) {
    const Range on = *explosion->range;
    const bool is_unreached =
        explosion == pool.modifiers.begin() &&
        std::ranges::all_of(pool.dice, [&](const Die& die) { return on.low > die.range.high; });
    const bool is_marked = in_.since(explosion->place).starts_with('!');
    if (on.high == highest_value && !pool.stages.success && !explosion->once &&
        !explosion->penetrates) {
      const std::string dice = shortened(typed.substr(0, typed.rfind('>')), 40);
      disagree(
          {is_marked ? unsigned{chat_bots} : 0, explosion->place,
           fmt::format("To explode on the top face and count successes, as Sidekick does, write "
                       "{0}cs>={1}. To explode on those faces, write {0}>={1} by itself.",
                       dice, on.low),
           fmt::format(
               "{0} says which faces explode{1}. Some rollers, such as Sidekick, explode on "
               "the top face and count successes; for that, write {2}cs>={3}.",
               print(*explosion), is_unreached ? ", and no face reaches it" : "", dice, on.low)});
    } else if (is_unreached) {
      note(fmt::format("{} explodes on a face that the die does not have.", print(*explosion)));
    }
  }
  if (const auto& late = pool.stages.late_explosion) {
    disagree(
        {roll20, late->place,
         "To explode first, as Roll20 does, put the ! before the keep, as in 8d4!kh4. To keep "
         "first, give the roll a name, as in x = 8d4kh4!; x.",
         "here the dice are kept first, and only those explode. Roll20 always explodes first; for "
         "that, put the ! before the keep, as in 8d4!kh4."});
  }
  if (const std::size_t cs = typed.rfind("cs"); pool.stages.success && cs != std::string::npos) {
    // Roll20 has no >= or <=.
    const bool could_mark =
        typed.find(">=", cs) == std::string::npos && typed.find("<=", cs) == std::string::npos;
    const bool is_lone = !pool.braced && counts_one_die(pool) && !pool.stages.explosion;
    const std::string marks = "In Roll20, cs only marks a critical, so leave it out.";
    if (is_lone) {
      disagree({roll20, pool.modifiers.back().place,
                marks + " To count the die as 0 or 1, compare it, as in (d20 >= 19).",
                "cs counts the dice that match, as in Foundry. " + marks});
    } else if (could_mark) {
      disagree({roll20, pool.modifiers.back().place,
                marks + " To count the dice that match, as Foundry does, write it with >= or <=."});
    }
  }
  if (typed.find("d%") != std::string::npos && origin_ == (avrae | chat_bots))
    disagree(
        {avrae, start, "For 1 to 100, write d100. For Avrae's 0 to 90 in tens, write 10*d{0..9}."});
  for (std::size_t i = 1; i < pool.modifiers.size(); ++i) {
    const Modifier& first = pool.modifiers[i - 1];
    const Modifier& second = pool.modifiers[i];
    std::string text = print(first) + print(second);
    if (first.kind == Modifier::Kind::reroll_once && second.kind == first.kind) {
      text +=
          " rerolls twice, one after the other. Avrae merges them into one reroll; for that, write "
          "one condition, as in ro<=2.";
    } else if (first.keeps() && second.keeps()) {
      text +=
          " keeps from the dice that were just kept. Avrae merges them, and keeps the dice that "
          "either would; for that, write as in p = pool(4d6); nth(p, 1) + nth(p, -1).";
    } else {
      continue;
    }
    disagree({avrae, second.place, "By itself, " + text, text});
  }
}

// Roll20 reads 5d6>4 as a count of the dice that show 4 or more. No one pastes a program from it.
void Parser::compare_total(const Node& left, const TypedOperator& comparison, const Node& right) {
  const Operation operation = comparison.operation;
  if (right.kind != Kind::constant || operation == Operation::not_equal || in_.is_program()) return;
  const Value number = right.range.low;
  const std::string dice = shortened(print(left), 40);
  const std::string inclusively =
      condition_of({.amount = make_constant(number), .comparison = inclusive(operation)});
  const std::string as_total =
      fmt::format("({}) {} {}", dice, operator_for(operation).spelling, number);
  if (!left.pool) {
    if (!left.random || operation == inclusive(operation)) return;
    return disagree(
        {roll20, comparison.place,
         fmt::format(
             "To include the {0}, as Roll20 does, write ({1}) {2} {0}. To leave it out, write {3}.",
             number, dice, operator_for(inclusive(operation)).spelling, as_total)});
  }
  if (left.pool->stages.success) return;
  if (left.pool->braced) check_lone_member(*left.pool, left.place, "cs" + inclusively);
  if (left.pool->braced || left.pool->count->range.high > 1 || left.pool->stages.explosion) {
    const bool is_one_die = !left.pool->braced && left.pool->count->range.high == 1;
    const std::string count =
        fmt::format("To count its dice as Roll20 does, write {}cs{}.", dice, inclusively);
    disagree({roll20 | chat_bots, comparison.place,
              fmt::format("{} To compare the total, write {}.", count, as_total),
              is_one_die && operation == inclusive(operation)
                  ? ""
                  : fmt::format("{} is compared as a total. {}", dice, count)});
  } else if (operation != inclusive(operation) && left.pool->dice[0].label.empty()) {
    const std::string include =
        fmt::format("{} {} {}", dice, operator_for(inclusive(operation)).spelling, number);
    disagree(
        {roll20, comparison.place,
         fmt::format("To include the {}, as Roll20 does, write {}. To leave it out, write {}.",
                     number, include, as_total),
         fmt::format("{} is strict here, while Roll20 includes the {}. To include it, write {}.",
                     operator_for(operation).spelling, number, include)});
  }
}

// `has_more` says that more of a product follows the division.
void Parser::compare_division(const Place& place, bool has_more) {
  if (in_.is_program()) return;
  disagree({roll20 | foundry | (has_more ? avrae : 0U), place,
            "Roll20 and Foundry keep the fraction, and here / rounds down. To round, write "
            "floor(a/b) or ceil(a/b) around the division. To keep a half, multiply by 0.5.",
            has_more
                ? "/ rounds down at once, while Roll20 and Avrae do not round at each step. To "
                  "round last, multiply first, as in d6*2/3."
                : ""});
}

}  // namespace kybos::syntax
