#include <set>

#include "base/fail.hpp"
#include "commands/shared/checking.hpp"
#include "kybos/fairness.hpp"
#include "kybos/search.hpp"
#include "report/tables.hpp"
#include "support/commands.hpp"

namespace kybos::test {
namespace {

std::string parameter_at_fault(std::string_view command, reports::Arguments arguments) {
  try {
    run_on(command, std::move(arguments));
  } catch (const Error& error) {
    return error.parameter();
  }
  return "no error";
}

}  // namespace

TEST_CASE("every command is declared in full", "[commands]") {
  for (const reports::Command& command : reports::runnable_commands()) {
    INFO(command.name);
    CHECK((command.run != nullptr && !command.summary.empty() && !command.tables.empty()));
    CHECK(command.example.starts_with(command.name));
    std::set<std::string_view> names;
    for (const reports::Declaration& parameter : command.parameters) {
      INFO(parameter.name);
      CHECK(names.insert(parameter.name).second);
      CHECK_FALSE(parameter.help.empty());
      CHECK(parameter.placeholder.empty() == (parameter.type == reports::Type::flag));
    }
    for (const TableLayout& table : command.tables) {
      for (const auto condition : {table.extended_by, table.only_with, table.only_without})
        CHECK((condition.empty() || names.contains(condition)));
    }
  }
}

TEST_CASE("the declared defaults are those of the C++ API", "[commands]") {
  const reports::Command& matrix = reports::find_command("matrix");
  reports::Invocation in(matrix, {{"set", {"efron"}}}, {});
  namespace common = reports::common;
  CHECK(in.get(common::max_memory).count == Limits{}.memory);
  CHECK(in.get(common::max_work) == Limits{}.work);
  CHECK(in.get(common::max_rolls) == Limits{}.rolls);
  CHECK(in.get(common::max_rows) == Limits{}.rows);
  CHECK(in.get(common::max_length) == Limits{}.length);
  CHECK(in.get(common::max_nesting) == Limits{}.nesting);
  CHECK(!in.get(common::depth));
  CHECK(!ParseOptions{}.depth);
  CHECK(in.get(reports::shared::alpha) == reports::Checking{}.alpha);

  const auto default_of = [](std::string_view command, std::string_view parameter) {
    return to_double(
        parse_number(reports::find_command(command).find_parameter(parameter)->default_text));
  };
  CHECK(default_of("simulate", "trials") == double(Sampling{}.trials));
  CHECK(default_of("fair", "trials") == double(TestOptions{}.trials));
  CHECK(default_of("fair", "alpha") == PowerOptions{}.alpha);
  CHECK(default_of("power", "power") == PowerOptions{}.power);
  CHECK(default_of("search cycle", "time") == CycleSearch{}.time);
}

TEST_CASE("an error names its parameter, whichever layer finds it", "[commands]") {
  CHECK(parameter_at_fault("counter", {{"set", {"efron"}}}) == "opponents");
  CHECK(parameter_at_fault("matrix", {{"set", {"efron"}}, {"rule", {"most"}}}) == "rule");
  CHECK(parameter_at_fault("matrix", {{"set", {"efron"}}, {"dice", {"1", "2"}}}) == "dice");
  CHECK(parameter_at_fault("matrix", {{"set", {"efron"}}, {"dice", {parse("d6")}}}) == "dice");
  CHECK(parameter_at_fault("reversal", {{"set", {"efron"}}, {"max_dice", {"0"}}}) == "max_dice");
  CHECK(parameter_at_fault("dist", {{"rolls", {"1000d6"}}, {"max_memory", {"1k"}}}) ==
        "max_memory");
  CHECK(parameter_at_fault("dist", {{"rolls", {"d6 +"}}}).empty());
  require_error(
      [] {
        run_on("dist", {{"rolls", {"d6"}}, {"dpeth", {"1"}}});
      },
      "Did you mean depth?");
  require_error([] { run_on("matirx", {}); }, "Did you mean matrix?");
}

TEST_CASE("a front end spells the parameters in notes and in the view", "[commands]") {
  const reports::FrontEnd shouting{.spelling = [](const Mention& mentioned) {
    return "<" + std::string(mentioned.parameter) + ">";
  }};
  CHECK(run_with("dist", {{"rolls", {"d6!"}}}, shouting)
            .notes.at(0)
            .ends_with("<tail> changes how far it is followed."));
  CHECK(reports::run("dist", {{"rolls", {parse("d6!")}}})
            .notes.at(0)
            .ends_with("`tail` changes how far it is followed."));
  std::ostringstream view;
  write_text(view, run_with("fair", {{"counts", {"9,9,9,9"}}}, shouting));
  CHECK(view.str().find("<model> names another") != std::string::npos);
}

TEST_CASE("a command that gives only tables is shown as those, with its notes", "[commands]") {
  reports::Command bare = reports::find_command("catalog");
  bare.run = [](reports::Invocation& /*in*/) {
    Report report{"Bare", {reports::table_of(TableLayout{"sides", "die, sides"}, {{"d6", "six"}})}};
    report.notes = {"see " + mention("depth")};
    report.parts = {report};
    return report;
  };
  const Report report = reports::Invocation(bare, {}, {}).run();
  std::ostringstream view;
  write_text(view, report);
  CHECK(view.str().find("six") != std::string::npos);
  CHECK(report.notes == std::vector<std::string>{"see `depth`"});
  CHECK(report.parts.at(0).notes == report.notes);
  CHECK(figures(report).empty());
}

TEST_CASE("a run on text in memory neither reads nor writes the disk", "[commands]") {
  const Scratch folder;
  const std::string file = folder.file("A: 1 2\nB: 3 4\n").string();
  CHECK(reports::run("matrix", {{"set", {file}}}).inputs.size() == 1);
  require_error([&] { run_on("matrix", {{"set", {file}}}); }, "neither a file nor a set");
  require_error([&] { run_on("fair", {{"file", {file}}}); }, "there is no file", Error::Kind::io);
  require_error([&] { run_on("fair", {{"file", {"-"}}}); }, "there is no file", Error::Kind::io);
  require_error(
      [&] {
        run_on("simulate", {{"rolls", {"d6"}}, {"save", {(folder / "run").string()}}});
      },
      "leave out `save`");
  CHECK_FALSE(std::filesystem::exists(folder / "run"));
}

TEST_CASE("a front end's stop ends a command", "[commands]") {
  reports::FrontEnd front_end;
  front_end.stop.request_stop();
  require_error(
      [&] {
        run_with("simulate", {{"rolls", {"d6"}}}, front_end);
      },
      "stopped", Error::Kind::stopped);
}

TEST_CASE("the public run obeys its Control", "[commands]") {
  const reports::Arguments many{{"rolls", {"100d6"}}};
  require_error([&] { reports::run("dist", many, {.limits = {.work = 10}}); }, "Limits::work",
                Error::Kind::limit);
  std::stop_source source;
  source.request_stop();
  require_error([&] { reports::run("simulate", many, {.stop = source.get_token()}); }, "stopped",
                Error::Kind::stopped);
}

TEST_CASE("the public run takes flags as words, and nothing that it would ignore", "[commands]") {
  const auto winner_of = [](const std::string& lowest) {
    const std::string csv =
        csv_of(reports::run("contest", {{"set", {"1", "2"}}, {"lowest", {lowest}}}), "players");
    return csv.find("\n1,1,") != std::string::npos ? 1 : 2;
  };
  CHECK(winner_of("true") == 1);
  CHECK(winner_of("false") == 2);
  require_error([&] { winner_of("no"); }, R"(`lowest` is "true" or "false")");
  require_error(
      [] {
        reports::run("dist", {{"rolls", {"d6"}}, {"out", {"folder"}}});
      },
      "is about output");
}

TEST_CASE("rolls that have been read go to fair, and to nothing else", "[commands]") {
  const RollLog log = typed_counts("37,19,16,19,28,61");
  CHECK(csv_of(reports::run("fair", {{"file", {log}}}), "faces") ==
        csv_of(run_on("fair", {{"counts", {"37,19,16,19,28,61"}}}), "faces"));
  CHECK(parameter_at_fault("fair", {{"file", {log}}, {"where", {"die=red"}}}) == "where");
  CHECK(parameter_at_fault("merge", {{"files", {log}}}) == "files");
}

}  // namespace kybos::test
