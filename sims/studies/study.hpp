#pragma once

#include <exception>
#include <filesystem>
#include <iostream>
#include <kybos/kybos.hpp>

// The main function of a study. It prints the report, and writes its tables as CSV into the folder
// that is given, or else into reports/NAME.
inline int run_study(int argc, char** argv, const std::string& name, kybos::Report (*study)()) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool force = std::erase(arguments, "--force") > 0;
  if (arguments.size() > 1 || (arguments.size() == 1 && arguments[0].starts_with('-'))) {
    std::cerr << "Usage: " << name << " [FOLDER] [--force]\n";
    return 2;
  }
  try {
    const std::filesystem::path folder = arguments.empty() ? "reports/" + name : arguments[0];
    const kybos::Report report = study();
    kybos::write_folder(folder, report, {.force = force});
    std::cout << '\n';
    kybos::write_text(std::cout, report);
    std::cout << "\nWrote " << (folder / (report.tables.front().name + ".csv")).string() << '\n';
    return report.rejected ? 1 : 0;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 2;
  }
}

// A table from rows that are already known.
inline kybos::Table table_of(std::string name, std::vector<std::string> columns,
                             std::vector<std::vector<kybos::Cell>> rows) {
  return {std::move(name), std::move(columns),
          [rows = std::move(rows)](const kybos::RowSink& sink) {
            static_cast<void>(std::ranges::all_of(rows, sink));
          }};
}

// GMP takes a 64-bit integer directly only where that is a long.
inline kybos::Integer whole(auto number) { return kybos::Integer(std::to_string(number)); }

// Wins minus losses, for each match played.
inline double edge_of(const kybos::Tally& played) {
  return (static_cast<double>(played.count(1)) - static_cast<double>(played.count(-1))) /
         static_cast<double>(played.trials());
}
