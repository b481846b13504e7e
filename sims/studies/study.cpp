// The command line of a study, and the writing of its results.

#include "study.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "base/fail.hpp"
#include "command_line.hpp"
#include "commands/registry/common.hpp"
#include "spelling.hpp"

namespace study {
namespace {

namespace common = kybos::reports::common;
using kybos::reports::Command;
using kybos::reports::Declaration;
using kybos::reports::Invocation;
using kybos::reports::Parameter;

// A study as a command, whose parameters have that study's defaults.
class StudyCommand {
 public:
  explicit StudyCommand(const Study& study) : study_(study) {
    command_.parameters = {folder_, trials_, seed_, common::force};
    command_.parameters.insert(command_.parameters.end(), common::limits.begin(),
                               common::limits.end());
    if (!takes_set()) return;
    Declaration once_for_each_die = with_;
    once_for_each_die.repeats = true;
    command_.parameters.insert(
        command_.parameters.end(),
        {once_for_each_die, common::set_layout, common::set_columns, common::decimal_mark,
         common::sheet, common::lines, common::comments, common::totals, common::explain,
         common::encoding, common::depth, common::tail, common::arithmetic});
  }
  StudyCommand(const StudyCommand&) = delete;
  StudyCommand& operator=(const StudyCommand&) = delete;

  [[nodiscard]] kybos::Spelling spelling() const { return kybos::cli::spelling_for(&command_); }
  // Returns the exit code.
  [[nodiscard]] int run(std::vector<std::string> words) const;

 private:
  [[nodiscard]] bool takes_set() const { return !study_.default_set.empty(); }
  kybos::Report conduct(Invocation& in) const;

  const Study& study_;
  std::string default_folder_ = "reports/" + study_.name;
  std::string default_trials_ = std::to_string(study_.default_sampling.trials);
  std::string default_seed_ = std::to_string(study_.default_sampling.seed);

  Parameter<kybos::reports::OutputPath> folder_{
      .name = "folder",
      .placeholder = "FOLDER",
      .help = "Where the page, the tables and the charts go",
      .default_text = default_folder_,
      .positional = true};
  Parameter<std::uint64_t> trials_{.name = "trials",
                                   .placeholder = "N",
                                   .help = "Trials for each measurement, such as 1e6",
                                   .default_text = default_trials_};
  Parameter<std::uint64_t> seed_{.name = "seed",
                                 .placeholder = "S",
                                 .help = "The same seed gives the same counts",
                                 .default_text = default_seed_,
                                 .least = 0};
  Parameter<kybos::DiceSet> with_{
      .name = "with",
      .placeholder = "SET",
      .help = "A set of the catalogue, or a file. Or repeat it, with an expression for each die",
      .default_text = study_.default_set};
  Command command_{.name = study_.name, .summary = study_.summary, .run = [this](Invocation& in) {
                     return conduct(in);
                   }};
};

bool is_in_catalog(const std::string& name) {
  return std::ranges::count(kybos::catalog_entries(), name, &kybos::CatalogEntry::name) > 0;
}

kybos::DiceSet ordinary_die() { return {"d6", {{"d6", kybos::parse("d6")}}}; }

void add_column(kybos::Table& table, const std::string& name, const kybos::Cell& cell) {
  if (std::ranges::count(table.columns, name) > 0) return;
  table.columns.push_back(name);
  table.fill = [fill = table.fill, cell](const kybos::RowSink& sink) {
    fill([&](Row row) {
      row.push_back(cell);
      return sink(row);
    });
  };
}

kybos::Report StudyCommand::conduct(Invocation& in) const {
  const kybos::Sampling sampling{.trials = in.get(trials_), .seed = in.get(seed_)};
  auto [experiment, details] =
      study_.conduct({takes_set() ? in.get(with_) : ordinary_die(), sampling, in.control()});
  experiment.seed = sampling.seed;
  for (kybos::Table& table : details.tables) {
    add_column(table, "trials", whole(sampling.trials));
    add_column(table, "seed", whole(sampling.seed));
  }
  return kybos::reports::experiment(std::move(experiment), details);
}

int StudyCommand::run(std::vector<std::string> words) const {
  auto arguments = kybos::cli::read_command_line(command_, std::move(words));
  if (!arguments) return 0;
  Invocation in(command_, std::move(*arguments), {.spelling = spelling()});
  const std::filesystem::path folder = in.get(folder_).path;
  if (takes_set() && !in.has(with_) && is_in_catalog(folder.string()))
    std::cerr << "note: '" << folder.string() << "' is the folder. --with chooses the set.\n";
  const kybos::Report report = in.run();
  kybos::write_text(std::cout, report);
  for (const std::string& note : report.notes) std::cerr << "note: " << note << '\n';
  kybos::write_folder(folder, report, {.force = in.get(common::force)});
  std::cout << "\nWrote " << (folder / (report.tables.front().name + ".csv")).string() << " and "
            << (folder / "index.html").string() << '\n';
  return report.rejected ? 1 : 0;
}

}  // namespace

int run(const Study& study, int argc, char** argv) {
  const StudyCommand command(study);
  try {
    return command.run({argv + 1, argv + argc});
  } catch (const kybos::Error& error) {
    std::cerr << study.name << ": " << kybos::spell(kybos::message_of(error), command.spelling())
              << '\n';
  } catch (const std::exception& error) {
    std::cerr << study.name << ": " << error.what() << '\n';
  }
  return 2;
}

kybos::Table table_of(std::string name, std::vector<std::string> columns, std::vector<Row> rows) {
  return {std::move(name), std::move(columns),
          [rows = std::move(rows)](const kybos::RowSink& sink) {
            static_cast<void>(std::ranges::all_of(rows, sink));
          }};
}

kybos::Rational edge_of(const kybos::Duel& chances) { return chances.win - chances.loss; }

double edge_of(const kybos::Tally& played) {
  return (static_cast<double>(played.count(1)) - static_cast<double>(played.count(-1))) /
         static_cast<double>(played.trials());
}

}  // namespace study
