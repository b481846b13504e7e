#include "kybos/files.hpp"
#include "support/logs.hpp"

namespace kybos::test {
namespace {

void check_rowett(const std::filesystem::path& path, const SetOptions& options = {}) {
  INFO(content_of(path));
  const DiceSet set = read_set(path, options).content;
  REQUIRE(set.names() == std::vector<std::string>{"Red", "Green", "Blue"});
  for (std::size_t i = 0; i < 3; ++i)
    CHECK(distance(distribution(set[i].roll()),
                   exact(std::array{"d{1,4:5}", "d{2,5}", "d{3:5,6}"}[i])) == 0);
}

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string wide;
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

}  // namespace

TEST_CASE("a set is read in every shape", "[readers]") {
  for (const auto& entry : std::filesystem::directory_iterator(data("sets")))
    check_rowett(entry.path());
  check_rowett(data("stored/set-1.csv"));
  const Scratch folder;
  const std::string plain = "name\tfaces\r\nRed\t1 4 4 4 4 4\r\nGreen\t2 5\r\nBlue\t3:5 6:1\r\n";
  for (const std::string& text : std::vector<std::string>{
           "\xFF\xFE" + utf16(plain, false), "\xFE\xFF" + utf16(plain, true),
           "My dice\n\nRed = 1-4-4-4-4-4\rGreen = {2, 5}\rBlue = d{3:5,6}",
           "Red: 1:1/6 4:5/6\nGreen: 2:0,5 5:0,5\nBlue: 3:5 6:1",
           "Red 1 4 4 4 4 4\nGreen 2 5\nBlue 3 3 3 3 3 6\n",
           "Red 1, 4, 4, 4, 4, 4\nGreen - 2, 2, 5, 5\nBlue 3, 3, 3, 3, 3, 6.\n",
           "Value,1,2,3,4,5,6,Total\nRed,1,0,0,5,0,0,6\nGreen,0,3,0,0,3,0,6\nBlue,,,5,,,1,6\n",
           "Die,6,5,4,3,2,1\nRed,0,0,5,0,0,1\nGreen,0,3,0,0,3,0\nBlue,1,0,0,5,0,0\n",
           "Die,Sides,F1,F2,Expected "
           "value,EV\nRed,6,1,4:5,3.5,3.5\nGreen,2,2,5,3.5,3.5\nBlue,6,3:5,6,3.5,3.5\n",
           "die,face,weight\nRed,1,1\nRed,4,5\nGreen,2,1\nGreen,5,1\nBlue,3,5\nBlue,6,1\n",
           "Red,rowett.Red\nGreen,3*d2-1\nBlue,\"d{3:5,6}\"\n",
           "Die,1,2,3,4,5,6\nRed,1,4,4,4,4,4\nGreen,2,2,2,5,5,5\nBlue,3,3,3,3,3,6\nTotal,6,9,9,12,"
           "12,15\n",
           "```\n\"Red: 1\",\"4:5\"\n\"Green: 2\",\"\uff15\"\n\"Blue: 6\",\"3:5\"\n```\n",
           "Value,Red,Green,Blue\n1,1,0,0\n2,0,3,0\n3,,,5\n4,5,,\n5,,3,\n6,,,1\n",
           ";Dice;;\n;Face;Red;Green;Blue\n;1;1,0;2;3\n;2;4;2;3\n;3;4;2;3\n;4;4;5;3\n;5;4;5;3\n;6;"
           "4;5;"
           "6\n;Total;21;21;21\n"}) {
    check_rowett(folder.file(text));
  }
}

TEST_CASE("numbered names keep their numbers", "[readers]") {
  const Scratch folder;
  const Reading<DiceSet> reading = read_set(folder.file("Die 1, 2, 4, 9\nDie 2, 1, 6, 8\n"));
  CHECK(reading.content.names() == std::vector<std::string>{"Die 1", "Die 2"});
  CHECK(reading.understood[0].starts_with("Read 2 dice with 3 faces"));
  CHECK(read_set(folder.file("Die A has sides 2, 4, 9.\nDie B has sides 1, 6, 8.\n"))
            .content[0]
            .faces() == "2 4 9");
  require_error([&] { read_set(folder.file("Die 1 2 4 9\nDie 2 1 6 8\n")); },
                "line 2: the name 'Die' was already used");
}

TEST_CASE("a bad set file gives the line and the cause", "[readers]") {
  const Scratch folder;
  const std::vector<std::pair<std::string, const char*>> files{
      {"", "holds no dice"},
      {"A: 1 2\nB: 1 two\n", "line 2: 'two' is not a face"},
      {"A: 1 2\n\nA: 3\n", "line 3: the name 'A' was already used on line 1"},
      {"A,B\n1,2\n1/3,3\n", "line 3: '1/3' is not a face"},
      {"A,B,C\nx,2,3\n4,5,6\n7,8,9\n", "line 2: 'x' is not a face"},
      {"Red 1,4,4\nBlue 3,3,6\n", "line 1: 'Red 1' could be a name"},
      {"Die,1,2,3\nA,1,0,2\nB,0,3,0\n", "`layout = weights`: 2 dice, as a row of weights"},
      {"1,2,3\n4,5,6\n", "`layout = columns`: 3 dice with 2 faces, one in each column"},
      {"A: 1:-1\n", "is not a weight"},
      {"name,faces,version\nA,1 2,3\n", "format version is '3'"},
      {std::string("\1\0\0\0\2\3\4\5\6", 9), "not a text file"},
      {"A,\"1 2\n", "never closed"}};
  for (const auto& file : files)
    require_error([&] { read_set(folder.file(file.first)); }, file.second);
  require_error([&] { read_set(folder.file("x,2,3\n4,5,6\n7,8,9\n"), {SetLayout::rows}); },
                "line 1: 'x' is not a face");
  require_error([&] { read_set(folder / "none.csv"); }, "No such file", Error::Kind::io);
}

TEST_CASE("a log is read in every shape", "[readers]") {
  const std::string red = " 1:42 2:35 3:47 4:37 5:43 6:36";
  for (const std::string name :
       {"column-per-die.csv", "long.csv", "spreadsheet.csv", "tally-row-per-die.csv"}) {
    CHECK(counts_in(data("rolls/" + name)) == "red" + red + "; blue 1:37 2:19 3:16 4:19 5:28 6:61");
  }
  for (const std::string name : {"one-per-line.txt", "tally-no-header.csv", "typed.txt"})
    CHECK(counts_in(data("rolls/" + name)) == name.substr(0, name.size() - 4) + red);
  const Scratch folder;
  const std::vector<std::pair<std::string, const char*>> files{
      {"3,0\n1,0\n3,0\n", "file 1:1 3:2"},
      {"Kitchen table\nRoll\n3.0\n\n+3\n 01 \n", "file 1:1 3:2"},
      {"3 1 3\n3", "file 1:1 3:3"},
      {"Heads\ntails\nHEADS\n", "file heads:2 tails:1"},
      {"coin\nH\nH\nH\n", "coin h:3"},
      {"00\n90\n90\n", "file 0:1 90:2"},
      {"face;count\n1;1.149\n2;1 000\n3+;18\n", "file 1:1149 2:1000 3+:18"},
      {"face,count\n1,\"1,149\"\n2,7\n", "file 1:1149 2:7"},
      {"red,face\n9,1\n8,2\n7,3\n9,4\n33,Total\n", "red 1:9 2:8 3:7 4:9"},
      {"Name,Roll 1,Roll 2\nAnn,2,5\nBob,4,4\n", "Ann 2:1 5:1; Bob 4:2"},
      {"Name,Roll 1,Roll 2,Total\nAnn,2,5,7\nBob,4,4,8\n", "Ann 2:1 5:1; Bob 4:2"},
      {"Name,Face 1,Face 2\nAnn,2,5\nBob,4,4\n", "Ann 1:2 2:5; Bob 1:4 2:4"},
      {"Amy 3, 4, 4\nBen 1, 1, 2\n", "Amy 3:1 4:2; Ben 1:2 2:1"},
      {"Amy: 3,4,4\nBen: 1,1,2\n", "Amy 3:1 4:2; Ben 1:2 2:1"},
      {"Face,Amy,Ben,Class total\n1,3,4,7\n2,5,1,6\n", "Amy 1:3 2:5; Ben 1:4 2:1"},
      {"Name,Dice total\nAnn,7\nBob,7\nCy,2\nDi,12\n", "file 2:1 7:2 12:1"},
      {"Name,1,2,3\nAnn,42,38,40\nDev,absent\nBob,39,44,37\n",
       "Ann 1:42 2:38 3:40; Bob 1:39 2:44 3:37"},
      {"Student,Heads,Tails\nAnn,12,8\nBob,9,11\n", "Ann heads:12 tails:8; Bob heads:9 tails:11"},
      {"Student,Roll\nAnn,1\nBob,1\nCy,2\nDi,6\n", "file 1:2 2:1 6:1"},
      {"Face,Tally,Frequency,Cumulative frequency\n1,||,2,2\n2,|,1,3\n", "file 1:2 2:1"},
      {"Group,1,2,3\n1,35,41,44\n2,40,38,42\n", "1 1:35 2:41 3:44; 2 1:40 2:38 3:42"},
      {"Face,Count\n1,0\n2,0\n3,0\n", "file 1:0 2:0 3:0"},
      {"trial,roll\n1,6\n2,6\n3,2\n", "file 2:1 6:2"},
      {"die,face,count\na,1,5\na,2,6\nb,1,7\n", "a 1:5 2:6; b 1:7"},
      {"heads,tails\n48,52\n", "file heads:48 tails:52"},
      {"Gr\u00fcn;rot\n1;2\n1;NA\n1;2\n", "Gr\u00fcn 1:3; rot 2:2"},
      {"red: 1 2 2\nblue: 3 3 3\n", "red 1:1 2:2; blue 3:3"},
      {"1: 252\n2: 249\n3: 254\n4: 245\n", "file 1:252 2:249 3:254 4:245"},
      {"1: 12 times\n2: 1 time\n", "file 1:12 2:1"},
      {"face,seen\n1,12 times\n2,1 time\n", "file 1:12 2:1"},
      {"Name,Ones,Twos\nAnn,2,5\nBob,4,4\n", "Ann 1:2 2:5; Bob 1:4 2:4"}};
  for (const auto& [text, counts] : files) {
    INFO(text);
    CHECK(counts_in(folder.file(text)) == counts);
  }
}

TEST_CASE("a line drawn under a header holds no data", "[readers]") {
  const Scratch folder;
  for (const char* text : {"| Face | Count |\n|:---|---:|\n| 1 | 20 |\n| 2 | 25 |\n",
                           "face count\n==== =====\n1 20\n2 25\n"})
    CHECK(counts_in(folder.file(text)) == "file 1:20 2:25");
  CHECK(counts_in(folder.file("face;red\n;-\n1;20\n2;25\n")) == "red 1:20 2:25");
  CHECK(read_set(folder.file("| Die | Faces |\n|---|---|\n| A | 1 4 4 |\n")).content[0].faces() ==
        "1 4 4");
}

TEST_CASE("options decide what a log cannot", "[readers]") {
  const Scratch folder;
  const auto numbered = folder.file("1,3\n2,1\n3,4\n4,1\n");
  require_error([&] { read_rolls(numbered); }, "`layout = tally`");
  CHECK(counts_in(numbered, {.layout = LogLayout::tally}) == "file 1:3 2:1 3:4 4:1");
  CHECK(counts_in(numbered, {.layout = LogLayout::columns}) == "file 1:2 3:1 4:1");
  CHECK(counts_in(folder.file("name,six,other\nAmy,4,26\nBen,9,21\n"),
                  {.faces = {"six", "other"}}) == "Amy six:4 other:26; Ben six:9 other:21");
  CHECK(counts_in(folder.file("six\nother\nother\n"), {.faces = {"six", "other"}}) ==
        "file six:1 other:2");
  const auto wide = folder.file("who,kind,a,b\nAl,x,1,2\nAl,y,1,3\nBo,x,2,3\n");
  require_error([&] { read_rolls(wide); }, "`group = who,kind`");
  CHECK(counts_in(wide, {.layout = LogLayout::grouped, .columns = {"4"}, .group = "WHO"}) ==
        "Al 2:1 3:1; Bo 3:1");
  require_error([&] { read_rolls(wide, {.columns = {"c"}}); },
                "Its columns are who, kind, a and b");
}

TEST_CASE("a bad log gives the line and the cause", "[readers]") {
  const Scratch folder;
  const std::vector<std::pair<std::string, const char*>> files{
      {"1\n2\nsix\n3\n", "line 3: 'six' is not a roll"},
      {"1\n2\n#N/A\n3\n", "line 3"},
      {"1\n2.5\n", "line 2: '2.5' is not a face"},
      {"face,count\n1,5\n2,-3\n", "line 3: the count '-3' is negative"},
      {"face,count\n1,5\n1,6\n", "already counted on line 2"},
      {"face,count\n5+,5\n6,6\n", "overlap"},
      {"a,b\n1,2\n1,2\n1,2\n1,2,3,4\n", "line 5"},
      {"red,blue\n", "is not a roll"},
      {"H\nT\nH\nT\nheads\ntails\n", "line 5"},
      {"Name,1,2,3,4\nAnn,2,5,1,1\nBob,4,4,6,3\n", "`layout = grouped`"},
      {"face,count\n1,NA\n2,6\n", "line 2: 'NA' is not a count"},
      {"Name,Number of rolls,Number of sixes\nAmy,30,4\nBen,30,6\n",
       "'Number of sixes' cannot be a face"},
      {"# nothing\n", "holds no rolls"}};
  for (const auto& file : files)
    require_error([&] { read_rolls(folder.file(file.first)); }, file.second);
  require_error([] { typed_counts("4,-1"); }, "entry 2");
}

TEST_CASE("a long log loses nothing where its chunks meet", "[readers]") {
  std::string text;
  for (int i = 0; i < 60'000; ++i) text += i % 2 == 0 ? "\"10\"\r\n" : "9\r\n";
  CHECK(counts_in(Scratch().file(text)) == "file 9:30000 10:30000");
}

TEST_CASE("very long logs and lines keep their order and their line numbers", "[readers][slow]") {
  const Scratch folder;
  for (const std::string end : {"\r\n", ", "}) {
    std::string text;
    for (int i = 0; i < 1'500'000; ++i) text += std::to_string(8 + i % 3) + end;
    const RollLog log = read_rolls(folder.file(text));
    CHECK(log.dice.at(0).transitions == decltype(log.dice[0].transitions){{{8, 9}, 500'000},
                                                                          {{9, 10}, 500'000},
                                                                          {{10, 8}, 499'999}});
    require_error([&] { read_rolls(folder.file(text + "oops")); },
                  end == ", " ? "line 1:" : "line 1500001:");
  }
}

TEST_CASE("a log too wide to read whole is refused, and not cut", "[readers][slow]") {
  const Scratch folder;
  std::string names;
  std::string rolls;
  for (int i = 0; i < 10'001; ++i) {
    names += "c" + std::to_string(i) + ",";
    rolls += "3,";
  }
  require_error([&] { read_rolls(folder.file(names + "\n" + rolls + "\n" + rolls)); },
                "10,000 columns", Error::Kind::limit);
  std::string line = "Amy";
  for (int i = 0; i < 2'200'000; ++i) line += ",3";
  require_error([&] { read_rolls(folder.file(line), {.group = "1"}); }, "4 MB", Error::Kind::limit);
  require_error([&] { read_rolls(folder.file(names + "c1")); }, "is not a roll");
}

TEST_CASE("payoffs are read exactly", "[readers]") {
  const Scratch folder;
  for (const char* text :
       {"1,-0.5\n1/3,2\n", ";l;r\nu;1;-0,5\nd;1/3;2\n", "My game\nl r\nu 1 \u22121/2\nd 1/3 2.0\n",
        "[[1, -0.5], [1/3, 2]]", "[[ 1.  -5e-1\n]\n [1/3\n 2. ]]\n", "[1 -0.5; 1/3 2]",
        "A = [1, -1/2; 1/3, 2];", "array([[1., -0.5],\n [1/3, 2.]])", "[1, -0.5\n1/3, 2];",
        "{{1,-1/2},\n{1/3,2}}", "(1,-1) (-0.5,0.5)\n(1/3,-1/3) (2,-2)\n",
        "[[(1,0),(-0.5,1.5)],[(1/3,2/3),(2,-1)]]", "fingers,1,2\n1,1,-0.5\n2,1/3,2\n",
        "Strategy,B1,B2,Row minimum\n1,1,-0.5,-0.5\n2,1/3,2,1/3\nColumn maximum,1,2\n",
        ",l,r,notes\nu,1,-0.5,safe\nd,1/3,2\n", "\"V1\" \"V2\"\n\"1\" 1 -0.5\n\"2\" 1/3 2\n",
        "{'u': {'l': 1, 'r': -0.5}, 'd': {'r': 2, 'l': '1/3'}}",
        "2 2\n\n1 -1/2\n1/3 2\n\n-1 1/2\n-1/3 -2\n\nA remark\n",
        "NFG 1 D \"a \\\"b\\\"\" { \"A\" \"B\" } { 2 2 } \"remark\"\n1 -1 1/3 -1/3 -.5 .5 2 -2"}) {
    INFO(text);
    const RationalMatrix matrix = read_payoffs(folder.file(text)).content.matrix;
    REQUIRE(matrix.size() == 4);
    CHECK((matrix(0, 0) == 1 && matrix(0, 1) == Rational(-1, 2) && matrix(1, 0) == Rational(1, 3) &&
           matrix(1, 1) == 2));
  }
  require_error([&] { read_payoffs(folder.file("1,2,3\n4,5\n")); },
                "line 2: this row has 2 cells, but line 1 has 3");
  require_error([&] { read_payoffs(folder.file("[[1,2],\n[3]]")); }, "line 2: this row has 1 cell");
  require_error([&] { read_payoffs(folder.file("1\n4,5\n6,7\n")); }, "line 2");
  require_error([&] { read_payoffs(folder.file("1,2\nx,5\n")); }, "line 2: 'x'");
  require_error([&] { read_payoffs(folder.file("1,234;2\n1;5\n")); }, "thousands separator");
}

TEST_CASE("pairings are read as sentences or as a table", "[readers]") {
  const Scratch folder;
  for (const char* text :
       {"A beats B\nB Beats C\nc beats a\n",
        "A > B > C > A",
        "winner,loser\nA,B\nB,C\nC,A\n",
        "A -> B; B -> C; A loses to C",
        "A,beats,B\nB,beats,C\nC,beats,A",
        "1 beats 2\n2 beats 3\n3 beats 1\n",
        "1 > 2 > 3 > 1",
        "- A beats B\n* B beats C\n3. C beats A\n",
        "(A,B)\n(B,C)\n(C,A)\n",
        "A beats B (5/9)\nB beats C with probability 0.6.\nC beats A but not B\n",
        "[[0,1,0],[0,0,1],[1,0,0]]",
        "[(0, 1), (1, 2), (2, 0)]",
        ",A,B,C\nA,,W,L\nB,,,W\nC\n",
        "Die 1 beats Die 2\nDie 2 beats Die 3\nDie 3 beats Die 1\n",
        "Winner beats B\nB beats C\nC beats Winner\n",
        "0 1 0\n0 0 1\n1 0 0\n",
        ",A,B,C\nC,1,0,x\nA,x,1,0\nB,0,x,1\n",
        "a,b,win,winner\nd6>1,d6>2,1,d6>1\nd6>2,d6>3,1,d6>2\nd6>1,d6>3,0,d6>3\n",
        ",A,B,C\nA,-,1,\nB,,-,1\nC,1,,-\n",
        "die,A,B,C\nA,0.3,5/9,4/9\nB,4/9,0.3,5/9\nC,5/9,4/9,0.3\n",
        ";1;2;3\n1;0;1;-1\n2;-1;0;1\n3;1;-1;0\n"}) {
    INFO(text);
    CHECK(read_pairings(folder.file(text)).content.pairs() ==
          std::vector<Pairings::Pair>{{0, 1}, {1, 2}, {2, 0}});
  }
  require_error([&] { read_pairings(folder.file("A beats B\n\nB beats A\n")); },
                "line 3: 'B' beats 'A' here, but line 1 says the opposite");
  require_error([&] { read_pairings(folder.file("0,1,0\n1,0,1\n1,0,0\n")); },
                "line 2: 'D2' beats 'D1' here, but line 1");
  require_error([&] { read_pairings(folder.file("0,1,0\n0,0,x\n1,0,0\n")); }, "line 2: 'x'");
  require_error([&] { read_pairings(folder.file(",A,B,C\nA,0,1,0\nB,0,0,1\nX,1,0,0\n")); },
                "line 4: a matrix has one row for each");
  require_error([&] { read_pairings(folder.file(",A,B,C\nA,0,1,0\nB,0,0,1\n")); },
                "a column 'C', but no row");
  const Pairings losing = read_pairings(folder.file("Die,Loses to\nA,B\n")).content;
  CHECK(losing.names()[losing.pairs().at(0).first] == "B");
  CHECK(read_pairings(folder.file("A beats B\nC beats nobody\n")).content.names() ==
        std::vector<std::string>{"A", "B", "C"});
  CHECK(read_pairings(folder.file("A beats B C\nB beats C\n")).understood.back().find("'B C'") !=
        std::string::npos);
  require_error([&] { read_pairings(folder.file("Player 1,Player 2\nA,B\nB,C\n")); },
                "`lines = 2..`: 2 pairs among 3 dice");
  require_error([&] { read_pairings(folder.file(",A,B,C\nA,,0.6,0.4\nB,,,0.6\nC\n")); },
                "line 2: '0.6' alone does not say");
  require_error([&] { read_pairings(folder.file("A beats A\n")); }, "cannot beat itself");
  require_error([&] { read_pairings(folder.file("A beats B\nC\n")); }, "line 2");
}

}  // namespace kybos::test
