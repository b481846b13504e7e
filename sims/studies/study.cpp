// The command line of a study, and the writing of its results.

#include "study.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <iostream>
#include <regex>

namespace study {
namespace {

struct Options {
  std::string folder;
  std::string trials;
  std::string seed;
  unsigned threads = 0;
  std::vector<std::string> set;
  std::string layout;
  std::vector<std::string> columns;
  kybos::FileOptions file;
  std::string comments;
  std::string totals;
  bool explain = false;
  bool force = false;
};

void declare(CLI::App& app, Options& options) {
  app.add_option("FOLDER", options.folder, "Where the page, the tables and the charts go")
      ->type_name("")
      ->capture_default_str();
  app.add_option("--trials", options.trials, "Trials for each measurement, such as 1e6")
      ->type_name("N")
      ->capture_default_str();
  app.add_option("--seed", options.seed, "The same seed gives the same counts")
      ->type_name("S")
      ->capture_default_str();
  app.add_option("--threads", options.threads, "By default, one for each core")
      ->type_name("T")
      ->check(CLI::Range(0, 1024).description(""));
  app.add_flag("--force", options.force, "Replace files that are not as kybos wrote them");
}

void declare_set(CLI::App& app, Options& options) {
  app.add_option("--with", options.set,
                 "A set of the catalogue, or a file. Or repeat it, with an expression for each die")
      ->type_name("SET")
      ->allow_extra_args(false)
      ->default_str(options.set[0]);
  const auto add_choice = [&](const char* name, std::string& word,
                              const std::vector<std::string>& words, const char* help) {
    app.add_option(name, word, help)->type_name("")->check(CLI::IsMember(words));
  };
  add_choice("--layout", options.layout, {"rows", "columns", "weights", "digits"},
             "How the file gives the faces of each die");
  add_choice("--comments", options.comments, {"skip", "read"},
             "For lines that start with # and look like data");
  add_choice("--totals", options.totals, {"skip", "read"},
             "For rows that may or may not be totals");
  app.add_option("--sheet", options.file.sheet, "The sheet of a workbook to read")
      ->type_name("NAME");
  app.add_option("--lines", options.file.lines, "Read only these lines, such as 3..8,12..")
      ->type_name("RUNS");
  app.add_option("--encoding", options.file.encoding, "That of a file which is not UTF-8")
      ->type_name("NAME");
  app.add_option("--column", options.columns, "A column of the file that holds faces")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_flag("--explain", options.explain, "Show each way to read the file");
}

std::uint64_t count_of(const std::string& option, const std::string& text, int least) {
  const kybos::Integer most = whole(UINT64_MAX);
  try {
    const kybos::Rational number = kybos::parse_number(text);
    if (number.get_den() == 1 && number >= least && number <= most)
      return std::stoull(number.get_str());
  } catch (const kybos::Error& error) {
    throw std::invalid_argument(option + ": " + error.what());
  }
  throw std::invalid_argument(option + " must be a whole number from " + std::to_string(least) +
                              " to " + most.get_str() + ", not " + text + ".");
}

bool is_in_catalog(const std::string& name) {
  return std::ranges::count(kybos::catalog_entries(), name, &kybos::CatalogEntry::name) > 0;
}

bool names_a_file(const std::vector<std::string>& words) {
  return words.size() == 1 && !is_in_catalog(words[0]) &&
         (words[0] == "-" || std::filesystem::exists(words[0]));
}

std::optional<kybos::DoubtfulLines> doubtful_lines(const std::string& word) {
  if (word.empty()) return {};
  return word == "skip" ? kybos::DoubtfulLines::skip : kybos::DoubtfulLines::read;
}

kybos::Reading<kybos::DiceSet> read_dice(const Options& options) {
  const std::vector<std::string>& words = options.set;
  kybos::SetOptions shape{
      .columns = options.columns, .explain = options.explain, .file = options.file};
  if (options.layout == "rows") shape.layout = kybos::SetLayout::rows;
  if (options.layout == "columns") shape.layout = kybos::SetLayout::columns;
  if (options.layout == "weights") shape.layout = kybos::SetLayout::weights;
  if (options.layout == "digits") shape.layout = kybos::SetLayout::digits;
  shape.file.comments = doubtful_lines(options.comments);
  shape.file.totals = doubtful_lines(options.totals);
  if (names_a_file(words)) return kybos::read_set(words[0], shape);
  if (words.size() == 1) {
    try {
      return {kybos::catalog(words[0])};
    } catch (const kybos::Error&) {
      throw std::invalid_argument("--with: '" + words[0] +
                                  "' is neither a file nor a set in the catalogue. kybos catalog "
                                  "lists the sets.");
    }
  }
  std::vector<kybos::Die> dice;
  for (const std::string& word : words) {
    const kybos::Expression roll = kybos::parse(word);
    const bool is_repeated = std::ranges::count(dice, roll.title(), &kybos::Die::name) > 0;
    dice.emplace_back(
        roll.title() + (is_repeated ? " (" + std::to_string(dice.size() + 1) + ")" : ""), roll);
  }
  return {{"dice", std::move(dice)}};
}

kybos::Reading<kybos::DiceSet> ordinary_die() { return {{"d6", {{"d6", kybos::parse("d6")}}}}; }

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

kybos::Report conduct(const Study& study, const Options& options) {
  const kybos::Sampling sampling{.trials = count_of("--trials", options.trials, 1),
                                 .seed = count_of("--seed", options.seed, 0)};
  const auto [dice, understood] = study.default_set.empty() ? ordinary_die() : read_dice(options);
  for (const std::string& sentence : understood) std::cout << sentence << '\n';
  auto [experiment, details] = study.conduct({dice, sampling, {.threads = options.threads}});

  experiment.seed = sampling.seed;
  for (kybos::Table& table : details.tables) {
    add_column(table, "trials", whole(sampling.trials));
    add_column(table, "seed", whole(sampling.seed));
  }
  if (names_a_file(options.set)) details.inputs = {options.set[0]};
  return kybos::reports::experiment(std::move(experiment), details);
}

}  // namespace

int run(const Study& study, int argc, char** argv) {
  Options options{.folder = "reports/" + study.name,
                  .trials = std::to_string(study.default_sampling.trials),
                  .seed = std::to_string(study.default_sampling.seed),
                  .set = {study.default_set}};
  CLI::App app(study.summary, study.name);
  try {
    declare(app, options);
    const bool takes_set = !study.default_set.empty();
    if (takes_set) declare_set(app, options);
    app.parse(argc, argv);
    if (takes_set && is_in_catalog(options.folder) && app.count("--with") == 0)
      std::cerr << "note: '" << options.folder << "' is the folder. --with chooses the set.\n";
    const kybos::Report report = conduct(study, options);
    const std::filesystem::path folder = options.folder;
    kybos::write_text(std::cout, report);
    for (const std::string& note : report.notes) std::cerr << "note: " << note << '\n';
    kybos::write_folder(folder, report, {.force = options.force});
    std::cout << "\nWrote " << (folder / (report.tables.front().name + ".csv")).string() << " and "
              << (folder / "index.html").string() << '\n';
    return report.rejected ? 1 : 0;
  } catch (const CLI::CallForHelp&) {
    std::cout << app.help();
    return 0;
  } catch (const std::exception& error) {
    // The library names fields of its structures, which are options here.
    const std::regex field(
        "`(layout|column|sheet|lines|comments|totals|encoding|explain|force)(?: =( [^`]+))?`");
    std::cerr << study.name << ": " << std::regex_replace(error.what(), field, "--$1$2") << '\n';
    return 2;
  }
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
