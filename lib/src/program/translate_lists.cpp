// Translates lists, and the paths that lead into lists and records.
//
// A path with a rolled index can lead to several terms. It is followed through all of them at once,
// with one number that says which is meant. To read it, conditionals halve the values of that
// number. A table of constants is then one expression, and takes no slot.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

// A run of values of an index that lead to one node.
struct IndexRun {
  Value first;
  NodePtr node;
};

NodePtr by_halving(const NodePtr& index, std::span<const IndexRun> runs, const Place& place) {
  if (runs.size() == 1) return runs[0].node;
  const std::size_t half = runs.size() / 2;
  return make_conditional(
      make_operation(Operation::less, {index, make_constant(runs[half].first)}, place),
      by_halving(index, runs.first(half), place), by_halving(index, runs.subspan(half), place),
      place);
}

bool are_the_same(const Node& a, const Node& b) {
  return a.kind == b.kind && ((a.kind == Kind::constant && a.range == b.range) ||
                              (a.kind == Kind::name && a.slot == b.slot));
}

}  // namespace

Value Translator::constant(const NodePtr& node, std::string_view what, std::string_view advice) {
  const Term term = number(node);
  if (!is_constant(term.node) || term.type.denominator != 1)
    node->place.fail(fmt::format("{} must be a fixed whole number. {}", what, advice));
  return term.node->range.low;
}

Range Translator::run_of(const Node& range) {
  constexpr std::string_view what = "here each end of a range";
  constexpr std::string_view advice =
      "For ends that are rolled, write d(n), x in a..b or for i in a..b.";
  return {constant(range.operands[0], what, advice), constant(range.operands[1], what, advice)};
}

// Each copy of a roll is rolled by itself, as a die's face is.
Term Translator::list(const Node& node) {
  std::vector<Term> members;
  ScalarType left_out{.has_numbers = false};
  Wide leaves = 0;
  const auto add = [&](const Term& member) {
    check_leaves(leaves += size_of(member), node.place);
    // Records are put in the order of the first.
    members.push_back(members.empty() || member.is_leaf()
                          ? member
                          : in_shape_of(members[0], member).value_or(member));
  };
  for (const NodePtr& item : node.operands) {
    const bool has_copies = is_construct(*item, Construct::Kind::copies);
    const NodePtr& written = has_copies ? item->operands[0] : item;
    const Value copies = !has_copies ? 1
                                     : constant(item->operands[1], "a number of copies",
                                                "The length of a list is fixed. A pool can have a "
                                                "rolled size, as in pool((n)d{1}).");
    if (copies < 0)
      item->operands[1]->place.fail(
          fmt::format("a number of copies cannot be negative, as {} is.", copies));
    const auto one_copy = [&] { return without_pool(value(written), *written); };
    if (is_construct(*written, Construct::Kind::range)) {
      const Range run = run_of(*written);
      left_out.has_numbers = true;
      for (Wide number = run.low; copies > 0 && number <= run.high; ++number) {
        for (Value i = 0; i < copies; ++i)
          add(scalar_term(make_constant(static_cast<Value>(number), written->place)));
      }
    } else if (copies == 0) {
      Term unused;
      block_of([&] { unused = one_copy(); });
      if (unused.is_leaf()) left_out = joined(left_out, unused.type, written->place);
    } else {
      for (Value i = 0; i < copies; ++i) add(one_copy());
    }
  }
  count_parts(members.size(), node.place);
  Term list = list_term(std::move(members));
  list.type = left_out;
  check_depth(list, node.place);
  return list;
}

void Translator::follow(const NodePtr& path, Reach& reach, Want want) {
  const bool is_part = is_construct(*path, Construct::Kind::part);
  if (!is_part && !is_construct(*path, Construct::Kind::member)) {
    reach.root = path->kind == Kind::name ? meanings_.at(path->slot) : value(path, want);
    reach.terms = {&reach.root};
    return;
  }
  follow(path->operands[0], reach);
  return is_part ? take_part(*path, reach) : take_member(*path, reach);
}

void Translator::take_part(const Node& part, Reach& reach) {
  const std::string& name = part.construct->text;
  for (const Term*& term : reach.terms) {
    const Term* found = part_named(*term, name);
    if (found == nullptr) {
      const std::string near = suggestion(name, term->names);
      part.place.fail(
          fmt::format("this is {}, and has no part {}.{}", name_of_type(*term), quote(name),
                      term->is_record ? near.empty() ? " Give it that part where it is made." : near
                      : term->is(Form::list)
                          ? " Take a member first, as in squad[1].hp."
                          : " A record names its parts, as in (hp: 44, ac: 18). If a die of the "
                            "catalogue is meant, this name hides its set, so choose another."));
    }
    term = found;
  }
  reach.steps.emplace_back("." + name, nullptr);
}

void Translator::take_member(const Node& member, Reach& reach) {
  const Place& place = member.operands[1]->place;
  std::vector<Term> starts;
  std::vector<const Term*> members;
  for (const Term* term : reach.terms) {
    if (term->is_leaf()) {
      member.place.fail(
          fmt::format("only a list has members, and this is {}. {}", name_of_type(*term),
                      term->hand ? "For one die of a pool, write nth(p, 2)."
                                 : "Make a list with square brackets, as in [4, 7, 7]."));
    }
    starts.push_back(scalar_term(make_constant(std::ssize(members) - 1)));
    for (const Term& each : term->parts()) members.push_back(&each);
  }
  if (members.empty()) member.place.fail("this list is empty, so it has no member. Give it one.");
  const Term index = scalar_term(reusable(whole_number(member.operands[1], "an index")));
  const NodePtr size = size_at(reach, place);
  require(is_between(index.node, make_constant(1), size, place),
          fmt::format("this index can be {{}}, which is outside the list. Its members count from "
                      "1{}. Test the index first, or keep it inside with min and max.",
                      is_constant(size) ? fmt::format(" to {}", size->range.low) : ""),
          place, &index);
  reach.steps.emplace_back("", index.node);

  if (is_constant(index.node)) {
    // A list that lacks the member gives any other, since no trial gets there.
    for (const Term*& term : reach.terms) {
      const Range places{1, std::ssize(term->parts())};
      term = places.contains(index.node->range.low)
                 ? &term->parts()[to_size(gap(1, index.node->range.low))]
                 : nullptr;
    }
    const auto found = std::ranges::find_if(reach.terms, std::identity{});
    const Term* const any = found != reach.terms.end() ? *found : members[0];
    std::ranges::replace(reach.terms, nullptr, any);
    return;
  }
  reach.index = reusable(compute(
      Operation::sum, {looked_up(reach.index, std::move(starts), place).node, index.node}, place));
  reach.terms = std::move(members);
}

Term Translator::at_end_of(const Reach& reach, const Place& place) {
  std::vector<Term> terms;
  for (const Term* term : reach.terms) terms.push_back(current(*term));
  const Term found = looked_up(reach.index, std::move(terms), place);
  const bool is_any_member = reach.steps.size() == 1 && reach.terms.size() > 1 && found.is_leaf() &&
                             reach.root.is(Form::list);
  return is_any_member ? converted(found, joined(found.type, reach.root.type, place), place)
                       : found;
}

Term Translator::at_path(const NodePtr& path) {
  Reach reach;
  follow(path, reach);
  return at_end_of(reach, path->place);
}

// Of the lists that it can lead to, which may differ.
NodePtr Translator::size_at(const Reach& reach, const Place& place) {
  std::vector<Term> sizes;
  for (const Term* list : reach.terms)
    sizes.push_back(scalar_term(make_constant(std::ssize(list->parts()), place)));
  return looked_up(reach.index, std::move(sizes), place).node;
}

// The term at the index, which is reusable and counts from 0.
Term Translator::looked_up(const NodePtr& index, std::vector<Term> terms, const Place& place) {
  if (terms.size() == 1) return terms[0];
  Term model = terms[0];
  for (Term& term : terms) {
    std::optional<Term> shaped = in_shape_of(model, term);
    if (!shaped) {
      place.fail(
          fmt::format("this can be {} or {}, and a value has one kind. Of lists that differ in "
                      "length, take the size or one member, as in t[i][d(size(t[i]))].",
                      name_of_type(model), name_of_type(term)));
    }
    term = std::move(*shaped);
    model = with_joined_types(model, term, place);
  }
  std::vector<std::vector<IndexRun>> runs(leaves_of(model).size());
  count_parts(terms.size() * runs.size(), place);
  for (Value at = 0; const Term& term : terms) {
    const Term one = converted(term, model, place);
    for (auto of_leaf = runs.begin(); const Term* leaf : leaves_of(one)) {
      if (at <= index->range.low) of_leaf->clear();
      if (of_leaf->empty() || !are_the_same(*of_leaf->back().node, *leaf->node))
        of_leaf->push_back({at, leaf->node});
      ++of_leaf;
    }
    if (at++ >= index->range.high) break;
  }
  auto next = runs.begin();
  return with_leaves(model, [&](const Term& leaf) {
    return scalar_term(by_halving(index, *next++, place), leaf.type);
  });
}

// sum, count, min or max.
Term Translator::list_function(const Node& node, const Term& list) {
  const Function function = node.construct->function;
  const std::vector<Term> members(list.parts().begin(), list.parts().end());
  count_parts(members.size(), node.place);

  if (function == Function::count) {
    Pattern wanted = pattern(node.operands[1], Want::anything);
    wanted.term = without_pool(wanted.term, *wanted.written, true);
    std::vector<NodePtr> tests;
    for (const Term& member : members)
      tests.push_back(
          fits(wanted.term.is_leaf() && !wanted.last ? member : reusable(member), wanted));
    if (list.type.has_labels() && wanted.term.is_leaf())
      checks_.compare(list.type, wanted.term.type, wanted.written->place);
    return scalar_term(tests.empty() ? make_constant(0)
                                     : compute(Operation::sum, std::move(tests), node.place));
  }
  if (members.empty() && function != Function::sum)
    node.place.fail(fmt::format("this list is empty, so it has no {}. Give it a member.",
                                node.construct->text));
  if (members.empty()) return scalar_term(make_constant(0, node.place));
  const Operation which = function == Function::sum      ? Operation::sum
                          : function == Function::lowest ? Operation::minimum
                                                         : Operation::maximum;
  return operation_on(which, members, node.operands, node.place);
}

}  // namespace kybos::program
