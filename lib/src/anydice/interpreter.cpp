#include "anydice/interpreter.hpp"

#include <algorithm>
#include <utility>

#include "anydice/cases.hpp"
#include "anydice/known_calls.hpp"
#include "anydice/library.hpp"
#include "anydice/operators.hpp"
#include "anydice/output.hpp"
#include "anydice/pace.hpp"
#include "anydice/variables.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::anydice {
namespace {

class Interpreter {
 public:
  Interpreter(const Code& code, const ParseOptions& options, std::size_t rounded_bits,
              Budget& budget)
      : code_(code),
        options_(options),
        budget_(budget),
        context_{budget, rounded_bits},
        variables_(code, context_),
        known_calls_(budget),
        defined_(code.signatures.size()),
        held_(budget) {
    if (options.depth) context_.explode_depth = *options.depth;
    for (const Signature& each : code.signatures) built_in_.push_back(built_in(each.name));
  }

  // It gives nothing if rounding has lost too much.
  std::optional<std::vector<program::Output>> run() && {
    set_given_values();
    while (next_ < code_.instructions.size()) {
      const Instruction& instruction = code_.instructions[next_++];
      try {
        budget_.spend(5);
        if (!execute(instruction)) return {};
      } catch (const Error& error) {
        if (error.kind() == Error::Kind::stopped) throw;
        syntax::Place{code_.source, instruction.offset}.fail(message_of(error), error.kind());
      }
    }
    if (outputs_.empty()) {
      const auto first =
          std::ranges::find(code_.instructions, Instruction::Kind::output, &Instruction::kind);
      syntax::Place{code_.source, first->offset}.fail(
          "no output is reached. Look at the conditions and the loops around this one.");
    }
    return std::move(outputs_);
  }

 private:
  using Kind = Instruction::Kind;

  struct Loop {
    SequencePtr over;
    Pace pace;
    std::size_t turn = 0;
  };

  // A call that is running. Its arguments stay on the stack.
  struct Call {
    const Function* function;
    std::size_t first_argument;
    std::size_t outer_loops;
    std::size_t return_to;
    Changes changes_before;
    double spent_before;
    std::unique_ptr<Cases> cases;
  };

  void set_given_values() {
    for (const auto& [name, value] : options_.values) {
      const auto found = std::ranges::find(code_.variables, lower(name),
                                           [](const std::string& each) { return lower(each); });
      if (found == code_.variables.end()) continue;
      given_.push_back(to_size(found - code_.variables.begin()));
      variables_.set(given_.back(), value);
    }
  }

  // Says whether to go on.
  bool execute(const Instruction& instruction) {
    const auto operand = static_cast<std::size_t>(instruction.operand);
    switch (instruction.kind) {
      case Kind::number: stack_.emplace_back(instruction.operand); break;
      case Kind::load: stack_.push_back(variables_.read(operand)); break;
      case Kind::store: store(operand); break;

      case Kind::unary: top() = unary(instruction.operation, top(), context_); break;
      case Kind::binary: operate(instruction.operation); break;
      case Kind::divide: apply(divide); break;
      case Kind::raise: apply(raise); break;
      case Kind::select: apply(select); break;
      case Kind::roll: apply(roll); break;
      case Kind::length: top() = length(top()); break;

      case Kind::range: apply(range); break;
      case Kind::repeat: apply(repeat); break;
      case Kind::sequence: join_parts(operand); break;

      case Kind::jump: next_ = operand; break;
      case Kind::jump_unless: next_ = holds(pop()) ? next_ : operand; break;
      case Kind::start_loop: start_loop(); break;
      case Kind::next_turn: next_ = has_next_turn() ? next_ : operand; break;

      case Kind::define: define(code_.functions[operand]); break;
      case Kind::call: call(operand); break;
      case Kind::result: end_case(pop()); break;
      case Kind::no_result: end_case(nothing(no_result)); break;

      case Kind::output: return output(code_.labels[operand]);
      case Kind::set_explode_depth: change(context_.explode_depth, depth(0)); break;
      case Kind::set_function_depth: change(context_.function_depth, depth(1)); break;
      case Kind::set_highest_first: change(context_.is_highest_first, operand != 0); break;
    }
    return true;
  }

  Object& top() { return stack_.back(); }
  Object pop() {
    Object object = std::move(top());
    stack_.pop_back();
    return object;
  }
  std::span<Object> from(std::size_t first) { return std::span(stack_).subspan(first); }
  void replace_from(std::size_t first, Object object) {
    stack_.resize(first);
    stack_.push_back(std::move(object));
  }

  template <typename Operator>
  void apply(Operator function) {
    Object& left = stack_.end()[-2];
    left = function(left, top(), context_);
    stack_.pop_back();
  }

  void operate(Operation operation) {
    Object& left = stack_.end()[-2];
    auto* a = std::get_if<Value>(&left);
    const auto* b = std::get_if<Value>(&top());
    if (a != nullptr && b != nullptr)
      *a = fitted(value_of(operation, *a, *b));
    else
      left = binary(operation, left, top(), context_);
    stack_.pop_back();
  }

  void store(std::size_t name) {
    if (calls_.empty() && std::ranges::count(given_, name) > 0) {
      fail("{} already has a value from {}. Leave this line out, or give it another name.",
           quote(code_.variables[name]), mention("set"));
    }
    variables_.set(name, pop());
  }

  // In S: {S, N} the sequence grows in place if nothing else holds it, or a loop would take the
  // square of its length.
  void join_parts(std::size_t count) {
    const std::size_t first = stack_.size() - count;
    const auto* start = count > 0 ? std::get_if<SequencePtr>(&stack_[first]) : nullptr;
    const bool is_reused =
        start != nullptr && (count == 1 || (*start)->use_count() == 1 ||
                             ((*start)->use_count() == 2 && is_replaced(*start)));
    const SequencePtr joined = is_reused ? *start : SequencePtr(new Sequence(0, budget_));
    append(*joined, from(is_reused ? first + 1 : first), context_);
    replace_from(first, joined);
  }

  // Whether the next instruction sets a variable that holds it. One always follows a sequence.
  [[nodiscard]] bool is_replaced(const SequencePtr& sequence) const {
    const Instruction& next = code_.instructions[next_];
    const auto name = static_cast<std::size_t>(next.operand);
    if (next.kind != Kind::store || !variables_.is_own(name)) return false;
    const auto* held = std::get_if<SequencePtr>(variables_.find(name));
    return held != nullptr && *held == sequence;
  }

  // What steers a loop or a condition outside a function may change every later output.
  void steer() {
    if (calls_.empty()) lasting_changes_ |= context_.changes;
  }

  bool holds(const Object& condition) {
    steer();
    if (std::holds_alternative<SequencePtr>(condition))
      fail("a condition is a number, and this is a sequence. Compare it, or ask for its length.");
    return number_of(condition, context_) != 0;
  }

  void start_loop() {
    steer();
    const Object over = pop();
    const auto* sequence = std::get_if<SequencePtr>(&over);
    if (sequence == nullptr)
      fail("a loop runs over a sequence. Write it in braces, as in {{1..6}} or {{d6}}.");
    loops_.push_back({*sequence, Pace(as_double((*sequence)->members.size()), budget_)});
  }

  bool has_next_turn() {
    Loop& loop = loops_.back();
    if (loop.turn == loop.over->members.size()) {
      loops_.pop_back();
      return false;
    }
    loop.pace.start_turn(budget_);
    stack_.emplace_back(loop.over->members[loop.turn++]);
    return true;
  }

  void define(const Function& function) { change(defined_[function.signature], &function); }

  // Calls may depend on the settings, and on what is defined.
  template <typename Setting>
  void change(Setting& setting, Setting value) {
    if (std::exchange(setting, value) != value) known_calls_.clear();
  }

  Value depth(Value least) {
    steer();
    const Value number = number_of(pop(), context_);
    if (number < least) fail("this depth must be at least {}, and it is {}.", least, number);
    return number;
  }

  Object nothing(Change cause) {
    context_.changes.set(cause);
    return make_die({}, {}, context_);
  }

  void call(std::size_t signature) {
    const Function* function = defined_[signature];
    if (function == nullptr && built_in_[signature] == nullptr) fail_undefined(signature);
    const std::size_t first = stack_.size() - code_.signatures[signature].arguments;
    budget_.spend(30);
    if (std::ssize(calls_) >= context_.function_depth)
      return replace_from(first, nothing(too_deep));
    if (function == nullptr)
      return replace_from(first, result_of(*built_in_[signature], from(first)));

    const bool has_cases = convert(from(first), function->types, context_);
    if (const KnownCall* known = known_call(*function, from(first))) {
      for (const auto& each : known->variables_read) variables_.read(each.first);
      context_.changes |= known->changes;
      return replace_from(first, known->result);
    }
    held_.set(bytes_of_outputs_ +
              2 * as_double(stack_.size() * sizeof(Object) + loops_.size() * sizeof(Loop)));
    variables_.enter_call();
    calls_.push_back({function, first, loops_.size(), next_, std::exchange(context_.changes, {}),
                      budget_.spent(), nullptr});
    if (has_cases)
      calls_.back().cases = std::make_unique<Cases>(from(first), function->types, context_);
    start_case();
  }

  Object result_of(const BuiltIn& function, std::span<Object> arguments) {
    if (!convert(arguments, function.types, context_))
      return function.function(arguments, context_);
    Cases cases(arguments, function.types, context_);
    while (cases.next(arguments)) cases.take(function.function(arguments, context_));
    return cases.finish(arguments);
  }

  const KnownCall* known_call(const Function& function, std::span<const Object> arguments) {
    const KnownCall* known = known_calls_.find(function, calls_.size(), arguments);
    const auto is_unchanged = [&](const auto& read) {
      const Object* now = variables_.find(read.first);
      return now != nullptr && are_same(*now, read.second, budget_);
    };
    return known != nullptr && std::ranges::all_of(known->variables_read, is_unchanged) ? known
                                                                                        : nullptr;
  }

  // Every parameter is set afresh, so that no case sees what another did to it.
  void start_case() {
    const Call& running = calls_.back();
    const std::span<Object> arguments = from(running.first_argument);
    if (running.cases && !running.cases->next(arguments))
      return end_call(running.cases->finish(arguments));
    variables_.start_case();
    // Of two parameters with one name, the first counts.
    for (std::size_t i = arguments.size(); i-- > 0;)
      variables_.set(running.function->parameters[i], arguments[i]);
    budget_.spend(10 * as_double(arguments.size()));
    next_ = running.function->start;
  }

  void end_case(Object result) {
    const Call& running = calls_.back();
    while (loops_.size() > running.outer_loops) loops_.pop_back();
    if (!running.cases) return end_call(std::move(result));
    running.cases->take(result);
    start_case();
  }

  void end_call(Object result) {
    constexpr double long_call = 4000;
    const Call ended = std::move(calls_.back());
    calls_.pop_back();
    const Changes changes = context_.changes;
    const Variables::Names read = variables_.leave_call();
    if (budget_.spent() - ended.spent_before > long_call) {
      const std::span<const Object> arguments = from(ended.first_argument);
      KnownCall known{{arguments.begin(), arguments.end()}, {}, result, changes};
      for (const std::size_t name : read)
        known.variables_read.emplace_back(name, *variables_.find(name));
      known_calls_.add(*ended.function, calls_.size(), std::move(known));
    }
    context_.changes = changes | ended.changes_before;
    next_ = ended.return_to;
    replace_from(ended.first_argument, std::move(result));
  }

  [[noreturn]] void fail_undefined(std::size_t signature) const {
    const std::string& name = code_.signatures[signature].name;
    if (std::ranges::count(code_.functions, signature, &Function::signature) > 0)
      fail("the function {} is not defined yet. Move its definition up.", quote(name));
    std::vector<std::string> known;
    for (const BuiltIn& each : library()) known.emplace_back(each.signature);
    for (const Function& each : code_.functions)
      known.push_back(code_.signatures[each.signature].name);
    for (std::size_t at = name.find('?'); at != std::string::npos; at = name.find('?', at + 1)) {
      const std::string wider = std::string(name).insert(at, "? ");
      if (std::ranges::count(known, wider) > 0)
        fail("{} needs another argument. Two can run together, as d6 d6 does: write (d6) (d6).",
             quote(wider));
    }
    fail(
        "there is no function {}, where each ? is an argument.{} Define it first, as in function: "
        "double N:n {{ result: 2 * N }}.",
        quote(name), suggestion(name, known));
  }

  bool output(const Label& label) {
    constexpr std::size_t most_outputs = 100'000;
    if (outputs_.size() == most_outputs)
      refuse("a program may have {} outputs. No option raises this.", grouped(most_outputs));
    std::string text = label ? "" : fmt::format("output {}", outputs_.size() + 1);
    for (const LabelPart& part : label.value_or(Label::value_type())) {
      const Object* value = part.variable ? variables_.find(*part.variable) : nullptr;
      text += value != nullptr ? text_of(*value) : part.text;
    }
    // A report keeps several copies of the program's text with each result.
    double bytes = 8 * as_double(500 + text.size() + code_.source->text.size());
    context_.changes |= lasting_changes_;
    auto found = output_of(pop(), std::move(text), variables_.carried(), options_.tail, context_);
    if (!found) return false;
    if (found->distribution) bytes += algebra::bytes_of(*found->distribution);
    held_.add(bytes);
    bytes_of_outputs_ += bytes;
    context_.changes.reset();
    outputs_.push_back(std::move(*found));
    return true;
  }

  const Code& code_;
  const ParseOptions& options_;
  Budget& budget_;
  Context context_;
  Variables variables_;
  KnownCalls known_calls_;
  std::vector<const Function*> defined_;  // By signature
  std::vector<const BuiltIn*> built_in_;
  std::vector<std::size_t> given_;  // The variables that the options set

  Changes lasting_changes_;
  std::size_t next_ = 0;
  std::vector<Object> stack_;
  std::vector<Loop> loops_;
  std::vector<Call> calls_;
  std::vector<program::Output> outputs_;
  double bytes_of_outputs_ = 0;
  HeldMemory held_;  // For those and the stack
};

}  // namespace

std::vector<program::Output> run(const Code& code, const ParseOptions& options,
                                 const Control& control) {
  Budget budget(control);
  budget.report_progress();
  // Scaling up a rare case scales up its error too, and then more bits are needed.
  for (std::size_t bits = 256;; bits *= 8) {
    if (auto outputs = Interpreter(code, options, bits, budget).run()) return std::move(*outputs);
  }
}

}  // namespace kybos::anydice
