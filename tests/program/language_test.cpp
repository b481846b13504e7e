// Lists, records, symbols, decimals and tables. Each expected value is worked out by hand.

#include <fmt/format.h>

#include <array>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"

#include "support/support.hpp"

namespace kybos::test {
namespace {

using TextChances = std::map<std::string, Rational>;

TextChances exact_chances(const Expression& program) {
  const Distribution found = distribution(program, {.arithmetic = Arithmetic::exact});
  TextChances all;
  for (const auto& [code, weight] : found)
    all[program.outcome_text(code)] = fraction(weight, found.total());
  return all;
}

void check_both_samplers(const Expression& program) {
  const Distribution model = distribution(program);
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    const Tally tally = simulate(
        program,
        {.trials = engine == Engine::vector ? 100'000U : 5000U, .seed = 1, .engine = engine});
    CHECK(chi_square(tally, model, 1e-6).verdict != Verdict::rejected);
  }
}

// In every engine, and after the text is printed and read again.
void check_means(const std::vector<std::pair<std::string, std::string>>& texts_and_means) {
  for (const auto& [text, mean] : texts_and_means) {
    INFO(text);
    const Expression program = parse(text);
    CHECK(distribution(program, {.arithmetic = Arithmetic::exact}).mean() == parse_number(mean));
    const Bounded rounded = solved_in(text, Arithmetic::floating).bounded_mean().value();
    CHECK(abs(rounded.value - parse_number(mean)) <= rounded.error);
    CHECK(exact_chances(parse(program.notation())) == exact_chances(program));
    CHECK(parse(program.describe().find('\n') == std::string::npos ? text : program.describe())
              .notation() == program.notation());
    check_both_samplers(program);
  }
}

std::string row_for_each(int rows, const char* row) {
  std::vector<std::string> all;
  for (int i = 1; i <= rows; ++i) all.push_back(fmt::format(fmt::runtime(row), i, i * i));
  return join(all, ", ");
}

}  // namespace

TEST_CASE("the games in the whole language have their values", "[program]") {
  for (const auto& game : rows_of("language.csv")) {
    INFO(game.at("id"));
    const Expression program = parse(game.at("program"));
    const Rational found = game.at("outcome") == "mean"
                               ? distribution(program, {.arithmetic = Arithmetic::exact}).mean()
                               : exact_chances(program).at(game.at("outcome"));
    const bool is_exact = game.at("value").find('/') != std::string::npos;
    CHECK(abs(found - parse_number(game.at("value"))) <= Rational(is_exact ? 0 : 1, 1'000'000'000));
    check_both_samplers(program);
  }
}

TEST_CASE("lists and records", "[program]") {
  check_means({
      {"sum([1..9, 0:6, 2:2]) + size([1..3:2]) + size([])", "55"},
      {"a = [d6:2]; a[1] == a[2]", "1/6"},
      {"a = [4, 7, 7]; b = a; a[d3] = 1; sum(b) - sum(a)", "5"},
      {"a = [1, 2]; for i in 1..3 { a = [a[2], a[1]] } a[1]", "2"},
      {"a = [2, 3, 1]; (a[1], a[a[1]]) = (a[2], a[1]); 100 * a[1] + 10 * a[2] + a[3]", "321"},
      {"[[1, 2], [3, 8]][d2][d2]", "7/2"},
      {"exits = [[2], [1, 3, 3], [1, 2]]; at = d3; exits[at][d(size(exits[at]))]", "35/18"},
      {"l = [[1, 1, 1], [4]]; l[d2][1] = 7; l[1][1]", "4"},
      {"(a, b) = [(pos: 2, ac: 1), (ac: 3, pos: 4)][2]; a", "4"},
      {"count([d6:6], 5..6) + count([1, 2, 3], [1, 3, 1])", "4"},
      {"sets(5d6) == [3, 2]", "25/648"},
      {"at = 0; seen = [0:40]; for t in 1..30 { at = (at + d40) % 40; seen[at + 1] = seen[at + 1] "
       "+ 0.5 } seen[11]",
       "3/8"},
      {"a = [0, 0]; a[d2] = a[d2] + 1; a[d2] = a[d2] + 1; max(a)", "3/2"},
      {"a = [1, 2]; i = d3; if i <= 2 and a[i] > 1 then a[i] else 0", "2/3"},
      {"a = [3, 1, 3]; count(a, 3) + min(a) + max(a) + size(unique(a)) + (a kh2)", "14"},
      {"squad = [(hp: 5, ac: 12):3]; squad[d3].hp = 0; squad[2].hp + sum(squad).ac", "118/3"},
      {"a = (x: 1, y: 10); if d2 == 1 { a = (y: 20, x: 2) } (a + (y: 100, x: 0)).y", "115"},
      {"def hurt(foe) { foe.hp = foe.hp - 1; foe } a = (hp: 3); hurt(a).hp * 10 + a.hp", "23"},
      {"2d{(hit: 1, crit: 0), (crit: 1, hit: 2)} == (hit: 3, crit: 1)", "1/2"},
      {"grime = (red: 3); grime.red", "3"},
      {"efron = pool(1); efron.B + efron # (not: a record)", "4"},
      {"def red(grime) { grime.red } red((red: 5))", "5"},
      {"[" + row_for_each(300, "{1}") + "][d300]", "180901/6"},
  });
  CHECK(parse("hp = [d2, d2]; foe = (ac: 1, hp: hp); (foe: foe, n: 1)").part_names() ==
        std::vector<std::string>{"foe_ac", "foe_hp_1", "foe_hp_2", "n"});
}

TEST_CASE("labels beside numbers", "[program]") {
  check_means({
      {R"(count(12d{1, 2, "claw"}, "claw"))", "4"},
      {R"(12d{1, 2, "claw"}cs<=1)", "4"},
      {R"(p = pool(12d{1, 2, "claw"}); (p cs<2) + size(only(p, -50000..1)))", "8"},
      {R"(nth(pool("x", -3000000, 4), -1) == "x")", "1"},
      {R"(straight(pool("a", "b", "c", 1, 2)))", "2"},
      {R"(d{1, 2, "x"}r<2 == "x")", "1/2"},
      {R"(t = d{1, 2, "skull"}; match t { "skull": -6, else: t })", "-1"},
      {R"(t = d{1, 2, "skull"}; if t == "skull" { t = -6 } t)", "-1"},
      {R"(t = "again"; while t == "again" { t = d{1, 4, "again"} } t)", "5/2"},
      {R"(t = d{0.5, "x"}; if d2 == 1 { t = 0.25 } if t == "x" then 0 else t)", "1/4"},
      {R"(bag = pool(["bless":0, 1, 2]); count(draw(1, bag), "bless"))", "0"},
      {R"(x = d{"a", 1}; if x == "a" then 2 else x == "a")", "1"},
      {R"(size(draw(2, d{-50000, "loss"})))", "2"},
      {R"(count(8d{"hit", "crit", 1, 2}, ["hit", 2, "hit"]) + count(6d6, 5..6))", "6"},
      {R"(x = d{1, "a"}; t = [0, 0]; for i in 1..2 { if x == "a" { break } t[i] = x } (x in -99999..9) + sum(t))",
       "3/2"},
      {R"(d{2:0, "a", "b"} in 1..3)", "0"},
      {R"(mode = "easy"; if mode == "hard" then 1 else 2)", "2"},
      {R"(def bonus(kind) { kind == "fire" } bonus("ice") + bonus(d{"ice", "fire"}))", "1/2"},
  });
  CHECK(exact_chances(parse(R"((d{"a", -5000}, d{0.5:1}))")) ==
        TextChances{{"a 0.5", {1, 2}}, {"-5000 0.5", {1, 2}}});
}

TEST_CASE("decimals, remainders and chances", "[program]") {
  check_means({
      {"0.1 + 0.2 == 0.3", "1"},
      {"7.5 / 2 + ceil(7.5 / 2) + 7.5 % 2 + 1 / 0.25", "25/2"},
      {"-7 % 3 * 10 + 7 % -3", "18"},
      {"(d20 - 10) % (d2 + 2)", "49/40"},
      {"200 * 35% + 50% - 5% + 10%3", "71.45"},
      {"x = d6; if d2 == 1 { x = x * 1.5 } x", "35/8"},
      {"x = 0; while x < 1 { x = x + d{0.5, 1} } x", "9/8"},
      {"x = 100; for year in 1..3 { x = x * d{1, 1.1} } x", "115.7625"},
      {"6d{0.5, 1, 1.5}cs>1 + 6d{0.5, 1, 1.5}cs<1 + d{0.5, 1, 2}r<1", "11/2"},
      {"d{0.5, 1}r0.5 + d2min1.5 + d3r<1.5 + d{1, 2.5}xo>2", "63/8"},
      {"p = pool(d2); count(pool(p, 0.5, 1), 1) + (p cs>1.5)", "2"},
      {"chance(35%) + chance(0.25) + chance(18/38) + chance(1/3 + 1/6)", "299/190"},
      {"a = d2; chance(a / (a + 2))", "5/12"},
      {"chance(if d2 == 1 then 1/3 else 1/d2)", "13/24"},
      {"p = 10 * d2; chance(p%)", "3/20"},
      {"half = d4 / 2; chance(half * 10%) + chance(floor(d2 / 2))", "3/5"},
      {"floor(d2 * 1.5) + ceil(d2 * 1.5) + d2 % ({d1, 2}kh1)", "5"},
      {"n = d3 - 1; d{1:n, 0:2 - n}", "1/2"},
      {"n = d2; 2d{1..3:n/3, 10:1}", "32/3"},
      {"n = d2; draw(2, d{1:n, 0:2}) == 2", "1/12"},
      {"red = 1; for i in 1..9 { red = red + d{1:red, 0:i + 1 - red} } red == 4", "1/10"},
  });
}

TEST_CASE("tables, and the statements that jump", "[program]") {
  check_means({
      {"d6 in [1, 6] or 0", "1/3"},
      {"(d6 not in 2..5) + (6 in pool(d6)) + (1.5 in 1..2) + (1.5 in [1..2])", "3/2"},
      {"match d6 { 1..3: 1, [3, 4]: 10, else: 100, }", "71/2"},
      {"match (d2, d2) { (1, 1): 4, [(1, 2), (2, 2)]: 2, else: 0 }", "2"},
      {"match d100 {" + row_for_each(100, "{}: {}") + "}", "6767/2"},
      {"x = abs(d3cs=3); p = pool(2d2); x + d{p kh1}", "25/12"},
      {"t = 0; for x in [1, 2, 3] { t = 10 * t + x } t", "123"},
      {"t = 0; p = pool(2, 3, 1); for x in p { t = 10 * t + x; p = pool(9) } t", "321"},
      {"t = 0; for x in pool(30d10) { t = t + (x > 7) } t", "9"},
      {"n = 0; for x in pool(20d6) { if x < 6 { break } n = n + 1 } n", "10/3"},
      {"t = 0; for i in 1..6 { if i % 2 == 0 { continue } t = t + i } t", "9"},
      {"t = 0; for i in 1..4 { if d2 == 1 { if i > 1 { continue } t = t + 10 } t = t + 1 } t",
       "15/2"},
      {"def f() { for i in 1..2 { for j in 1..2 { if d2 == 1 { return 10 * i + j } } } 0 } f()",
       "25/2"},
      {"def f() { while 1 { r = d6; if r > 2 { return r } } } f()", "9/2"},
      {"def f(x) { if x > 1 { return 0.5 } else { return 2 } } f(d2)", "5/4"},
      {"def f(x) { if x > 1 { return pool(2d1) } 5 } f(d2)", "7/2"},
  });
}

TEST_CASE("brackets from other tools keep their meaning", "[program]") {
  check_means({
      {"2d6[fire] + [[1d20+5]]", "45/2"},
      {"def f() { d4 } fire = 9; f()[fire] + (fire + d2)[cold]", "13"},
      {"def f() { d4 } a = [1, 2]; f()[fire] + a[2] + 2d6[fire, magic]", "23/2"},
      {"[[[[d2]] + 1]]d1 + [ [5] ][1][1]", "15/2"},
      {"def match(a) { a } def vary(a) { a } match(1) + vary(2)", "3"},
      {"match = 2; match match { 2: match, else: 0 } + match", "4"},
  });
}

TEST_CASE("a roll that ends only by its depth prints as it is", "[program]") {
  CHECK(parse("d{0.5}! + d4xo", {3}).notation() == "d{0.5}! + d4xo");
}

TEST_CASE("a saved text keeps its meaning where a typed one is taken for a slip", "[program]") {
  const auto mean_of = [](const char* text) {
    return distribution(parse(text, {.is_saved = true})).mean();
  };
  CHECK(mean_of(R"(d{"Hit", "Miss"} == "hit")") == 0);
  CHECK(mean_of("p = pool(2d2); 6d{p}") == 18);
}

TEST_CASE("a mistake with a list, a label or a table has its place and a way out", "[program]") {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"hp = [1, 2, 3];\nhp[d4]", "line 2, column 4: this index can be 4", "from 1 to 3"},
      {"hp = [1, 2]; i = 1; while d6 > 1 { i = i + 1; hp[i] = 0 } 1",
       "column 50: this index can be 3", "Test the index"},
      {"[1, 2][1.5]", "column 8: an index must be whole", "Round it"},
      {"t = d{1, \"skull\"};\nt + 1", "line 2, column 1: a number is needed here", "\"skull\""},
      {"2d{1, \"skull\"} + 1", "column 1: these dice are added up", "only(p, 1..6)"},
      {"match d6 { 1..5: 0 }", "column 1: no row of this match takes 6", "else"},
      {"n = d6; d{1:n - 2, 0:3}", "column 13: a weight is 0 or more, and this can be -1", "max(0"},
      {"n = d2 - 1; d{1:n, 0:n}", "column 13: a die needs a face with a weight", "Test them first"},
      {"n = d2; draw(3, d{1:n, 0:1})", "column 9: the deck can have fewer cards", "Draw from 0"},
      {"chance(35)", "column 8: a chance is from 0 to 1", "35%"},
      {"p = 1/3; chance(p)", "column 17: this comes from a division", "chance(a/b)"},
      {R"(x = d{"Hit", "Miss"}; x == "hit")", "column 28: this compares", R"(Did you mean "Hit"?)"},
      {R"(x = "Hit"; x in ["hit", "graze"])", "column 18: this compares", R"(Did you mean "Hit"?)"},
      {R"(count(3d{1, "claw"}, "claws"))", "column 22: this compares", R"(Did you mean "claw"?)"},
      {"p = pool(3d6); 6d{p}", "column 19: a pool as the only face", "6d{draw(1, p)}"},
      {"a = (hp: 1, ac: 2); a.hq", "column 22: this is a record of hp and ac", "Did you mean hp?"},
      {"a = [1, 2]; if d2 { a = [1] } 1", "column 21: 'a' is a list of 2", "use a new name"},
      {"a = [(hp: 1)]; for m in a { m.hp = 0 } 1", "column 29: 'm' gets its values from its loop",
       "squad[i].hp = 0"},
      {"x = 1; while x < d9 { x = x * 1.5 } x", "column 8: a name gains decimal places",
       "Round it"},
      {"match sets(5d6) { [3, 2]: 1, else: 0 }", "column 19: a pool stands for its total",
       "sets(p) == [3, 2]"},
      {"p = pool(2d6); match p { [6, 6]: 1, else: 0 }", "column 26: a pool stands for its total",
       "p == [6, 6]"},
      {"match d6 { 1-3: 1, else: 0 }", "column 12: a dash subtracts", "1..3"},
      {"d6 in [1 - 3]", "column 8: a dash subtracts", "1..3"},
      {"d6 in 1...3", "column 10: a range has two dots", "1..3"},
      {"x = d6; match x { x > 4: 1, else: 0 }", "column 19: a row starts with", "5..20"},
      {"match d6 { 5+: 1, else: 0 }", "column 12: a row starts with", "5..20"},
      {"d6 * 50%-1", "a minus right after %", "50% - 1"},
      {"d100 <= 35%", "column 9: a percentage is below 1", "d100 <= 35"},
      {"p = d{1/2, 1/3}; chance(p / 2)", "column 27: this comes from a division", "chance(a/b)"},
      {"p = max(0.05, d20 / 20); chance(p)", "column 33: this comes from a division",
       "chance(a/b)"},
      {"w = 3/2; d{1:w, 0:1}", "column 14: this weight comes from a fraction", "d{1:a/b, 0:1}"},
      {"half = d6 / 2; ceil(half + 0 * 1.0)", "column 16: this is already rounded down",
       "ceil(a/b)"},
      {"def f(x) { if x { return 1 } } f(d2)", "column 30: this def can get here with no result",
       "End it with"},
      {"continue; 1", "column 1: continue is not in", "Put it in"},
      {"x = 1; vary n in 1..2; n", "column 8: vary stands at the top", "Put it before"},
      {"vary n in 1..2; n", "column 6: the program varies 'n'", "Give it one"},
  };
  for (const auto& [text, cause, way_out] : mistakes) {
    INFO(text);
    for (const std::string& words : {cause, way_out}) {
      require_error([&text = text] { exact(text); }, words);
      require_error([&text = text] { solved_in(text, Arithmetic::floating); }, words);
    }
    for (const Engine engine : {Engine::vector, Engine::boost})
      require_error(
          [&, &text = text] {
            simulate(parse(text), {.trials = 1000, .seed = 1, .engine = engine});
          },
          way_out);
  }
  require_error([] { parse("[[0:101]:100][1][1]"); }, "at most 10,000 values", Error::Kind::limit);
  require_error([] { parse("size([1..9000000000000])"); }, "at most 10,000 values",
                Error::Kind::limit);
}

}  // namespace kybos::test
