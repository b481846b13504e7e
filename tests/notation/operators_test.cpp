// These tests go through the table, so they also cover an operator that is added to it.

#include "notation/operators.hpp"

#include <fmt/format.h>

#include <set>

#include "kybos/simulate.hpp"
#include "program/expression.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

using syntax::Form;
using syntax::Operator;

std::string written(const Operator& op, const std::string& a, const std::string& b) {
  switch (op.form) {
    case Form::prefix: return fmt::format("{} {}", op.spelling, a);
    case Form::infix: return fmt::format("{} {} {}", a, op.spelling, b);
    case Form::function:
      return fmt::format("{}({}{})", op.spelling, a, op.takes_many ? ", " + b : "");
    case Form::around_division: return fmt::format("{}({} / {})", op.spelling, a, b);
  }
  return {};
}

}  // namespace

TEST_CASE("every operator is read, written and described", "[notation]") {
  for (const Operator& op : syntax::operators()) {
    const Expression roll = parse(written(op, "d4", "d6"));
    INFO(roll.text());
    CHECK(tree(roll)->op == &op);
    CHECK(tree(parse(roll.notation()))->op == &op);
    CHECK(roll.describe().find("4-sided") != std::string::npos);
  }
}

TEST_CASE("every operator has the values of its row, within its range, in every engine",
          "[notation]") {
  const std::vector<syntax::Range> ranges{{-7, -2}, {-3, 4}, {1, 5}, {40'000, 40'003}};
  for (const Operator& op : syntax::operators()) {
    for (const syntax::Range a : ranges) {
      for (const syntax::Range b : ranges) {
        if (op.divides && b.contains(0)) continue;
        std::set<Value> expected;
        for (Value x = a.low; x <= a.high; ++x) {
          for (Value y = b.low; y <= b.high; ++y)
            expected.insert(Value(value_of(op.operation, x, y)));
        }
        const Expression roll = parse(written(op, fmt::format("d{{{}..{}}}", a.low, a.high),
                                              fmt::format("d{{{}..{}}}", b.low, b.high)));
        INFO(roll.text());
        const syntax::Range found{*expected.begin(), *expected.rbegin()};
        CHECK(hull(tree(roll)->range, found) == tree(roll)->range);
        CHECK((!tree(roll)->reaches_ends || tree(roll)->range == found));

        std::set<Value> exact;
        for (const Outcome& outcome : distribution(roll)) exact.insert(outcome.value);
        CHECK(exact == expected);
        // The rarest value has a chance of 1/64, so 3,000 rolls miss it once in 10^20.
        for (const Engine engine : {Engine::vector, Engine::boost}) {
          const std::vector<Value> rolled = kybos::roll(roll, {3000, 1, engine});
          CHECK(std::set(rolled.begin(), rolled.end()) == expected);
        }
      }
    }
  }
}

}  // namespace kybos::test
