// The program from its command line to its exit code.

#include "program.hpp"

#include <iostream>
#include <new>

#include "algebra/allocation.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/interrupts.hpp"
#include "base/system.hpp"
#include "command_line.hpp"
#include "commands/shared/parameters.hpp"
#include "memory_watch.hpp"
#include "output.hpp"
#include "progress_bar.hpp"
#include "spelling.hpp"

namespace kybos::cli {
namespace {

enum ExitCode { done = 0, failed = 1, bad_input = 2, past_limit = 3, fault = 70, signalled = 128 };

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

// What lasts until an error has been reported.
class Program {
 public:
  explicit Program(std::shared_ptr<Cluster> cluster) : cluster_(std::move(cluster)) {}

  int run(std::vector<std::string> words) {
    const auto request = read_command_line(std::move(words));
    if (!request) return std::cout.flush() ? done : bad_input;
    spelling_ = spelling_for(request->command);
    reports::FrontEnd front_end{.spelling = spelling_, .cluster = cluster_};
    if (cluster_->writes_result())
      front_end.control.progress = [this](const Progress& progress) { bar_.show(progress); };
    reports::Invocation invocation(*request->command, request->arguments, front_end);

    interrupts_.emplace(invocation.stop());
    const MemoryWatch watch(invocation.control().limits.memory, invocation.stop(), past_limit);
    try {
      return answer(*request->command, invocation, watch);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::stopped) watch.check();
      throw;
    }
  }

  // Tells the error, and returns its exit code.
  int report_error(const Error& error) {
    bar_.close();
    std::cerr << "kybos: " << spell(message_of(error), spelling_) << '\n';
    if (error.kind() == Error::Kind::stopped)
      return signalled +
             (interrupts_ && interrupts_->signal() != 0 ? interrupts_->signal() : SIGINT);
    return error.kind() == Error::Kind::limit ? past_limit : bad_input;
  }

 private:
  int answer(const reports::Command& command, reports::Invocation& invocation,
             const MemoryWatch& watch) {
    const Output output(command, invocation);
    if (cluster_->size() > 1 && !command.runs_on_ranks)
      fail("only simulate and search run on several ranks. Use kybos for {}.", command.name);
    if (command.answers_when_stopped) interrupts_->be_patient();

    Report report = invocation.run();
    watch.check();  // A search that it stopped would seem to have run out of time.
    if (!command.answers_when_stopped) make_stoppable(report, invocation.control().stop);
    bar_.close();
    if (!cluster_->writes_result()) return done;
    output.write(report);
    return report.failed || (report.rejected && invocation.has(reports::shared::check)) ? failed
                                                                                        : done;
  }

  std::shared_ptr<Cluster> cluster_;
  Spelling spelling_ = spelling_for(nullptr);
  ProgressBar bar_;
  std::optional<Interrupts> interrupts_;
};

}  // namespace

int run(std::vector<std::string> words, std::shared_ptr<Cluster> cluster) {
  use_plain_streams();
  std::ios::sync_with_stdio(false);
  algebra::on_allocation_failure(out_of_memory);
  Program program(std::move(cluster));
  try {
    return program.run(std::move(words));
  } catch (const Error& error) {
    return program.report_error(error);
  } catch (const std::bad_alloc&) {
    out_of_memory();
  } catch (const std::exception& error) {
    tell(std::string("internal error: ") + error.what());
    return fault;
  }
}

}  // namespace kybos::cli
