#include "support/rewording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "support/programs/tree.hpp"

namespace kybos::test {
namespace programs {
namespace {

// A dice term would be a pool in some places, so it is left where it is unless it is a total. To
// move a label could change its rank, and a ratio rounds anywhere else.
bool is_plain_value(const Node& node) {
  const bool is_total = node.kind == Kind::total && node.parts[0].kind == Kind::dice;
  const bool has_ratio = node.kind == Kind::infix && has_kind(node, Kind::ratio);
  return (is_total || node.kind == Kind::infix || node.kind == Kind::prefix ||
          node.kind == Kind::function) &&
         !has_ratio && !has_kind(node, Kind::bracket) && !has_kind(node, Kind::label);
}

// Such a value must stay behind whatever test guards it.
bool can_fail(const Node& node) {
  return has(node, [](const Node& part) {
    const bool is_weighted = part.kind == Kind::entry && part.parts.size() == 2;
    return part.kind == Kind::index ||
           (part.kind == Kind::dice && has_kind(part.parts[0], Kind::decimal)) ||
           part.kind == Kind::match || part.kind == Kind::as_number || part.word == "chance" ||
           part.word == "draw" || (is_weighted && part.parts[1].kind != Kind::literal);
  });
}

// Only a `for` with few turns may add decimal places in each.
bool gains_places(const Node& loop) {
  return has(loop, [](const Node& part) { return part.kind == Kind::infix && part.value == 1; });
}

void add_names(const Node& node, std::vector<Node>& names) {
  if (node.kind == Kind::name && std::ranges::count(names, node.word, &Node::word) == 0)
    names.push_back(node);
  for (const Node& part : node.parts) add_names(part, names);
}

void rename(Node& node, const std::string& from, const std::string& to) {
  if (node.kind == Kind::name && node.word == from) node.word = to;
  for (Node& part : node.parts) rename(part, from, to);
}

bool is_sum(const Node& node) {
  return node.kind == Kind::infix && (node.word == "+" || node.word == "-");
}

class Reworder {
 public:
  Reworder(Rewording how, std::uint64_t seed) : how_(how), random_(seed) {}

  void reword_statements(Node& block, bool is_outermost) {
    std::vector<Node> all;
    for (Node& statement : block.parts) {
      std::vector<Node> before;
      reword(statement, &before);
      if (is_outermost) std::ranges::move(std::exchange(definitions_, {}), std::back_inserter(all));
      std::ranges::move(before, std::back_inserter(all));
      all.push_back(std::move(statement));
    }
    block.parts = std::move(all);
  }

 private:
  bool chooses(Rewording how) { return how == how_ && random_() % 2 == 0; }
  Node new_name() { return {Kind::name, fmt::format("z{}", ++names_)}; }

  // `before` takes new statements. It is null where those would not be rolled as often as the node.
  void reword(Node& node, std::vector<Node>* before) {
    if (node.kind == Kind::block || node.kind == Kind::body) return reword_statements(node, false);
    const bool is_rolled_afresh =
        node.kind == Kind::entry || node.kind == Kind::while_loop || node.kind == Kind::bracket;
    for (Node& part : node.parts) {
      const bool is_else_if = part.kind == Kind::branch;
      reword(part, is_rolled_afresh || is_else_if ? nullptr : before);
    }
    if (before != nullptr && is_plain_value(node) && !can_fail(node) && chooses(Rewording::names)) {
      const Node name = new_name();
      before->push_back({Kind::assign, "", {name, std::exchange(node, name)}});
    }
    if (is_plain_value(node) && chooses(Rewording::definitions)) {
      Node call{Kind::call, new_name().word};
      add_names(node, call.parts);
      definitions_.push_back(
          {Kind::define, call.word, {{Kind::tuple, "", call.parts}, {Kind::body, "", {node}}}});
      node = call;
    }
    if (node.kind == Kind::for_loop && how_ == Rewording::while_loops && !gains_places(node))
      node = while_loop_for(node, *before);
    if (is_sum(node) && is_sum(node.parts[0]) && how_ == Rewording::brackets) {
      const Node& left = node.parts[0];
      node =
          Node{Kind::infix,
               left.word,
               {left.parts[0],
                {Kind::infix, left.word == node.word ? "+" : "-", {left.parts[1], node.parts[1]}}}};
    }
  }

  Node while_loop_for(const Node& loop, std::vector<Node>& before) {
    const bool rises = loop.word == "..";
    const Node counter = new_name();
    const Node last = new_name();
    // A `continue` would skip a step at the end of the turn.
    const bool steps_first = has(loop, [](const Node& part) { return part.word == "continue"; });
    const Node& first = loop.parts[1];
    before.push_back(
        {Kind::assign, "", {counter, steps_first ? infix(first, rises ? "-" : "+", 1) : first}});
    before.push_back({Kind::assign, "", {last, loop.parts[2]}});
    Node body = loop.parts[3];
    rename(body, loop.parts[0].word, counter.word);
    body.parts.insert(steps_first ? body.parts.begin() : body.parts.end(),
                      {Kind::assign, "", {counter, infix(counter, rises ? "+" : "-", 1)}});
    const std::string goes_on = std::string(rises ? "<" : ">") + (steps_first ? "" : "=");
    return {Kind::while_loop, "", {{Kind::infix, goes_on, {counter, last}}, body}};
  }

  Rewording how_;
  std::mt19937_64 random_;
  int names_ = 0;
  std::vector<Node> definitions_;  // For before the outermost statement that is being reworded
};

}  // namespace
}  // namespace programs

std::string reworded(const RandomProgram& program, Rewording how, std::uint64_t seed) {
  programs::Node tree = *program.tree;
  programs::Reworder(how, seed).reword_statements(tree, true);
  return programs::text_of(tree);
}

}  // namespace kybos::test
