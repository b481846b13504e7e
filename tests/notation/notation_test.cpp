#include "program/expression.hpp"
#include "support/random_roll.hpp"

namespace kybos::test {
namespace {

bool same_tree(const syntax::Node& a, const syntax::Node& b) {
  if (a.kind != b.kind || a.op != b.op || a.range != b.range || a.slot != b.slot ||
      a.name != b.name)
    return false;
  const auto same_modifier = [](const auto& x, const auto& y) {
    return x.kind == y.kind && x.range == y.range && x.amount == y.amount;
  };
  const auto same_die = [](const syntax::Die& x, const syntax::Die& y) {
    return x.ends == y.ends &&
           std::ranges::equal(x.faces, y.faces, {}, &syntax::Face::values, &syntax::Face::values);
  };
  if (a.pool && !(std::ranges::equal(a.pool->modifiers, b.pool->modifiers, same_modifier) &&
                  std::ranges::equal(a.pool->dice, b.pool->dice, same_die)))
    return false;
  return std::ranges::equal(children(a), children(b),
                            [](const auto& x, const auto& y) { return same_tree(*x, *y); });
}

}  // namespace

TEST_CASE("printing and then parsing gives the same tree", "[notation]") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Expression roll = parse(random_roll(seed).text, {random_roll_depth});
    INFO(roll.text() << " prints as " << roll.notation());
    REQUIRE(same_tree(*tree(roll), *tree(parse(roll.notation(), {random_roll_depth}))));
  }
}

TEST_CASE("other spellings mean the same", "[notation]") {
  const std::vector<std::pair<const char*, const char*>> spellings{
      {"4D6K3", "4d6kh3"},
      {"4d6d1", "4d6dl1"},
      {"2d20kh", "2d20kh1"},
      {"d6rr1", "d6r1"},
      {"2d6mi3ma5", "2d6min3max5"},
      {"d6x", "d6!"},
      {"d6e6", "d6!6"},
      {"5d10 cs >= 8", "5d10cs>=8"},
      {"d6!-1", "d6! - 1"},
      {"d%", "d100"},
      {"floor(d6/2)", "floor(d6 / 2)"},
      {"4dFr=-1", "4dFr==-1"},
      {"2d{EFRON.a}", "2d{efron.A}"},
      {"dmg = d6; dmg-magic-square.A", "dmg = d6; dmg - magic-square.A"},
      {"d6! >= 5", "d6! >= 5"},
      {"d6!>=5", "d6!>=5"},
      {"(d6)!=(d6)", "d6 != d6"},
      {"if d2 == 1 then 4d6 else 1 + 2", "if d2 == 1 then 4d6 else 1 + 2"},
      {"1 + if d2 then 1 else 2 + 3", "1 + (if d2 then 1 else 2 + 3)"},
      {"not 1 < 2 and 3 or -4 * 5", "not 1 < 2 and 3 or -4 * 5"},
      {"d{0:0.382,1:0.618}", "d{0:191,1:309}"}};
  for (const auto& [typed, standard] : spellings) CHECK(parse(typed).notation() == standard);
  CHECK(parse("(n)d6kh(k)", {.values = {{"n", 5}, {"K", 2}}}).notation() == "5d6kh2");
}

TEST_CASE("mistakes are named, with what was meant", "[notation]") {
  const std::vector<std::pair<const char*, const char*>> mistakes{
      {"", "the expression ends here"},
      {"d0", "at least one side"},
      {"(0-1)d6", "cannot be negative"},
      {"(d4-2)d6", "cannot be negative"},
      {"d(d2-1)", "at least one side"},
      {"6/(d2-1)", "divisor can be 0"},
      {"d6r<=6", "can never end"},
      {"d{x=d6;x-x}r0", "can never end"},
      {"4d6dl4", "drops every die"},
      {"(d4)d6dl1", "drops every die"},
      {"4d6kh0", "drops every die"},
      {"dmg = d6; dgm", "Did you mean dmg?"},
      {"2d6!=4", "2d6 != 4 for not equal, or 2d6!4"},
      {"1 < d6 < 5", "cannot be chained"},
      {"ceil(d6)", "exactly one division"},
      {"ceil(d6/2/2)", "exactly one division"},
      {"4d6kh3r1", "'r1' after 'kh3' is not supported"},
      {"d6 && d6", "Write 'and'"},
      {"2d6, 1d8", "Add rolls with '+'"},
      {"1,000d6", "without commas"},
      {"d6 d8", "such as '+'"},
      {"nd6", "write (n)d6"},
      {"3 d6", "touches its d"},
      {"(2d6+1)kh1", "attaches to dice"},
      {"efrom.A", "Did you mean efron?"},
      {"efron.E", "Its dice are A, B, C and D"},
      {"efron + 1", "Name a die, as in efron.A"},
      {"magic-square", "Name a die, as in magic-square.A"},
      {"d{1:0}", "weight above 0"},
      {"d{1:-1}", "a weight is"},
      {"d6r", "a condition"},
      {"df = 1; df", "reads as dice"},
      {"9223372036854775807+d2", "overflow"},
      {"d2*9223372036854775807", "overflow"},
      {"99999999999999999999", "64-bit"}};
  for (const auto& mistake : mistakes) require_error([&] { exact(mistake.first); }, mistake.second);
  require_error([] { parse("d6 + foo"); }, "\n  d6 + foo\n       ^");
}

TEST_CASE("dialect traps get a note", "[notation]") {
  const auto has_note = [](const char* text, const char* advice) {
    return parse(text).notes().at(0).find(advice) != std::string::npos;
  };
  CHECK(has_note("3d6>10", "3d6cs>=10"));
  CHECK(has_note("d20ro<2", "ro<=2"));
  CHECK(has_note("d6r1", "ro1"));
  CHECK(has_note("{d20+5,d20}>15", "cs>=15"));
  CHECK(has_note("d20cs>=19", "critical"));
  for (const char* plain : {"(3d6)>10", "d20+5>=15", "d6rr1", "4d6kh3"})
    CHECK(parse(plain).notes().empty());
}

TEST_CASE("an expression is restated in English", "[notation]") {
  CHECK(parse("4d6kh3").describe() == "4 dice with 6 sides each, keeping the highest 3");
  CHECK(parse("(d4)d6").describe() == "(as many as one 4-sided die gives) dice with 6 sides each");
  CHECK(parse("3d6>10").describe() ==
        "1 if the total of 3 dice with 6 sides each is more than 10, otherwise 0");
}

TEST_CASE("length and nesting have limits", "[notation]") {
  require_error([] { parse(std::string(100'000, '(')); }, "Limits::nesting", Error::Kind::limit);
  require_error([] { parse(std::string(100'000, '-') + "1"); }, "Limits::nesting",
                Error::Kind::limit);
  require_error([] { parse(std::string(2'000'000, '1')); }, "Limits::length", Error::Kind::limit);
  std::string product = "1";
  std::string sum = "1";
  for (int i = 0; i < 20'000; ++i) {
    product += "*1";
    sum += "+1";
  }
  require_error([&] { parse(product); }, "Limits::nesting", Error::Kind::limit);
  CHECK(exact(sum).min() == 20'001);
}

}  // namespace kybos::test
