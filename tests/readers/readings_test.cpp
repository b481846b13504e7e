// Which reading of a file is taken. tests/programs/test_layouts.py varies the layouts at random.

#include "kybos/files.hpp"
#include "support/logs.hpp"

namespace kybos::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void check_logs(const Cases& cases, const LogOptions& options = {}) {
  const Scratch folder;
  for (const auto& [text, counts] : cases) {
    INFO(text);
    CHECK(counts_in(folder.file(text), options) == counts);
  }
}

std::string faces_in(const std::string& text, const SetOptions& options = {}) {
  std::string faces;
  for (const Die& die : read_set(Scratch().file(text), options).content)
    faces += (faces.empty() ? "" : "; ") + die.name() + " " + die.faces();
  return faces;
}

bool says(const std::vector<std::string>& sentences, const std::string& text) {
  return std::ranges::any_of(sentences, [&](const std::string& sentence) {
    return sentence.find(text) != std::string::npos;
  });
}

}  // namespace

TEST_CASE("row numbers are neither faces nor rolls", "[readers]") {
  check_logs({{"X,heads,throws\n1,0,52\n2,1,171\n3,2,133\n4,3,44\n", "file 0:52 1:171 2:133 3:44"},
              {"1,0,52\n2,1,171\n3,2,133\n4,3,44\n", "file 0:52 1:171 2:133 3:44"},
              {",count\n3,47\n1,42\n2,35\n", "file 1:42 2:35 3:47"},
              {" [1] 3 4 4\n [4] 1 3\n", "file 1:1 3:2 4:2"},
              {" [1] 3 6\n4 4\n [5]\n1 3\n", "file 1:1 3:2 4:2 6:1"},
              {"Rolls of May\n#,roll\n1,6\n2,6\n", "file 6:2"}});
  check_logs({{"\"red\" \"blue\"\n\"1\" 5 3\n\"2\" 5 1\n", "red 5:2; blue 1:1 3:1"}},
             {.layout = LogLayout::columns});
}

TEST_CASE("a column of bookkeeping is no die", "[readers]") {
  check_logs(
      {{"roll,modifier,total\n7,2,9\n7,0,7\n", "file 7:2"},
       {"game,player,die1,die2\n1,a,6,2\n1,b,6,3\n1,a,5,2\n", "die1 5:1 6:2; die2 2:2 3:1"},
       {"d20,check\n" + repeated("18,pass\n2,fail\n", 10), "d20 2:10 18:10"},
       {"a,b,c,d,e,f\n1,1,1,1,3,2\n1,1,1,1,3,2\n", "a 1:2; b 1:2; c 1:2; d 1:2; e 3:2; f 2:2"}});
}

TEST_CASE("a header about dice outranks a vaguer one", "[readers]") {
  check_logs(
      {{"Game,Roll,Number\n" + repeated("1,1,6\n1,2,2\n1,3,2\n1,4,5\n", 3), "Number 2:6 5:3 6:3"},
       {"d20,result\n11,hit\n6,miss\n6,miss\n", "d20 6:2 11:1"},
       {"roll,roll.1\n2,3\n2,2\n", "roll 2:2; roll.1 2:1 3:1"},
       {",roll\n3,148\n2,146\n4,144\n1,139\n", "file 1:139 2:146 3:148 4:144"},
       {"Face,Result\n1,19\n2,26\n3,28\n4,24\n", "file 1:19 2:26 3:28 4:24"},
       {"Roll,#\n1,19\n2,26\n3,28\n4,24\n", "file 1:19 2:26 3:28 4:24"},
       {"2    46\n1    39\n4    44\n3    48\nName: count, dtype: int64\n",
        "file 1:39 2:46 3:48 4:44"}});
  const Scratch folder;
  const auto bonus = folder.file("formula,natural,total\n1d20+4,17,21\n1d20+4,17,21\n");
  CHECK(read_rolls(bonus, {.columns = {"natural"}}).dice[0].kind == "1d20");
  require_error(
      [&] { read_rolls(folder.file("Die,l,2,3,4\nred,42,35,47,36\nblue,49,39,39,33\n")); }, "'l'");
}

TEST_CASE("several columns name a die, and a column gives its kind", "[readers]") {
  const std::string log = "set,die,user,roll\na,d4,x,1\nb,d4,x,2\na,d6,x,5\na,d4,y,1\n";
  check_logs({{log, "a d4 1:2; b d4 2:1; a d6 5:1"},
              {"who,sides,roll\nx,6,1\nx,20,9\ny,6,1\n", "d6 1:2; d20 9:1"},
              {"count,sides,result\n2,6,9\n1,6,3\n2,6,9\n", "2d6 9:2; d6 3:1"}});
  check_logs({{log, "x d4 1:1 2:1; x d6 5:1; y d4 1:1"}}, {.groups = {"user", "die"}});
  check_logs({{log, "x d4 1:1 2:1; x d6 5:1; y d4 1:1"}}, {.group = "user"});
  const Scratch folder;
  CHECK(says(read_rolls(folder.file(log)).understood,
             "pooled over 'user'. To test them apart, give `group`"));
  const RollLog named = read_rolls(folder.file("name,sides,roll\nx,20,1\nx,20,9\ny,6,1\n"));
  CHECK((named.dice[0].name == "x" && named.dice[0].kind == "d20" && named.dice[1].kind == "d6"));
}

TEST_CASE("only some rows of a log are kept", "[readers]") {
  const std::string log = "type,die,roll\nAttack,d20,19\ndamage,d6,2\nsave,d20,4\nattack,d6,1\n";
  check_logs({{log, "d20 19:1; d6 1:1"}}, {.where = {"type=attack"}});
  check_logs({{log, "d20 4:1 19:1"}}, {.where = {"type = attack", "die=D20", "1=save"}});
  // The first rows that are wanted come after all those that describe the file.
  check_logs(
      {{"kind,roll\n" + repeated("1,x\n", 6000) + repeated("2.0,5\n1,x\n", 6000), "file 5:6000"}},
      {.where = {"kind=2"}});
  const Scratch folder;
  const auto file = folder.file(log);
  const auto chat =
      folder.file("who,text\nAmy,2d6 (1 2)\nBen,2d6 (6 6)\nAmy,2d6 (2 4)\n", "chat.csv");
  CHECK(std::ranges::count(read_rolls(chat, {.where = {"who=Amy"}}).understood,
                           "Only the rows with who=Amy are read.") == 1);
  require_error([&] { read_rolls(file, {.where = {"die=d8"}}); }, "holds 'd20' and 'd6'");
  require_error([&] { read_rolls(file, {.where = {"d8"}}); }, "a column and a value");
  require_error([&] { read_rolls(file, {.where = {"kind=d8"}}); }, "has no column 'kind'");
}

TEST_CASE("rolls may have nothing between them", "[readers]") {
  check_logs({{repeated("3116", 5), "file 1:10 3:5 6:5"},
              {"game,roll\n1,65\n2,31\n3,24\n4,16\n5,43\n6,52\n7,11\n8,22\n9,33\n10,44\n11,55\n12,"
               "66\n13,12\n14,34\n15,56\n",
               "file 1:5 2:5 3:5 4:5 5:5 6:5"},
              {"roll\n3-1\n6-6\n1-3\n", "file 1:2 3:2 6:2"},
              {"HTTHHHT\n", "file h:4 t:3"},
              {"31\n96\n12\n77\n55\n", "file 12:1 31:1 55:1 77:1 96:1"}});
  require_error([] { read_rolls(Scratch().file("31\n66\n")); }, "`layout = digits`");
  check_logs({{"31\n66\n", "file 1:1 3:1 6:2"}}, {.range = {{1, 6}}});
  check_logs({{"909\n", "file 0:1 9:2"}}, {.layout = LogLayout::digits});
  check_logs({{repeated("31\n66\n", 4), "file 31:4 66:4"}}, {.range = {{11, 66}}});
}

TEST_CASE("a log may be in the brackets of JSON or Python", "[readers]") {
  check_logs(
      {{"(3, 1,\n 3,)", "file 1:1 3:2"},
       {"rolls = np.array([3, 1, 3], dtype=int)", "file 1:1 3:2"},
       {"Counter({3: 2, 1: 1})", "file 1:1 3:2"},
       {"{'H': 48, 'T': 52}", "file h:48 t:52"},
       {R"({"Gr\u00fcn": [3, 1, 3], "b": [2]})", "Gr\u00fcn 1:1 3:2; b 2:1"},
       {R"({"face": [1, 2], "count": [4, 5]})", "file 1:4 2:5"},
       {R"({"die": "d20", "rolls": [3, null, 3]})", "d20 3:2"},
       {"{\"die\": \"a :)\", \"roll\": 3}\n{\"roll\": 1, \"die\": \"a :)\"}\n", "a :) 1:1 3:1"},
       {"[" + repeated("3, 1, ", 100'000) + "3]", "file 1:100000 3:100001"}});
  const Scratch folder;
  require_error([&] { read_rolls(folder.file("[1,\n2,\n2.5,\n3]")); }, "line 3: '2.5'");
  require_error([&] { read_rolls(folder.file("\n[1, 2,\n3")); },
                "line 2: a bracket is never closed");
  require_error([&] { read_rolls(folder.file(repeated("[", 99))); }, "nested 20 deep");
  const auto large = folder.file("{\"rolls\": [" + repeated("3, 1, ", 100'000) + "3]}");
  require_error([&] { read_rolls(large, {}, {.limits = {.memory = 1e6}}); }, "too large",
                Error::Kind::limit);
}

TEST_CASE("a chat gives its dice, and never its scraps", "[readers]") {
  check_logs(
      {{"amy: 2d6+1 (**6**, ~~1~~) = 8\nlol\nben: 1d20 [4] and 1d6 [6]\n", "d6 1:1 6:2; d20 4:1"},
       {"7, amy, 2d6 (9)\n8, amy, 2d20kh1 (17)\n", "2d6 9:1; 2d20kh1 17:1"},
       {"amy 1d20+5 (11+5) = 16\nben 1d20+4 (21)\n", "d20 11:1; 1d20+4 21:1"}});
  const Scratch folder;
  for (const char* lines :
       {"lol\nok\nyes\nbrb\nhm\ngot 1\ngot 5\ngot 7\ngot 9\n", "ann: (sighs)\nbob: hi\n"})
    require_error([&] { read_rolls(folder.file(repeated(lines, 9))); }, "`column`");
  const auto ragged = folder.file(repeated("7,ann,hi\n8,bob,yo\n9,bob,hi there, all\n", 9));
  require_error([&] { read_rolls(ragged); }, "column 4 could tell dice apart");
}

TEST_CASE("a tally needs no header, no names and no faces", "[readers]") {
  const std::string counts = " 1:42 2:35 3:47 4:37 5:43 6:36";
  check_logs({{"42 1\n35 2\n47 3\n37 4\n43 5\n36 6\n", "file" + counts},
              {"47,3\n42,1\n37,4\n36,6\n35,2\n43,5\n", "file" + counts},
              {"42,35,47,37,43,36\n", "file" + counts},
              {"count\n4\n3\n", "file 1:4 2:3"},
              {"Teacher,Ms X\nTrials,77\nface,count\n1,42\n2,35\n", "file 1:42 2:35"}});
  const std::string summed =
      "1,2,3,4,5,6\n" + repeated("42,35,47,37,43,36\n", 2) + "84,70,94,74,86,72\n";
  require_error([&] { read_rolls(Scratch().file(summed)); }, "`totals = skip`");
  check_logs({{summed, "line 2" + counts + "; line 3" + counts}},
             {.file = {.totals = DoubtfulLines::skip}});
  CHECK(read_rolls(Scratch().file("42,35,47,37,43,36\n")).typed);
  require_error([] { read_rolls(Scratch().file("9 14 8 12 17 10")); }, "`layout = rows`");
}

TEST_CASE("a set's other columns and its weights are not faces", "[readers]") {
  for (const char* text :
       {"name,faces,weights\nA,1 4,1 2\nB,2 5,1 1\n",
        "name,face1,face2,weight1,weight2,price\nA,1,4,1,2,9\nB,2,5,1,1,9\n",
        "die,face,probability\nA,1,1/3\nA,4,2/3\nB,2,.5\nB,5,.5\n",
        "die,side,value\nA,1,1\nA,2,4\nA,3,4\nB,1,2\nB,2,5\n",
        "name,p1,p2,p4,p5\nA,1,0,2,0\nB,0,1,0,1\n",
        "name,colour,faces,price\nA,red,1 4 4,30\nB,blue,2 5,40\n",
        "[('A', [1, 4, 4]), ('B', [2, 5])]",
        R"({"title": "x", "dice": {"A": {"1": 1, "4": 2}, "B": {"2": 1, "5": 1}}})",
        "// mine\n{\n\"A\": [1, 4, 4],\n\"B\": [2, 5]\n}",
        "```json\n{\"A\": [1, 4, 4], \"B\": [2, 5]}\n```\n",
        "face1,face2,face3,hero\n1,4,4,A\n2,5,,B\n", "A\t: 1 4 4\nB\t: 2 5\n"}) {
    INFO(text);
    CHECK(faces_in(text) == "A 1 4 4; B 2 5");
  }
  const std::string unclear = "hero,a,b,c,d,power\nK,1,3,3,5,2\nW,0,4,4,9,12\n";
  require_error([&] { faces_in(unclear); }, "nothing says what the numbers in 'power' are");
  CHECK(faces_in(unclear, {.columns = {"a..4"}}) == "K 1 3 3; W 0 4 4");
  const std::string names_last = "price,step1,step2,hero\n30,1,3,K\n45,0,4,W\n";
  require_error([&] { faces_in(names_last); }, "`layout = rows`");
  CHECK(faces_in(names_last, {SetLayout::rows}) == "K 1 3; W 0 4");
  CHECK(faces_in("A,B,C\n1,2,3\n4,5,6\n", {.columns = {"C", "A"}}) == "C 3 6; A 1 4");
  CHECK(faces_in("die,1,2\nA,1,2\n", {SetLayout::weights}) == "A 1 2 2");
  CHECK(faces_in("Go First\nabc\ncba\n") == "a 1 6; b 2 5; c 3 4");
  CHECK(faces_in("name,sides\nA,2\nB,3\n") == "A d2; B d3");
  require_error([] { faces_in(R"({"A": {"0": 2, "1": 4}, "B": {"0": 1, "1": 6}})"); },
                "`layout = rows`");
  CHECK(faces_in("d2\nd3\n") == "d2 d2; d3 d3");
}

TEST_CASE("a game that is not constant-sum is refused as such", "[readers]") {
  const Scratch folder;
  for (const char* text : {"2 2\n3 0\n5 1\n3 5\n0 1\n", "(3,3) (0,5)\n(5,0) (1,1)\n",
                           "NFG 1 R \"\" { \"A\" \"B\" } { 2 2 }\n3 3 5 0 0 5 1 1"})
    require_error([&] { read_payoffs(folder.file(text)); }, "not constant-sum");
  for (const auto& [text, message] : Cases{
           {"NFG 1 R \"\" { \"A\" \"B\" \"C\" } { 1 1 1 }\n3 3 5", "two players"},
           {"NFG 1 R \"\" { \"A\" \"B\" } { 2 2 }\n3 -3", "needs 8 numbers here, but there are 2"},
           {R"(NFG 1 R "" { "A" "B" } { { "x" } { "y" } } { { "" 1, -1 } } 2)",
            "'2' is not the number of an outcome"},
           {R"(EFG 2 R "" { "A" "B" })", "game tree"}}) {
    const auto file = folder.file(text);
    require_error([&] { read_payoffs(file); }, message);
  }
}

TEST_CASE("a line of sizes or of column numbers is no row of payoffs", "[readers]") {
  const Scratch folder;
  const auto rows = [&](const char* text, std::optional<FirstLine> first_line = {}) {
    return read_payoffs(folder.file(text), {}, {first_line}).content.matrix.rows();
  };
  CHECK(rows("2 3\n1 2 3\n4 0 6\n") == 2);
  for (const char* text : {"0,1\n3,-1\n-2,4\n", "2,2\n3,-1\n-2,4\n"}) {
    require_error([&] { rows(text); }, "`first_line = payoffs`");
    CHECK(rows(text, FirstLine::payoffs) == 3);
    CHECK(rows(text, text[0] == '0' ? FirstLine::header : FirstLine::sizes) == 2);
  }
  for (const char* text : {"1,2,3\n4,5,6\n7,8,9\n", "1,2\n3,4\n5,6\n", "1,2,3\n3,1,2\n2,3,1\n"})
    CHECK(rows(text) == 3);
}

TEST_CASE("an explanation has every reading, and comes with an error too", "[readers]") {
  const Scratch folder;
  const auto sentences =
      read_rolls(folder.file("face,count\n1,5\n2,6\n"), {.explain = true}).understood;

  CHECK(says(sentences, "Taken: a tally with a row for each face (declared)"));
  CHECK(says(sentences, "Left: a list of rolls (refused). The header names several columns"));
  require_error([&] { read_set(folder.file("A: 1 x\n"), {.explain = true}); },
                "Taken: one on each line (declared)");
}

}  // namespace kybos::test
