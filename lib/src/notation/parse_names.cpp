// Parses assignments, and keeps track of which names each statement can read and change.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/parser.hpp"

namespace kybos::syntax {

// Takes `x =` or `(a, b) =`, and gives the names. If neither stands here, it takes nothing.
std::vector<std::string> Parser::take_targets() {
  const std::size_t start = in_.offset();
  const bool is_tuple = in_.take_here("(");
  std::vector<std::string> names;
  do {
    in_.skip_spaces();
    names.emplace_back(in_.word());
    in_.skip(names.back().size());
  } while (is_tuple && in_.take(","));
  const bool assigns = std::ranges::all_of(names, starts_with_letter) &&
                       (!is_tuple || in_.take(")")) && in_.take("=") && in_.peek() != '=' &&
                       in_.peek() != '>' && in_.peek() != '<';
  // In d20 = 20, a comparison was meant.
  if (assigns && (std::ranges::all_of(names, is_name) || in_.rest().find(';') != std::string::npos))
    return names;
  in_.rewind(start);
  return {};
}

// x += d6, or x++.
void Parser::refuse_short_assignment() {
  const Place start = in_.place();
  const std::string name(in_.word());
  in_.skip(name.size());
  in_.skip_spaces();
  const char sign = in_.peek();
  const bool is_short =
      std::string_view("+-*/").find(sign) != std::string::npos &&
      (in_.peek(1) == '=' ||
       (in_.peek(1) == sign && std::string_view(";}").find(in_.peek(2)) != std::string::npos));
  if (is_short && is_name(name))
    start.fail(fmt::format("an assignment has no short form. Write {0} = {0} {1} ...", name, sign));
  in_.rewind(start.offset);
}

Target Parser::declare(const std::string& name, Range range, const Place& place) {
  if (!is_name(name)) {
    place.fail(fmt::format("{} cannot be a name, because it {}.", quote(name),
                           is_keyword(name) ? "is a keyword" : "reads as dice"));
  }
  for (const auto& entry : options_.values) {
    if (spelling_of_name(entry.first) == name)
      place.fail(
          fmt::format("{} already has a value from {}. To change it, copy it to a new name first.",
                      quote(name), mention("set")));
  }
  scope_.push_back({name, slots_, range});
  return {slots_++, name};
}

NodePtr Parser::naming(const std::vector<std::string>& names, const Place& start) {
  if (names.size() > 1) in_.mark_as_program();
  NodePtr value = conditional();
  Construct naming{.kind = Construct::Kind::naming};
  for (const std::string& name : names) {
    if (std::ranges::count(naming.targets, name, &Target::name) > 0)
      start.fail(fmt::format("{} stands twice here. Give each part its own name.", quote(name)));
    const auto found = std::ranges::find(scope_.rbegin(), scope_.rend(), name, &Named::name);
    const auto names_up_to = static_cast<std::size_t>(scope_.rend() - found);
    if (!setting_.is_block || names_up_to == 0 || names_up_to > setting_.first_of_block) {
      naming.targets.push_back(declare(name, names.size() == 1 ? value->range : Range{}, start));
      continue;
    }
    if (names_up_to <= setting_.first_of_brackets) {
      start.fail(
          fmt::format("{} is from outside these brackets, and cannot change within them. "
                      "Move the block out of the brackets, or use a new name.",
                      quote(name)));
    }
    if (found->counts_turns) {
      start.fail(
          fmt::format("{} counts the turns of its loop, and cannot change. Use a new name, "
                      "or a while loop.",
                      quote(name)));
    }
    naming.targets.push_back({found->slot, name, false});
  }
  return make_construct(std::move(naming), {std::move(value)}, start);
}

void Parser::end_names(std::size_t first) {
  for (; scope_.size() > first; scope_.pop_back()) {
    out_of_scope_[scope_.back().name] =
        fmt::format(" It ended with its block. Give it a value before the block, as in {} = 0.",
                    scope_.back().name);
  }
}

// A name has the range of its first value, which lets n = 6; d{1..n} be read. A block may change it
// and then read it again from the top, so the range goes if anything later looks like an assignment
// to the name. That is judged from the characters alone, and errs towards forgetting.
void Parser::forget_changing_values() {
  if (!assigned_later_) {
    assigned_later_.emplace();
    const std::size_t start = in_.offset();
    for (std::size_t next = 0; (next = in_.rest().find_first_of("{};")) != std::string::npos;) {
      in_.skip(next + 1);
      const std::size_t after = in_.offset();
      in_.skip_spaces();
      for (const std::string& name : take_targets()) assigned_later_->insert(name);
      in_.rewind(after);
    }
    in_.rewind(start);
  }
  for (auto named = scope_.rbegin(); named != scope_.rend() && !named->has_met_block; ++named) {
    named->has_met_block = true;
    if (assigned_later_->contains(named->name)) named->range = {};
  }
}

}  // namespace kybos::syntax
