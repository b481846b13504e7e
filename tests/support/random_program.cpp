// Makes random programs that are valid by construction. Random parts meet only in separate
// statements or within braces, because only there does C++ fix the order of evaluation.

#include "support/random_program.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <random>
#include <utility>

#include "support/program_tree.hpp"

namespace kybos::test {
namespace programs {
namespace {

// `sides` is a number from 1 to 3, and `count` one from 0 to 4. Each of the first three types may
// stand for those after it.
enum class Type { sides, count, number, pool, label, tuple };

Node literal(Value value) { return {Kind::literal, "", {}, value}; }
Node total(const Node& pool) { return {Kind::total, "", {pool}}; }
Node infix(const Node& a, const char* word, Value b) {
  return {Kind::infix, word, {a, literal(b)}};
}
Node plain_die(Value sides) {
  return total({Kind::dice, "", {literal(1), {Kind::sides, "", {literal(sides)}}}});
}
Node clamped(const Node& number, Value low, Value high) {
  return {Kind::function, "max", {literal(low), {Kind::function, "min", {number, literal(high)}}}};
}

class Maker {
 public:
  explicit Maker(std::uint64_t seed) : random_(seed) {}

  // The theme is the form of the main statement, as `statement` numbers them.
  Node program(int theme, Type& result_type) {
    width_ = one_in(4) ? 3 : 2;
    Node body{Kind::body};
    std::vector<Node>& list = body.parts;
    if (one_in(2)) list.push_back(declare(one_of({Type::sides, Type::count}), 0));
    if (!one_in(5)) list.push_back(declare(Type::pool, pick(0, 1)));
    while (definitions_.size() < 2 && one_in(4)) {
      list.push_back(define());
      list.push_back(use(definitions_.back()));
    }
    if (one_in(3)) list.push_back(declare(any_type(), 1));
    list.push_back(declare(Type::number, literal(pick(0, 1))));
    statement(list, theme, 2);
    while (one_in(3)) statement(list, pick(0, last_form), 1);
    result_type = one_of({Type::number, Type::number, Type::tuple, Type::label});
    const std::optional<Node> tuple = find(Type::tuple);
    if (tuple && result_type == Type::tuple) {
      list.push_back({Kind::infix, "-", {*tuple, expression(Type::tuple, 0)}});
      return body;
    }
    if (tuple) list.push_back(unpack(*tuple));
    list.push_back(result(result_type));
    return body;
  }

  static constexpr int last_form = 11;

 private:
  struct Name {
    Node node;
    Type type;
    bool assignable;
  };
  struct Definition {
    std::string name;
    std::vector<Type> parameters;
    Type result;
  };
  struct Scope {
    std::vector<Name> names;
    bool in_definition = false;
    bool in_loop = false;
    bool in_cycle = false;  // Within a loop that can take any number of turns
  };

  int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  bool one_in(int n) { return pick(1, n) == 1; }
  template <typename Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }
  Type any_type() {
    return one_of({Type::count, Type::number, Type::pool, Type::pool, Type::label, Type::tuple});
  }

  // A name is a letter for its type and its place in the scope, so later blocks use it again.
  Node new_name(Type type, bool assignable = true) {
    const Value place = std::ssize(scope_.names);
    const char letter = assignable ? "snapwt"[static_cast<int>(type)] : 'v';
    scope_.names.push_back(
        {{Kind::name, fmt::format("{}{}", letter, place + 1), {}, place}, type, assignable});
    return scope_.names.back().node;
  }

  // A name in scope that passes the test, if there is one. Newer names are more likely.
  template <typename Test>
  std::optional<Name> find_if(Test test) {
    std::optional<Name> found;
    for (const Name& name : scope_.names) {
      if (test(name) && (!found || one_in(2))) found = name;
    }
    return found;
  }

  std::optional<Node> find(Type type) {
    const auto name = find_if(
        [&](const Name& n) { return n.type == type || (n.type < type && type <= Type::number); });
    return name ? std::optional(name->node) : std::nullopt;
  }

  Node name_or_literal(Type type, int low, int high) {
    const std::optional<Node> name = find(type);
    return name && one_in(2) ? *name : literal(pick(low, high));
  }

  Node condition(const char* equals, const Node& number) {
    return {Kind::condition, one_of({equals, "<", "<=", ">", ">="}), {number}};
  }

  // There are at least four cards, of two or more values, and the last value is the highest.
  Node deck() {
    return {Kind::faces,
            "",
            {{Kind::face, "", {literal(pick(-1, 1))}, pick(1, 2)},
             {Kind::face, "", {literal(pick(1, 2)), literal(2)}, pick(1, 2)},
             {Kind::face, "", {literal(pick(3, 4))}, pick(2, 3)}}};
  }

  // A dice term that does not end in cs, with its modifiers in an order that the notation supports.
  Node dice(int size) {
    const Node count = one_in(4) ? expression(Type::count, 0) : literal(pick(1, 3));
    Node die{Kind::sides, "", {literal(pick(2, 4))}};
    Value top = die.parts[0].value;  // It is 0 where the top face depends on a roll.
    const int form = pick(0, 7);
    if (form == 0) {
      die.parts[0] = expression(Type::sides, 0);
      top = 0;
    } else if (form == 1) {
      die = deck();
      top = die.parts.back().parts[0].value;
    } else if (form <= 3 && size > 0) {
      die = {Kind::faces, "", {{Kind::face, "", {expression(Type::number, size - 1)}, pick(1, 2)}}};
      if (!one_in(3)) die.parts.push_back({Kind::face, "", {literal(pick(0, 4))}, 1});
      top = 0;
    }
    Node term{Kind::dice, "", {count, die}};
    const auto add = [&](const Node& modifier) { term.parts.push_back(modifier); };
    if (top > 0 && one_in(10))
      add({Kind::modifier, "r", {{Kind::condition, "", {literal(pick(1, 2))}}}});
    else if (one_in(10))
      add({Kind::modifier, "ro", {condition("", literal(2))}});
    if (one_in(10)) add({Kind::modifier, one_of({"min", "max"}), {literal(pick(2, 3))}});
    const bool explodes = one_in(6);
    if (explodes) {
      const Node on_top{Kind::condition, "top", {literal(top)}};
      add({Kind::modifier,
           one_of({"!", "!!"}),
           {top > 0 && !one_in(3) ? on_top : condition("", literal(2))}});
    }
    if (one_in(4)) {
      const bool drops = count.kind == Kind::literal && count.value > 1 && one_in(2);
      add({Kind::modifier,
           drops ? one_of({"dh", "dl"}) : one_of({"kh", "kl"}),
           {literal(drops ? 1 : pick(1, 2))}});
      if (explodes && one_in(3)) std::swap(term.parts.back(), term.parts[term.parts.size() - 2]);
    }
    return term;
  }

  // A pool or a dice term.
  Node handful(int size) { return one_in(4) ? dice(size) : expression(Type::pool, size); }

  // Members for a pool. A dice term here brings its dice, so it must not be totalled.
  Node members(int size) {
    if (!one_in(3)) return one_in(2) ? dice(size) : expression(Type::pool, size);
    const Node number = expression(Type::number, size);
    return number.kind == Kind::total ? number.parts[0] : number;
  }

  Node pool(int size) {
    if (size == 0) {
      if (one_in(5)) return {Kind::function, "draw", {name_or_literal(Type::count, 1, 3), deck()}};
      return {Kind::function, "pool", {dice(one_in(3) ? 1 : 0)}};
    }
    switch (pick(0, 7)) {
      case 0:
      case 1: {
        Node node{Kind::function, one_of({"pool", "pool", "sets"}), {members(size - 1)}};
        while (node.parts.size() < 3 && !one_in(3)) node.parts.push_back(members(0));
        if (node.parts.size() == 1) node.word = "pool";  // sets refuses a number by itself.
        return node;
      }
      case 2: return {Kind::function, one_of({"unique", "sets"}), {handful(size - 1)}};
      case 3: return {Kind::function, "without", {handful(size - 1), members(size - 1)}};
      case 4:
        return {Kind::function,
                "only",
                {handful(size - 1), name_or_literal(Type::number, 0, 2),
                 name_or_literal(Type::number, 2, 4)}};
      default:
        return {Kind::modified,
                "",
                {expression(Type::pool, size - 1),
                 {Kind::modifier,
                  one_of({"kh", "kl", "dh", "dl"}),
                  {name_or_literal(Type::count, 1, 2)}}}};
    }
  }

  // A number that tells something about a pool or a dice term.
  Node look_at(Node pool) {
    switch (pick(0, 8)) {
      case 0: return {Kind::function, one_of({"size", "straight", "straight"}), {pool}};
      case 1:
      case 2:
      case 3: return {Kind::function, "count", {pool, name_or_literal(Type::number, 1, 3)}};
      case 4: return {Kind::function, "nth", {pool, name_or_literal(Type::number, -3, 4)}};
      case 5:
        return {
            Kind::function, "nth", {pool, one_in(5) ? plain_die(2) : literal(one_of({1, 2, -1}))}};
      case 6: return {Kind::infix, "-", {total(pool), literal(pick(0, 3))}};
      default: break;
    }
    const bool is_term = pool.kind == Kind::dice;
    const Node number = is_term ? literal(pick(2, 3)) : name_or_literal(Type::number, 2, 3);
    const Node modifier{Kind::modifier, "cs", {condition("=", number)}};
    if (!is_term) return {Kind::modified, "", {pool, modifier}};
    pool.parts.push_back(modifier);
    return pool;
  }

  Node number(int size) {
    if (size == 0) {
      if (const auto named = find(Type::pool); named && !one_in(3)) return look_at(*named);
      return one_in(4) ? literal(pick(-2, 4)) : one_in(2) ? plain_die(pick(2, 3)) : total(dice(0));
    }
    const auto smaller = [&] { return expression(Type::number, size - 1); };
    switch (pick(0, 11)) {
      case 0: return test(size - 1);
      case 1: return {Kind::function, one_of({"min", "max"}), {smaller(), smaller()}};
      case 2:
        return one_in(2) ? Node{Kind::function, "abs", {smaller()}}
                         : Node{Kind::prefix, "-", {infix(smaller(), "-", 2)}};
      case 3: return {Kind::infix, "/", {smaller(), name_or_literal(Type::sides, 2, 3)}};
      case 4:
      case 5: return {Kind::infix, one_of({"+", "-", "*"}), {smaller(), smaller()}};
      case 6: return bracket(size - 1);
      default: return look_at(handful(size));
    }
  }

  // The name is new, or else it hides one from outside until the bracket closes.
  Node bracket(int size) {
    const Scope outside = scope_;
    const Node first = one_in(2) ? change(size) : declare(Type::number, size);
    const Node result{
        Kind::infix, "+", {expression(Type::number, size), expression(Type::number, 0)}};
    scope_ = outside;
    return {Kind::bracket, "", {first, result}};
  }

  Node test(int size) {
    if (size > 0 && one_in(3))
      return {Kind::infix, one_of({"and", "or"}), {test(size - 1), test(0)}};
    if (one_in(10)) return {Kind::prefix, "not ", {test(size)}};
    if (const auto named = find(Type::label); named && one_in(2)) {
      return {Kind::infix,
              one_of({"==", "!="}),
              {*named, one_in(4) ? expression(Type::label, 0) : label()}};
    }
    Node left = number(size);
    if (left.kind == Kind::literal) left = plain_die(3);
    if (one_in(10)) return left;
    return {Kind::infix,
            one_of({"<", "<=", "==", "!=", ">=", ">"}),
            {left, name_or_literal(Type::number, 1, 2)}};
  }

  Node label() { return {Kind::label, "", {}, pick(0, 2)}; }

  template <typename Function>
  Node tuple_of(Function part) {
    Node tuple{Kind::tuple};
    for (int i = 0; i < width_; ++i) tuple.parts.push_back(part());
    return tuple;
  }

  Node tuple(int size) {
    if (size > 0 && one_in(2)) {
      return {Kind::infix, one_of({"+", "-"}), {expression(Type::tuple, size - 1), tuple(0)}};
    }
    if (one_in(2)) return tuple_of([&] { return expression(Type::number, 0); });
    const auto face = [&] {
      return Node{Kind::face,
                  "",
                  {tuple_of([&] { return name_or_literal(Type::count, -1, 2); })},
                  pick(1, 2)};
    };
    return {Kind::dice,
            "",
            {name_or_literal(Type::count, 1, 2), {Kind::faces, "", {face(), face()}}},
            width_};
  }

  Node call(const Definition& definition, int size) {
    Node node{Kind::call, definition.name};
    for (const Type type : definition.parameters) node.parts.push_back(expression(type, size));
    return node;
  }

  // `size` is roughly how deeply the expression may nest.
  Node expression(Type type, int size) {
    for (const Definition& definition : definitions_) {
      if (definition.result == type && one_in(size > 0 ? 3 : 6)) return call(definition, 0);
    }
    const std::optional<Node> name = find(type);
    if (name && size == 0 && !one_in(type == Type::pool ? 5 : 2)) return *name;
    if (size > 0 && one_in(7)) {
      return {Kind::choice,
              "",
              {test(size - 1), expression(type, size - 1), expression(type, size - 1)}};
    }
    switch (type) {
      case Type::sides: return size > 0 ? clamped(number(size - 1), 1, 3) : plain_die(pick(2, 3));
      case Type::count:
        if (size > 0) return clamped(number(size - 1), 0, 3);
        return one_in(2) ? plain_die(2) : infix(plain_die(3), "-", 1);
      case Type::number: return number(size);
      case Type::pool: return pool(size);
      case Type::label:
        return size > 0 ? Node{Kind::choice, "", {test(0), label(), expression(type, size - 1)}}
                        : label();
      case Type::tuple: return tuple(size);
    }
    return {};
  }

  Node declare(Type type, const Node& value) { return {Kind::assign, "", {new_name(type), value}}; }
  Node declare(Type type, int size) { return declare(type, expression(type, size)); }

  std::optional<Name> find_assignable(Type type) {
    return find_if([&](const Name& name) { return name.assignable && name.type == type; });
  }

  // Gives a name a new value. In a cycle, numbers are clamped so that the states stay few.
  Node change(int size) {
    const auto name = find_if([](const Name& n) { return n.assignable; });
    if (!name) return declare(Type::number, size);
    Node value = expression(name->type, size);
    if (scope_.in_cycle && name->type == Type::number) value = clamped(value, 0, 2);
    return {Kind::assign, "", {name->node, value}};
  }

  Node add_to_counter(const Node& amount) {
    const auto counter = find_assignable(Type::number);
    if (!counter) return declare(Type::number, amount);
    Node sum{Kind::infix, "+", {counter->node, amount}};
    if (scope_.in_cycle) sum = clamped(sum, 0, 2);
    return {Kind::assign, "", {counter->node, sum}};
  }

  // Assigns the parts of a tuple to new names, or the first part to an old one.
  Node unpack(const Node& value) {
    auto old = one_in(2) ? find_assignable(Type::number) : std::nullopt;
    const auto target = [&] {
      return old ? std::exchange(old, std::nullopt)->node : new_name(Type::number);
    };
    return {Kind::assign, "", {tuple_of(target), value}};
  }

  // A block ends by changing a name from outside, so that it matters to the result.
  Node block(int size) {
    const Scope outside = scope_;
    Node node{Kind::block, "", {}, one_in(4)};
    while (node.parts.size() < 2 && one_in(2)) statement(node.parts, pick(0, last_form), size);
    for (Name& inner : std::span(scope_.names).subspan(outside.names.size())) {
      inner.assignable = false;
    }
    if (!scope_.in_definition && one_in(12)) node.parts.push_back({Kind::given, "", {test(0)}});
    if (one_in(2)) {
      node.parts.push_back(add_to_counter(one_in(4) ? literal(1) : number(pick(0, 1))));
    } else {
      node.parts.push_back(change(1));
    }
    if (scope_.in_loop && one_in(5)) {
      const auto place = node.parts.end() - pick(0, 1);
      // The test reads only outer names, so it is valid in either place.
      scope_ = outside;
      node.parts.insert(place, break_if(test(0)));
    }
    scope_ = outside;
    return node;
  }

  Node break_if(const Node& test) {
    Node exit{Kind::block, "", {{Kind::leave}}, one_in(4)};
    const Scope outside = scope_;
    if (one_in(3)) exit.parts.insert(exit.parts.begin(), change(0));
    scope_ = outside;
    return {Kind::branch, "", {test, exit}};
  }

  Node branch(int size) {
    Node node{Kind::branch, "", {test(pick(0, 1)), block(size)}};
    if (!one_in(3)) node.parts.push_back(one_in(3) ? branch(0) : block(size));
    return node;
  }

  Node for_loop(int size) {
    const Scope outside = scope_;
    const Node low = one_in(4) ? expression(Type::count, 0) : literal(pick(0, 2));
    const Node high = one_in(3) ? expression(Type::count, 0) : literal(pick(2, 4));
    const bool rises = one_in(2);
    scope_.in_loop = true;
    Node loop{Kind::for_loop,
              rises ? ".." : " downto ",
              {new_name(Type::count, false), rises ? low : high, rises ? high : low, block(size)}};
    if (const auto named = find(Type::pool); named && find_assignable(Type::number) && one_in(2)) {
      const Node look{Kind::function, one_of({"count", "count", "nth"}), {*named, loop.parts[0]}};
      std::vector<Node>& body = loop.parts[3].parts;
      body.push_back(
          add_to_counter({Kind::infix, "*", {look, name_or_literal(Type::count, 1, 2)}}));
    }
    scope_ = outside;
    return loop;
  }

  // Appends a loop, after the name that steers it. The forms are a countdown, a random walk, a
  // pool that is rolled until it passes a test, and a loop that only `break` ends.
  void while_loop(std::vector<Node>& list, int form, int size) {
    if (form < 2)
      list.push_back(declare(Type::number, one_in(3) ? plain_die(2) : literal(2 - form)));
    if (form == 2) list.push_back(declare(Type::pool, pool(0)));
    const Node steering = form < 3 ? list.back().parts[0] : Node{};
    const Scope outside = scope_;
    if (form < 3) scope_.names.back().assignable = false;
    scope_.in_loop = true;
    scope_.in_cycle = scope_.in_cycle || form > 0;
    Node body = block(size);
    Node goes_on = literal(1);
    if (form == 0) {
      goes_on = infix(steering, ">=", 0);
      body.parts.push_back(
          {Kind::assign, "", {steering, {Kind::infix, "-", {steering, plain_die(2)}}}});
    } else if (form == 1) {
      goes_on = infix(steering, "<", 3);
      const Node moved = infix({Kind::infix, "+", {steering, plain_die(pick(3, 4))}}, "-", 2);
      body.parts.push_back(
          {Kind::assign, "", {steering, {Kind::function, "max", {literal(0), moved}}}});
    } else if (form == 2) {
      goes_on = {Kind::infix, one_of({"<", "!="}), {look_at(steering), literal(2)}};
      const Node held{
          Kind::modified, "", {steering, {Kind::modifier, one_of({"kh", "kl"}), {literal(1)}}}};
      body.parts.push_back(
          {Kind::assign,
           "",
           {steering, one_in(2) ? pool(0) : Node{Kind::function, "pool", {held, dice(0)}}}});
    } else {
      const Node exit = break_if(
          {Kind::infix, ">=", {plain_die(pick(3, 4)), name_or_literal(Type::sides, 2, 3)}});
      body.parts.insert(one_in(2) ? body.parts.begin() : body.parts.end(), exit);
    }
    list.push_back({Kind::while_loop, "", {goes_on, body}});
    scope_ = outside;
  }

  // Appends a statement. The forms from 4 up have blocks, which nest at most `size` deep.
  void statement(std::vector<Node>& list, int form, int size) {
    if (one_in(15)) list.push_back({Kind::comment, R"(given 0; } "break)"});
    if (size == 0) form %= 4;
    if (form == 0 && !scope_.in_definition)
      list.push_back({Kind::given, "", {test(pick(0, 1))}});
    else if (form == 1)
      list.push_back(one_in(2) ? unpack(expression(Type::tuple, 1)) : change(1));
    else if (form <= 3)
      list.push_back(declare(any_type(), std::max(size, 1)));
    else if (form == 4)
      list.push_back(branch(size - 1));
    else if (form <= 7)
      list.push_back(for_loop(size - 1));
    else
      while_loop(list, form - 8, size - 1);
  }

  Node define() {
    const Scope outside = std::exchange(scope_, {{}, true});
    Definition definition{
        fmt::format("g{}", definitions_.size() + 1),
        {},
        one_of({Type::number, Type::number, Type::number, Type::pool, Type::pool, Type::tuple})};
    Node parameters{Kind::tuple};
    for (int left = pick(1, 2); left > 0; --left) {
      definition.parameters.push_back(one_of({Type::count, Type::number, Type::pool}));
      parameters.parts.push_back(new_name(definition.parameters.back()));
    }
    Node body{Kind::body};
    if (one_in(2)) statement(body.parts, pick(0, last_form), 1);
    body.parts.push_back(definition.result == Type::pool ? pool(1) : result(definition.result));
    scope_ = outside;
    definitions_.push_back(definition);
    return {Kind::define, definition.name, {parameters, body}};
  }

  // Names the result of a call, or a pool of dice that have the call for a face.
  Node use(const Definition& definition) {
    const Node value = call(definition, 0);
    if (definition.result != Type::number || one_in(2)) return declare(definition.result, value);
    const Node die{
        Kind::faces, "", {{Kind::face, "", {value}, 2}, {Kind::face, "", {literal(1)}, 1}}};
    return declare(Type::pool, Node{Kind::function, "pool", {{Kind::dice, "", {literal(2), die}}}});
  }

  // A result reads most of the names, so that a mistake in any of them is likely to show.
  Node result(Type type) {
    std::vector<Node> readings;
    for (const Name& name : std::vector(scope_.names)) {
      if (name.type == Type::tuple || (name.type != Type::number && one_in(4))) continue;
      if (name.type == Type::label)
        readings.push_back({Kind::infix, "==", {name.node, label()}});
      else
        readings.push_back(name.type == Type::pool ? look_at(name.node) : name.node);
    }
    if (readings.empty() || one_in(4)) readings.push_back(number(1));
    const auto next = [&] {
      if (readings.empty()) return number(0);
      Node reading = readings.back();
      readings.pop_back();
      return reading;
    };
    Node tuple = type == Type::tuple ? tuple_of(next) : Node{Kind::tuple, "", {next()}};
    Node& sum = tuple.parts.back();
    while (!readings.empty()) sum = {Kind::infix, one_of({"+", "+", "-"}), {sum, next()}};
    if (type != Type::label) return type == Type::tuple ? tuple : sum;
    return {Kind::choice,
            "",
            {infix(sum, ">", pick(0, 4)), label(), expression(Type::label, pick(0, 1))}};
  }

  std::mt19937_64 random_;
  Scope scope_;
  std::vector<Definition> definitions_;
  int width_ = 2;  // All the tuples of one program have this many parts.
};

}  // namespace
}  // namespace programs

RandomProgram random_program(std::uint64_t seed) {
  using programs::Maker;
  // Every attempt has the same theme, or the rejections would favour programs without loops.
  const int theme = static_cast<int>(seed % (Maker::last_form + 1));
  std::mt19937_64 seeds(seed);
  while (true) {
    programs::Type type{};
    const programs::Node tree = Maker(seeds()).program(theme, type);
    const auto results = programs::interpret(tree);
    if (!results || results->size() < 2) continue;  // A certain result would test little.
    RandomProgram program{
        programs::text_of(tree), {}, 0, std::make_shared<const programs::Node>(tree)};
    for (const auto& entry : *results) program.kept += entry.second;
    for (const auto& [list, p] : *results) {
      const std::string outcome = type == programs::Type::label
                                      ? programs::labels.at(list[0])
                                      : fmt::format("{}", fmt::join(list, " "));
      program.chances[outcome] = p / program.kept;
    }
    return program;
  }
}

}  // namespace kybos::test
