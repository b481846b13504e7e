#include "program/term.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos::program {
namespace {

Term with_members(Term term, std::vector<Term> members) {
  term.members = std::make_shared<const std::vector<Term>>(std::move(members));
  return term;
}

std::size_t depth_of(const Term& term) {
  std::size_t within = 0;
  for (const Term& part : term.parts()) within = std::max(within, depth_of(part));
  return term.is_leaf() ? 0 : within + 1;
}

void add_leaves(const Term& term, std::vector<const Term*>& leaves) {
  if (term.is_leaf()) leaves.push_back(&term);
  for (const Term& part : term.parts()) add_leaves(part, leaves);
}

}  // namespace

const Slots& LabelSet::places() const {
  static const Slots none;
  return places_ ? *places_ : none;
}

LabelSet LabelSet::with(const LabelSet& others) const {
  if (others.places().empty() || *this == others) return *this;
  return places().empty() ? others : LabelSet(united(places(), others.places()));
}

Value checked_denominator(Wide denominator, const Place& place) {
  constexpr Value most = 1'000'000'000'000'000'000;
  if (denominator > most) {
    place.fail(
        "a value here has more decimal places than a 64-bit integer holds. Round on the way, as in "
        "floor(x * 100) * 0.01.",
        Error::Kind::limit);
  }
  return static_cast<Value>(denominator);
}

ScalarType joined(const ScalarType& a, const ScalarType& b, const Place& place) {
  return {checked_denominator(
              Wide{a.denominator} / std::gcd(a.denominator, b.denominator) * b.denominator, place),
          a.has_numbers || b.has_numbers, a.labels.with(b.labels), std::max(a.rounding, b.rounding),
          a.before_tests.with(b.before_tests)};
}

Term tuple_term(std::vector<Term> parts) {
  const std::vector<std::string> names(parts.size());
  return with_members({.form = Term::Form::tuple, .names = names}, std::move(parts));
}

Term list_term(std::vector<Term> members) {
  return with_members({.form = Term::Form::list, .type = {.has_numbers = false}},
                      std::move(members));
}

std::string name_of_type(const Term& term) {
  switch (term.form) {
    case Term::Form::scalar:
      return term.type.is_mixed()     ? "a number or a label"
             : term.type.has_labels() ? "a label"
                                      : "a number";
    case Term::Form::pool: return "a pool";
    case Term::Form::tuple:
      return term.is_record ? fmt::format("a record of {}", listing(term.names))
                            : fmt::format("a tuple of {} parts", term.parts().size());
    case Term::Form::list:
      return fmt::format("a list of {}{}", term.parts().size(),
                         term.parts().empty() || term.parts()[0].is_leaf()
                             ? ""
                             : fmt::format(" (the first is {})", name_of_type(term.parts()[0])));
  }
  unreachable();
}

const Term* part_named(const Term& record, const std::string& name) {
  const auto found = std::ranges::find(record.names, name);
  if (!record.is_record || found == record.names.end()) return nullptr;
  return &record.parts()[static_cast<std::size_t>(found - record.names.begin())];
}

std::vector<const Term*> leaves_of(const Term& term) {
  std::vector<const Term*> leaves;
  add_leaves(term, leaves);
  return leaves;
}

Value size_of(const Term& term) {
  Value size = 0;
  for (const Term& part : term.parts()) size += size_of(part);
  return std::max<Value>(size, 1);
}

void check_leaves(Wide leaves, const Place& place) {
  if (leaves <= Wide{most_leaves}) return;
  place.fail(fmt::format("a list holds at most {} values, with those of the lists and records in "
                         "it. For a long run, write a range, as in x in 1..50000.",
                         grouped(most_leaves)),
             Error::Kind::limit);
}

void check_faces(Wide faces, const Place& place) {
  if (faces <= Wide{most_leaves}) return;
  place.fail(fmt::format("a die with decimal faces, or a deck whose copies are rolled, has at most "
                         "{} values. Give it fewer, or multiply a plain die, as in d50000 * 0.1.",
                         grouped(most_leaves)),
             Error::Kind::limit);
}

void check_depth(const Term& term, const Place& place) {
  constexpr std::size_t most_levels = 20;
  if (depth_of(term) <= most_levels) return;
  place.fail(
      fmt::format(
          "lists and records are nested {} deep at most. Give the inner ones names of their own.",
          most_levels),
      Error::Kind::limit);
}

std::vector<std::string> names_of_leaves(const Term& term, const std::string& name) {
  if (term.is_leaf()) return {name};
  std::vector<std::string> names;
  for (std::size_t i = 0; i < term.parts().size(); ++i) {
    kybos::append(names, names_of_leaves(term.parts()[i],
                                         term.is_record ? name + "." + term.names[i]
                                                        : fmt::format("{}[{}]", name, i + 1)));
  }
  return names;
}

Term with_leaves(const Term& term, const std::function<Term(const Term&)>& replace) {
  if (term.is_leaf()) return replace(term);
  std::vector<Term> members;
  members.reserve(term.parts().size());
  for (const Term& part : term.parts()) members.push_back(with_leaves(part, replace));
  return with_members(term, std::move(members));
}

std::optional<Term> in_shape_of(const Term& model, const Term& term) {
  if (model.form != term.form || model.parts().size() != term.parts().size()) return {};
  if (term.is_leaf()) return term;
  const bool goes_by_name = model.is_record && term.is_record;
  std::vector<Term> members;
  for (std::size_t i = 0; i < model.parts().size(); ++i) {
    const Term* own = goes_by_name ? part_named(term, model.names[i]) : &term.parts()[i];
    std::optional<Term> part = own != nullptr ? in_shape_of(model.parts()[i], *own) : std::nullopt;
    if (!part) return {};
    members.push_back(std::move(*part));
  }
  Term shaped = with_members(term, std::move(members));
  if (goes_by_name) shaped.names = model.names;
  return shaped;
}

Term with_joined_types(const Term& a, const Term& b, const Place& place) {
  Term both = a;
  both.type = joined(a.type, b.type, place);
  if (a.is_leaf()) return both;
  both.is_record = a.is_record || b.is_record;
  for (std::size_t i = 0; i < both.names.size(); ++i) {
    if (both.names[i].empty() || (b.is_record && !a.is_record)) both.names[i] = b.names[i];
  }
  std::vector<Term> members;
  for (std::size_t i = 0; i < a.parts().size(); ++i)
    members.push_back(with_joined_types(a.parts()[i], b.parts()[i], place));
  return with_members(std::move(both), std::move(members));
}

}  // namespace kybos::program
