#include "program.hpp"

#include <cerrno>
#include <iostream>
#include <new>

#include "algebra/allocation.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/interrupts.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "command_line.hpp"
#include "kybos/render.hpp"
#include "memory_watch.hpp"
#include "progress_bar.hpp"
#include "report/own_files.hpp"
#include "report/presentation.hpp"
#include "report/shown.hpp"
#include "report/tables.hpp"
#include "spelling.hpp"

namespace kybos::cli {
namespace {

enum class Format { text, csv, json };

enum ExitCode { done = 0, failed = 1, bad_input = 2, past_limit = 3, fault = 70, signalled = 128 };

void tell(const std::string& kind, const std::string& text) {
  std::cerr << "kybos: " << kind << printable(spell(text, spell_as_option)) << '\n';
}

// GMP and FLINT cannot go on without memory, and would otherwise abort.
[[noreturn]] void out_of_memory() {
  std::fputs("kybos: out of memory. Lower --max-memory to have such a job refused at the start.\n",
             stderr);
  std::_Exit(past_limit);
}

// Writing a huge table can take long. An error lets a stop clear away the unfinished file.
void make_stoppable(Report& report, const std::stop_token& stop) {
  for (Report& part : report.parts) make_stoppable(part, stop);
  for (Table& table : report.tables) {
    table.fill = [stop, fill = std::move(table.fill)](const RowSink& sink) {
      fill([&](const std::vector<Cell>& row) {
        if (stop.stop_requested()) Budget::stop();
        return sink(row);
      });
    };
  }
}

void print(const Report& report, const Invocation& invocation, Format format,
           const OutputOptions& options) {
  const auto name = invocation.text("--table");
  if (format == Format::csv) {
    write_csv(std::cout, name ? report.table(*name) : report.tables.front(), options);
  } else if (format == Format::json) {
    std::vector<Table> tables;
    std::ranges::copy_if(report.tables, std::back_inserter(tables),
                         [](const Table& table) { return !table.on_request; });
    write_json(std::cout, name ? std::vector{report.table(*name)} : tables, options);
  } else if (name) {
    render::write_text(std::cout, report.table(*name), spell_as_option);
  } else {
    write_text(std::cout, report);
  }
}

OutputOptions output_options_of(const Invocation& invocation) {
  return {invocation.has("--exact") ? Numbers::fractions : Numbers::decimals,
          invocation.has("--bom"), invocation.has("--decimal-comma"),
          invocation.has("--quote-big-integers"), invocation.has("--force")};
}

// What can be known before a long job is done in vain. write_folder checks each of its files.
void check_folder_early(const std::filesystem::path& folder, bool force) {
  check_folder(folder);
  if (!force && !render::is_ours_to_replace(folder, "index.html"))
    render::fail_foreign({printable((folder / "index.html").string())});
}

int execute(const Request& request, Invocation& invocation, ProgressBar& bar,
            Interrupts& interrupts, const MemoryWatch& watch) {
  const auto format =
      static_cast<Format>(invocation.choice("--format", {"text", "csv", "json"}).value_or(0));
  const OutputOptions options = output_options_of(invocation);
  const bool has_view = format == Format::text && !invocation.has("--table");
  auto folder = invocation.text("--out");
  if (!folder && has_view && request.name == "report") folder = "reports";
  if (folder) check_folder_early(*folder, options.force);
  if (invocation.cluster.size() > 1 && request.name != "simulate" && request.name != "search")
    fail("only simulate and search run on several ranks. Use kybos for {}.", request.name);

  // A search still has its best dice to check and show after a stop.
  const bool searches = request.name == "search";
  if (searches) interrupts.be_patient();
  Report report = reports::introduced(request.run(invocation), invocation.understood);
  report = reports::respelled(std::move(report), spell_as_option);
  watch.check();  // A search that it stopped would seem to have run out of time.
  if (!searches) make_stoppable(report, invocation.control.stop);
  report.inputs = invocation.inputs;
  bar.close();
  if (!invocation.writes_result) return done;
  if (const auto name = invocation.text("--table")) static_cast<void>(report.table(*name));
  for (const std::string& sentence : has_view ? std::vector<std::string>{} : invocation.understood)
    tell("", sentence);
  for (const std::string& note : invocation.notes) tell("note: ", note);
  for (const std::string& note : report.notes) tell("note: ", note);
  for (const Table& table : report.tables) {
    if (table.on_request && (folder || format == Format::json) &&
        invocation.text("--table") != table.name) {
      tell("note: ",
           fmt::format(
               "the table {0} is very large, and is left out. --format csv --table {0} gives it.",
               table.name));
    }
  }
  if (folder) write_folder(*folder, report, options);
  print(report, invocation, format, options);
  if (!std::cout.flush()) fail_io("write to", "standard output", errno);
  for (const std::string& finding : report.failed && !has_view
                                        ? report.presentation->view().findings
                                        : std::vector<std::string>{})
    tell("", finding);
  if (folder)
    tell("", fmt::format("wrote the tables and charts. Open {}",
                         (std::filesystem::path(*folder) / "index.html").string()));
  return report.failed || (report.rejected && invocation.has("--check")) ? failed : done;
}

}  // namespace

int run(std::vector<std::string> arguments, Cluster& cluster) {
  std::ios::sync_with_stdio(false);
  algebra::on_allocation_failure(out_of_memory);
  ProgressBar bar;
  std::optional<Interrupts> interrupts;
  try {
    const auto request = read_command_line(std::move(arguments));
    if (!request) return std::cout.flush() ? done : bad_input;
    Invocation invocation(request->typed, cluster);
    if (invocation.writes_result)
      invocation.control.progress = [&](const Progress& progress) { bar.show(progress); };
    interrupts.emplace(invocation.stop);
    const MemoryWatch watch(invocation.control.limits.memory, invocation.stop, past_limit);
    try {
      return execute(*request, invocation, bar, *interrupts, watch);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::stopped) watch.check();
      throw;
    }
  } catch (const Error& error) {
    bar.close();
    std::cerr << "kybos: " << spell(message_of(error), spell_as_option) << '\n';
    if (error.kind() == Error::Kind::stopped)
      return signalled + (interrupts && interrupts->signal() != 0 ? interrupts->signal() : SIGINT);
    return error.kind() == Error::Kind::limit ? past_limit : bad_input;
  } catch (const std::bad_alloc&) {
    out_of_memory();
  } catch (const std::exception& error) {
    tell("internal error: ", error.what());
    return fault;
  }
}

}  // namespace kybos::cli
