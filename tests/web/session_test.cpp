#include "session/session.hpp"

#include <nlohmann/json.hpp>

#include "session/description.hpp"
#include "support/commands.hpp"

namespace kybos::test {
namespace {

using Json = nlohmann::json;
using Words = std::map<std::string, std::vector<std::string>>;

// A worker of the page, without the browser.
struct PageWorker {
  Json ask(std::string_view command, const Words& words, const Json& role = Json::object()) {
    Json request{{"command", command},
                 {"arguments", words},
                 {"spare_seed", 7},
                 {"tentative", false},
                 {"ledgers", Json::array()}};
    request.update(role);
    return Json::parse(session.run(request.dump()));
  }

  std::string file(const std::string& name) {
    REQUIRE(Json::parse(session.open(name)).at("status") == "file");
    return session.content();
  }

  web::Session session{nullptr};
};

// Goes in rounds as page/engine/job.ts does, with no patience. Gives the number of rounds.
int share_among(int workers, PageWorker& leader, std::string_view command, const Words& words) {
  Json ledgers = Json::array();
  for (int rounds = 0; rounds < 10; ++rounds) {
    const Json reply = leader.ask(command, words, {{"ledgers", ledgers}, {"patience", -1e9}});
    if (reply.at("status") == "answer") return rounds;
    ledgers.push_back(reply.at("ledger"));
    const Json known = ledgers;
    for (int index = 0; index < workers; ++index) {
      const Json share{{"index", index}, {"count", workers}};
      ledgers.push_back(
          PageWorker().ask(command, words, {{"ledgers", known}, {"share", share}}).at("ledger"));
    }
  }
  return -1;
}

bool says(const Json& reply, std::string_view text) {
  return reply.at("message").get<std::string>().find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("the page gets the part of a sweep that it asks for, with its curves", "[web]") {
  PageWorker worker;
  const Words words{{"rolls", {"d2 * n"}}, {"set", {"n=1..2"}}};
  const Json sweep = worker.ask("dist", words, {{"part", "sweep"}}).at("curves");
  REQUIRE(sweep.size() == 1);
  CHECK(sweep[0]["curves"][0]["points"][1]["texts"][0] == "3");
  CHECK(worker.session.content().find("median") == std::string::npos);

  const Json results = worker.ask("dist", words, {{"part", "results"}}).at("curves");
  REQUIRE(results.size() == 1);
  const Json& four = results[0]["curves"][1]["points"][1];
  CHECK(four["heights"] == Json::array({0.5, 0.5, 1.0}));
  CHECK(four["adjoins"] == false);
  CHECK(worker.session.content().find("<figure>") == std::string::npos);
}

TEST_CASE("a solved game ranks the options of any situation", "[web]") {
  PageWorker worker;
  const std::string game = "r = d{1, 6:2}; choose again in 0..1; if again { r = d4 } maximize r";
  CHECK(worker.ask("solve", {{"rolls", {game}}}).at("situation") == "r=6");
  CHECK(Json::parse(worker.session.ask_at("r=1")).at("status") == "file");
  CHECK(worker.session.content().find(">2.5<") != std::string::npos);
  CHECK(says(Json::parse(worker.session.ask_at("r=3")), "“Situation”"));
}

TEST_CASE("a question comes with the words of each answer", "[web]") {
  PageWorker worker;
  worker.session.add_file("log", "roll,lot: a\n3,71\n# 4,70\n6,93\n3,18\n");
  const Json reply = worker.ask("fair", {{"file", {"log"}}});
  CHECK(reply.at("message").get<std::string>().ends_with("Choose one:"));
  const Json& offer = reply.at("offers").at(0);
  CHECK(offer.at("words") == Json{{"column", "roll"}, {"comments", "skip"}});
  CHECK(offer.at("outcome").get<std::string>().ends_with("log (3 rolls): 3, 6, 3"));
}

TEST_CASE("a session gives the files of a report's folder", "[web]") {
  PageWorker worker;
  REQUIRE(worker.ask("dist", {{"rolls", {"d2"}}, {"exact", {"yes"}}}).at("status") == "answer");
  CHECK(worker.session.content().starts_with("<!DOCTYPE html>"));
  CHECK(worker.file("distribution.csv").find("d2,2,1/2,") != std::string::npos);
  CHECK(says(Json::parse(worker.session.open("../x")), "has no file"));
}

TEST_CASE("a session solves a game, under a play", "[web]") {
  const std::string game = "r = d6; choose again in 0..1; if again { r = d6 } maximize r";
  PageWorker worker;
  REQUIRE(worker.ask("solve", {{"rolls", {game}}}).at("status") == "answer");
  CHECK(worker.session.content().find("17/4") != std::string::npos);
  CHECK(worker.session.content().find("0 when r is 4 or more") != std::string::npos);
  CHECK(worker.file("plays.csv").find("worst,2.75") != std::string::npos);
  const Words at_two{{"rolls", {game}}, {"play", {"worst"}}, {"at", {"r=2"}}};
  REQUIRE(worker.ask("solve", at_two).at("status") == "answer");
  CHECK(worker.file("options.csv").find("1,0,2,1.5,1,") != std::string::npos);
  CHECK(worker.ask("solve", {{"rolls", {game}}, {"at", {"r=9"}}}).at("place").at("parameter") ==
        "at");
}

TEST_CASE("shared simulations have the counts of one worker", "[web]") {
  const auto [command, words,
              table] = GENERATE(values<std::tuple<std::string, Words, std::string>>({
      {"simulate", {{"rolls", {"3d6", "a = d6; given a > 2; a"}}, {"trials", {"3e5"}}}, "counts"},
      {"simulate", {{"rolls", {"d6 * 0.5", "d{1.5, \"a\"}"}}, {"trials", {"3e5"}}}, "counts"},
      {"simulate", {{"rolls", {"d6"}}, {"precision", {"0.005"}}}, "counts"},
      {"matrix", {{"set", {"rowett"}}, {"trials", {"2e5"}}}, "pairs"},
      {"contest", {{"set", {"rowett"}}, {"trials", {"2e5"}}}, "players"},
      {"census", {{"faces", {"4"}}, {"max_value", {"6"}}, {"trials", {"1e5"}}}, "summary"},
  }));
  const int workers = GENERATE(2, 7);
  INFO(command << " on " << workers);
  PageWorker alone;
  PageWorker leader;
  REQUIRE(alone.ask(command, words).at("status") == "answer");
  CHECK(share_among(workers, leader, command, words) >= 1);
  CHECK(leader.file(table + ".csv") == alone.file(table + ".csv"));
}

TEST_CASE("an error in a share of the rolling is told", "[web]") {
  const Words words{{"rolls", {"d6"}}, {"trials", {"1e6"}}, {"max_rolls", {"10"}}};
  const Json reply = PageWorker().ask("simulate", words, {{"share", {{"index", 1}, {"count", 2}}}});
  CHECK(reply.at("past_limit") == true);
  CHECK(says(reply, "“Max rolls”"));
  CHECK(reply.at("place").at("parameter") == "trials");
}

TEST_CASE("a session says whether it used the spare seed", "[web]") {
  PageWorker worker;
  CHECK(worker.ask("dist", {{"rolls", {"d6"}}}).at("drew_seed") == false);
  CHECK(worker.ask("fair", {{"counts", {"1,2,3"}}}).at("drew_seed") == true);
  CHECK(worker.ask("roll", {{"rolls", {"d1000000"}}}).at("drew_seed") == true);
  const std::string drawn = worker.file("rolls.csv");
  CHECK(worker.ask("roll", {{"rolls", {"d1000000"}}, {"seed", {"7"}}}).at("drew_seed") == false);
  CHECK(worker.file("rolls.csv") == drawn);
}

TEST_CASE("an error is placed in its argument", "[web]") {
  PageWorker worker;
  CHECK(worker.ask("dist", {{"rolls", {"2d6 + 1", "2d6 + ?"}}}).at("place") ==
        Json{{"parameter", "rolls"}, {"index", 1}, {"offset", 6}});
  worker.session.add_file("my.txt", "A: 1 2\nB: 3 4\nC: 5 ?\n");
  CHECK(worker.ask("matrix", {{"set", {"my.txt"}}}).at("place") ==
        Json{{"parameter", "set"}, {"index", 0}, {"line", 3}});
}

TEST_CASE("a tentative run cannot raise its own memory", "[web]") {
  const Words words{
      {"rolls", {"d6"}}, {"times", {"9e7"}}, {"max_rows", {"1e9"}}, {"max_memory", {"9G"}}};
  const Json reply = PageWorker().ask("roll", words, {{"tentative", true}});
  CHECK(reply.at("past_limit") == true);
  CHECK(says(reply, "“Max memory”"));
}

TEST_CASE("the faces that the page shows of a published set are that set", "[web]") {
  const Json description = Json::parse(web::describe());
  REQUIRE(description.at("sets").size() > 10);
  for (const Json& set : description.at("sets")) {
    const std::string name = set.at("name");
    const std::string faces = set.at("faces");
    if (faces.size() > 2000 || faces.starts_with("# Too many")) continue;
    INFO(name);
    CHECK(csv_of(run_on("matrix", {{"set", {"typed"}}}, {{"typed", faces}}), "pairs") ==
          csv_of(run_on("matrix", {{"set", {name}}}), "pairs"));
  }
}

}  // namespace kybos::test
