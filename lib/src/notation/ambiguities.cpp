// Texts that have two usual meanings, or that only another tool's users would type. Each is
// refused, with a spelling for each meaning. docs/notation.md names the sources.

#include <fmt/format.h>

#include <array>
#include <map>
#include <utility>

#include "base/mention.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/parser.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

// Takes the characters at the start of the text that are among these.
std::string_view take_among(std::string_view& text, std::string_view characters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(characters));
  text.remove_prefix(taken.size());
  return taken;
}

constexpr std::string_view digits = "0123456789";

// The dice that Roll20 sees in a lone member of a pool in braces: those of 5d6!!, or those of
// 3d20+5 with the 5 added to each.
std::optional<std::string> dice_within(const Node& member) {
  if (is_dice_term(member)) return print(member);
  if (!member.is(Operation::sum)) return {};
  if (std::ranges::all_of(member.operands,
                          [](const NodePtr& term) { return term->pool != nullptr; })) {
    std::vector<std::string> terms;
    for (const NodePtr& term : member.operands) terms.push_back(print(*term));
    return fmt::format("pool({})", join(terms, ", "));
  }
  if (member.operands.size() != 2 || !member.operands[0]->pool || !member.operands[1]->is_fixed())
    return {};
  Pool one_die = *member.operands[0]->pool;
  if (one_die.braced || !one_die.stages.selections.empty() || one_die.stages.success) return {};
  const NodePtr count = std::exchange(one_die.count, make_constant(1));
  return fmt::format("{}d{{{}{:+}}}",
                     count->kind == Kind::constant ? print(*count) : "(" + print(*count) + ")",
                     print(*make_pool(std::move(one_die))), member.operands[1]->range.low);
}

// Whether Roll20 could see more than one die in it.
bool has_several_dice(const Node& node) {
  if (node.pool && (node.pool->count->range.high > 1 || node.pool->stages.explosion)) return true;
  return std::ranges::count_if(node.operands, [](const NodePtr& each) { return each->random; }) >
             1 ||
         std::ranges::any_of(node.operands,
                             [](const NodePtr& each) { return has_several_dice(*each); });
}

// The options of Dice Maiden and caith, such as t6, by their letters.
using SpacedOptions = std::map<std::string, std::string>;

// They act in a fixed order, whichever way they are typed.
std::string in_kybos(const std::string& dice, const SpacedOptions& options, std::string_view keep) {
  const std::array<std::pair<const char*, std::string_view>, 9> spellings{
      {{"r", "ro<="},
       {"ir", "rr<="},
       {"e", "xo>="},
       {"ie", "x>="},
       {"d", "dl"},
       {"k", keep},
       {"kl", "kl"},
       {"t", "cs>="},
       {"f", options.contains("t") ? "f<=" : "cs<="}}};
  std::string text = dice;
  for (const auto& [letters, spelling] : spellings) {
    const auto option = options.find(letters);
    if (option == options.end()) continue;
    text += option->second.empty() ? spelling.substr(0, spelling.find('>')) : spelling;
    text += option->second;
  }
  return options.contains("f") && !options.contains("t") ? "-" + text : text;
}

// Foundry's 4d6x2>=5 as a program.
std::string with_most_explosions(const Pool& pool, std::string_view most,
                                 std::string_view condition) {
  Pool one_die{.count = make_constant(1), .sides = pool.sides, .dice = pool.dice};
  return fmt::format(
      "t = 0; left = {}; spare = {}; while left > 0 {{ r = {}; t = t + r; if r {} and spare > 0 "
      "{{ spare = spare - 1 }} else {{ left = left - 1 }} }} t",
      print(*pool.count), most, print(*make_pool(std::move(one_die))), condition);
}

}  // namespace

void Parser::refuse_ambiguous(const Place& place, const std::string& spellings) {
  if (!options_.is_saved) place.fail(spellings);
  is_ambiguous_ = true;
}

void Parser::check_sides(const Place& start, const Node& count, Value sides) {
  const std::string typed = std::to_string(sides);
  const bool is_one = count.range == Range{1, 1};
  if (!reads_as_digits(sides) || (!is_one && typed[0] != '6')) return;
  std::vector<std::string> terms;
  for (std::size_t zeros = typed.size(); zeros-- > 0;)
    terms.push_back((zeros > 0 ? "1" + std::string(zeros, '0') + "*d" : "d") + typed[0]);
  const std::string sum = join(terms, "+");
  const std::string dice = is_one ? "" : print_at(count, Precedence::atom);
  refuse_ambiguous(start, fmt::format("d{0} has two meanings. For dice that are read as digits, "
                                      "write {1}. For {0} sides, write {2}d({0}).",
                                      sides, dice.empty() ? sum : dice + "d{" + sum + "}", dice));
}

// At the end of the dice that `start` begins.
void Parser::check_spaced_options(const Place& start) {
  static constexpr std::array<std::string_view, 9> known{"d", "e",  "f", "ie", "ir",
                                                         "k", "kl", "r", "t"};
  SpacedOptions options;
  std::string_view rest = in_.rest();
  while (!take_among(rest, " \t").empty()) {
    const std::string_view word =
        rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"));
    const std::string_view letters = word.substr(0, word.find_first_of(digits));
    const std::string_view number = word.substr(letters.size());
    rest.remove_prefix(word.size());
    const bool has_condition = number.empty() && !rest.empty() &&
                               std::string_view("<>=(").find(rest[0]) != std::string::npos;
    if (std::ranges::count(known, letters) == 0 || is_known(word) || has_condition ||
        number.find_first_not_of(digits) != std::string::npos ||
        (number.empty() && !letters.ends_with('e')))
      break;
    options.emplace(letters, number);
  }
  if (options.size() == options.count("kl") + options.count("d")) return;
  const std::string dice = shortened(trim(in_.since(start)), 40);
  std::string spellings =
      fmt::format("options after spaces are those of Dice Maiden and caith. For {}, write {}.",
                  options.contains("k") ? "Dice Maiden's meaning" : "their meaning",
                  in_kybos(dice, options, "kh"));
  if (options.contains("k"))
    spellings += fmt::format(" In caith, K means that too, and k keeps the lowest: write {}.",
                             in_kybos(dice, options, "kl"));
  else if (options.size() == 1 && (options.contains("r") || options.contains("e")))
    spellings += fmt::format(" To go on for as long as a die matches, write {}{}{}.", dice,
                             options.contains("r") ? "rr" : "!", options.begin()->second);
  refuse_ambiguous(in_.place(), spellings);
}

// After the dice that `start` begins, and any modifiers so far.
void Parser::check_after_dice(const Pool& pool, const Place& start) {
  std::string_view rest = in_.rest();
  const bool is_apart = !take_among(rest, " \t").empty();
  const std::string_view word =
      rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_"));
  const std::string_view letters = take_among(rest, "abcdefghijklmnopqrstuvwxyz");
  if (letters.empty() || (is_apart && is_known(word))) return;
  const std::string dice = shortened(trim(in_.since(start)), 40);
  const bool is_spaced = !take_among(rest, " ").empty();
  const std::string_view number = take_among(rest, digits);
  const std::string_view symbol = take_among(rest, "<>=");
  const std::string_view target = take_among(rest, digits);
  const std::string condition = fmt::format("{} {}", symbol == "=" ? "==" : symbol, target);
  const Range faces = pool.sides ? Range{1, pool.sides->range.high} : pool.dice[0].range;
  const auto refuse = [&](const std::string& spellings) {
    refuse_ambiguous(in_.place(), spellings);
  };

  const bool has_most = !is_spaced && !number.empty() && !target.empty();
  if (letters == "x" && has_most && pool.modifiers.empty() && !pool.braced) {
    refuse(
        fmt::format("x{0} before a comparison has three meanings. To multiply, write {1}*{0} {2}. "
                    "To explode on {0}, write {1}!{0} {2}. In Foundry at most {0} dice explode in "
                    "all; for that, write {3}",
                    number, dice, condition, with_most_explosions(pool, number, condition)));
  } else if (letters == "x" && (!number.empty() || (symbol.empty() && rest.starts_with('(')))) {
    refuse(
        fmt::format("x before a number has two meanings. To multiply, write {0}*{1}. To explode on "
                    "that face, write {0}!{1}.",
                    dice, number.empty() ? "(...)" : number));
  } else if (has_most &&
             (letters == "xo" || ((letters == "r" || letters == "rr") && symbol[0] == '<' &&
                                  target.size() <= std::to_string(faces.high).size()))) {
    refuse(fmt::format(
        "in Foundry, {0}{1} before a comparison is a limit on all the dice together, which takes a "
        "program here. To act on every die that matches, write {2}{0}{3}{4}. To compare the "
        "total, write {2}{0}{1} {5}.",
        letters, number, dice, symbol, target, condition));
  } else if ((letters == "k" || letters == "p" || letters == "d") && !is_spaced && number.empty() &&
             !target.empty() && symbol[0] != '=' && target.size() < 10) {
    // The values that are kept, as the function `only` takes them.
    const bool keeps_high = (symbol[0] == '>') == (letters == "k");
    const bool keeps_target = (symbol.size() == 2) == (letters == "k");
    const Value edge = std::stoi(std::string(target)) + (keeps_target ? 0 : keeps_high ? 1 : -1);
    refuse(fmt::format(
        "{0}{1}{2} has two meanings. To {3} each die that matches, as Avrae does, write only({4}, "
        "{5}..{6}). To compare a total, write {4}{7}1 {8}.",
        letters, symbol, target, letters == "k" ? "keep" : "drop", dice,
        keeps_high ? edge : std::min(faces.low, edge),
        keeps_high ? std::max(faces.high, edge) : edge, letters == "k" ? "kh" : "dl", condition));
  }
}

// Braces around one roll do nothing here, so they are Roll20's, which looks at the dice within.
// `modifiers` is how kybos spells what follows them.
void Parser::check_lone_member(const Pool& pool, const Place& start, const std::string& modifiers) {
  const Die& die = pool.dice[0];
  if (pool.dice.size() > 1 || die.faces.size() > 1 || !die.is_nested || in_.is_program()) return;
  const Node& member = *die.faces[0].roll;
  if (!has_several_dice(member)) return;
  const std::optional<std::string> within = dice_within(member);
  refuse_ambiguous(
      start,
      fmt::format(
          "Roll20 looks at each die within a lone roll in braces. For that, write {}. To take the "
          "roll's total as one die, write d{{{}}}{}.",
          within ? shortened(*within, 60) + modifiers : "the dice as in 3d{d20+5}" + modifiers,
          shortened(print(member), 60), modifiers));
}

// After one die and its cs. Roll20's attack rolls go on with a cf or a bonus.
void Parser::check_marked_critical(const Pool& pool, const Place& start, bool has_cf) {
  std::string_view rest = in_.rest();
  take_among(rest, " ");
  const bool has_sign = !take_among(rest, "+-").empty();
  take_among(rest, " ");
  const bool has_bonus = has_sign && !take_among(rest, digits).empty() && !rest.starts_with('d');
  if (pool.braced || !counts_one_die(pool) ||
      !(has_cf || (has_bonus && pool.dice[0].range == Range{1, 20})))
    return;
  const std::string typed = lower(in_.since(start));
  refuse_ambiguous(
      start,
      fmt::format("in Roll20, cs and cf only mark a die. For that, write {} without them. To count "
                  "the die as 0 or 1, compare it, as in (d20 >= 19).",
                  shortened(typed.substr(0, typed.rfind("cs")), 40)));
}

// After a number. Chat bots roll 6#4d6 six times, and here # starts a comment.
void Parser::check_repetition(const Place& start) {
  std::string_view rest = in_.rest();
  if (take_among(rest, "#").size() != 1) return;
  take_among(rest, " ");
  const std::string roll = shortened(rest.substr(0, rest.find_first_of(" \n")), 40);
  take_among(rest, digits);
  if (!reads_as_dice(rest)) return;
  refuse_ambiguous(
      start,
      fmt::format("# starts a comment here. To add up so many rolls, write {}d{{{}}}. To see each, "
                  "give {} the roll and {}.",
                  in_.since(start), roll, mention_command("roll"),
                  mention("times", in_.since(start))));
}

}  // namespace kybos::syntax
