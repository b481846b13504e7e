#include "commands/registry/swept_text.hpp"

#include <algorithm>
#include <tuple>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/typed_numbers.hpp"
#include "notation/variations.hpp"

namespace kybos::reports {
namespace {

bool fails_alike(const SweptText& text, std::size_t combination, const Error& error) {
  try {
    std::ignore = text.read(combination);
    return false;
  } catch (const Error& other) {
    return std::string_view(other.what()) == error.what();
  }
}

}  // namespace

std::vector<std::string> value_texts(const NameValues& values) {
  std::vector<std::string> texts;
  for (const auto& [name, value] : values) texts.push_back(fmt::format("{}={}", name, value));
  return texts;
}

const SweptName* Combinations::find(const std::string& name) const {
  const auto found =
      std::ranges::find(names_, syntax::spelling_of_name(name),
                        [](const SweptName& each) { return syntax::spelling_of_name(each.name); });
  return found == names_.end() ? nullptr : &*found;
}

void Combinations::add(SweptName name) {
  if (name.values.size() > most_ / size_) {
    refuse("{} takes up to {} combinations. No option raises this.", mention(common::sweep.name),
           grouped(most_));
  }
  size_ *= name.values.size();
  names_.push_back(std::move(name));
}

void Combinations::add(const std::string& entry) {
  const std::string parameter = mention(common::sweep.name);
  const auto equals = entry.find('=');
  if (equals == std::string::npos)
    fail("{} needs a name and its values, as in n=1..10, not {}.", parameter, quote(entry));
  const std::string name(trim(entry.substr(0, equals)));
  if (find(name) != nullptr) fail("{} gives {} twice.", parameter, quote(name));
  add(SweptName{name, typed_values(common::sweep.name, entry.substr(equals + 1))});
}

void Combinations::add_variations(const std::string& text, const std::string& file) {
  syntax::Scanner in(text, file);
  for (const syntax::Variation& each : take_variations(in)) {
    if (find(each.name) != nullptr) continue;
    try {
      add(each.name + "=" + each.values);
    } catch (const Error& error) {
      each.place.fail(fmt::format("this vary stands for {}. {}", mention(common::sweep.name),
                                  message_of(error)),
                      error.kind());
    }
  }
}

void Combinations::add(const Combinations& other) {
  for (const SweptName& each : other.names_) {
    const SweptName* own = find(each.name);
    if (own == nullptr)
      add(each);
    else if (own->values != each.values)
      fail("both texts vary {}, over different values. Rename one of the two, or give {}.",
           quote(each.name), mention(common::sweep.name));
  }
}

NameValues Combinations::operator[](std::size_t place) const {
  NameValues values;
  std::size_t stride = size_;
  for (const SweptName& each : names_) {
    stride /= each.values.size();
    values[each.name] = each.values[place / stride % each.values.size()];
  }
  return values;
}

Expression SweptText::read(std::size_t combination) const {
  if (parsed) return *parsed;
  ParseOptions with_values = options;
  with_values.values = combinations[combination];
  return parse(text, with_values, limits);
}

std::vector<Expression> SweptText::read_all() const {
  constexpr double tree_bytes_per_character = 400;
  if (as_double(text.size()) * as_double(combinations.size()) * tree_bytes_per_character >
      limits.memory)
    refuse("the expressions are too many to hold. Raise the limit with {}.", mention("max_memory"));
  std::vector<Expression> all;
  try {
    while (all.size() < combinations.size()) all.push_back(read(all.size()));
  } catch (const Error& error) {
    if (all.empty() && fails_alike(*this, combinations.size() - 1, error)) throw;
    std::string message = message_of(error);
    message.insert(std::min(message.find('\n'), message.size()),
                   " That is with " + join(value_texts(combinations[all.size()]), ", ") + ".");
    throw_error(error.kind(), message, error.position());
  }
  return all;
}

}  // namespace kybos::reports
