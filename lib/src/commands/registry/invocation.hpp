#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <variant>
#include <vector>

#include "base/cluster.hpp"
#include "base/mention.hpp"
#include "commands/registry/parameter.hpp"
#include "commands/registry/swept_text.hpp"
#include "commands/registry/typed_numbers.hpp"
#include "kybos/file_options.hpp"
#include "kybos/render.hpp"
#include "kybos/reports.hpp"
#include "kybos/simulate.hpp"

// Running a command. A front end hands over the arguments as it got them, and they are converted
// only when the command asks for each, so that every front end gives the same errors.
namespace kybos::reports {

struct Command;

// What differs between the program, Python and a web page.
struct FrontEnd {
  Spelling spelling = spell_for_cpp;
  Control control{};        // Arguments override its limits, threads and arithmetic
  std::stop_source stop{};  // Ends the command, unless `control` has a token of its own
  // The text of each file, by name. If this is set there are no other files, and none can be
  // written.
  std::optional<std::map<std::string, std::string>> files{};
  std::shared_ptr<Cluster> cluster = std::make_shared<Cluster>();
  std::function<std::uint64_t()> draw_seed = random_seed;  // For a run that is given none
};

// One run of a command. It turns arguments into the library's types, and keeps what the reader
// should be told about that: how a file was understood, or which seed was drawn.
class Invocation {
 public:
  // A flag is on if anything is given for it. Fails if an argument is unknown, missing or given
  // twice, or if a limit makes no sense.
  Invocation(const Command& command, Arguments arguments, FrontEnd front_end);

  // Runs the command.
  Report run();

  // Whether it was given, and not left to its default.
  [[nodiscard]] bool has(const Declaration& parameter) const {
    return arguments_.contains(parameter.name);
  }
  // Fails if both were given.
  void exclude(const Declaration& one, const Declaration& other) const;

  template <typename T>
  T get(const Parameter<T>& parameter) {
    if constexpr (Shape<T>::optional) {
      if (arguments_for(parameter).empty()) return std::nullopt;
      return read(parameter, As<typename T::value_type>{});
    } else {
      return read(parameter, As<T>{});
    }
  }

  // The seed that was given, or else one that is drawn and noted. Every rank gets the same.
  std::uint64_t seed();
  // The same without the note, for a command whose tables give the seed.
  std::uint64_t unnoted_seed();

  // How tables are to be written.
  OutputOptions output_options();

  // The expressions of a parameter, for a command that reads each combination itself.
  std::vector<SweptText> swept_texts(const Declaration& parameter, std::size_t most = most_swept);
  // As only_result, and it keeps what the reader should be told of an AnyDice program.
  Expression one_result(const Expression& expression);

  // The log that was given in the place of a file.
  [[nodiscard]] std::optional<RollLog> log_for(const Declaration& parameter) const;
  // How tables are to be read.
  FileOptions file_options();
  // The file that is all that was given for a parameter, if its name has this extension.
  std::optional<InputFile> file_with(const Declaration& parameter, std::string_view extension);

  // The content of a file, from what its reader returns.
  template <typename Reading>
  auto content_of(Reading reading) {
    understood_.insert(understood_.end(), reading.understood.begin(), reading.understood.end());
    return std::move(reading.content);
  }
  void note(std::string text) { notes_.push_back(std::move(text)); }
  // Keeps the report's folder from replacing a file that is not among the arguments' InputFiles.
  void protect(const std::filesystem::path& file) { inputs_.push_back(file); }

  [[nodiscard]] const Control& control() const { return front_end_.control; }
  [[nodiscard]] Cluster& cluster() const { return *front_end_.cluster; }
  std::stop_source& stop() { return front_end_.stop; }

 private:
  template <typename T>
  using As = std::type_identity<T>;

  void check_arguments() const;
  void read_limits();
  void read_arithmetic();
  // Those that were given, or else the default, or else none.
  [[nodiscard]] std::vector<Argument> arguments_for(const Declaration& parameter) const;
  [[nodiscard]] std::string text_for(const Declaration& parameter) const;

  // Numbers and words, in invocation.cpp.
  [[nodiscard]] bool read(const Declaration& parameter, As<bool> /*type*/) const;
  [[nodiscard]] Value read(const Declaration& parameter, As<Value> /*type*/) const;
  [[nodiscard]] std::uint64_t read(const Declaration& parameter, As<std::uint64_t> /*type*/) const;
  [[nodiscard]] Values read(const Declaration& parameter, As<Values> /*type*/) const;
  [[nodiscard]] double read(const Declaration& parameter, As<double> /*type*/) const;
  [[nodiscard]] Rational read(const Declaration& parameter, As<Rational> /*type*/) const;
  [[nodiscard]] Bytes read(const Declaration& parameter, As<Bytes> /*type*/) const;
  [[nodiscard]] std::string read(const Declaration& parameter, As<std::string> /*type*/) const;
  [[nodiscard]] std::vector<std::string> read(const Declaration& parameter,
                                              As<std::vector<std::string>> /*type*/) const;
  [[nodiscard]] std::size_t place_of_choice(const Declaration& parameter) const;
  template <typename Choice>
  [[nodiscard]] Choice read(const Declaration& parameter, As<Choice> /*type*/) const {
    static_assert(std::is_enum_v<Choice>, "a parameter cannot have this type");
    return static_cast<Choice>(place_of_choice(parameter));
  }

  // Files and dice, in invocation_inputs.cpp.
  [[nodiscard]] bool has_file(const std::string& name) const;
  InputFile input_file(const std::string& name);
  InputFile read(const Declaration& parameter, As<InputFile> /*type*/);
  std::vector<InputFile> read(const Declaration& parameter, As<std::vector<InputFile>> /*type*/);
  [[nodiscard]] OutputPath read(const Declaration& parameter, As<OutputPath> /*type*/) const;
  ParseOptions parse_options();
  // The text of an argument. For @FILE it is that of the file, which is then named in the options.
  std::string text_of_expression(const std::string& argument, ParseOptions& options);
  Expression expression_of(const std::string& argument);
  DiceSet set_of_expressions(const std::vector<std::string>& arguments);
  Expression read(const Declaration& parameter, As<Expression> /*type*/);
  std::vector<Expression> read(const Declaration& parameter, As<std::vector<Expression>> /*type*/);
  DiceSet set_named(const std::string& word);
  DiceSet read(const Declaration& parameter, As<DiceSet> /*type*/);

  const Command& command_;
  Arguments arguments_;
  FrontEnd front_end_;
  std::vector<std::string> understood_;
  std::vector<std::string> notes_;
  std::vector<std::filesystem::path> inputs_;
};

}  // namespace kybos::reports
