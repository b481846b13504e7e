#include "base/fail.hpp"

namespace kybos {
namespace {

std::string first_parameter_in(const std::string& message) {
  std::string first;
  spell(message, [&](const Mention& mentioned) {
    if (first.empty() && mentioned.parameter != "command") first = mentioned.parameter;
    return "";
  });
  return first;
}

struct ErrorWithMentions : Error {
  ErrorWithMentions(Kind kind, const std::string& message, std::optional<std::size_t> position)
      : Error(kind, spell(message, spell_for_cpp), position, first_parameter_in(message)),
        unspelled(message) {}

  std::string unspelled;
};

}  // namespace

void throw_error(Error::Kind kind, const std::string& message,
                 std::optional<std::size_t> position) {
  throw ErrorWithMentions(kind, message, position);
}

void ask(const std::string& question, const std::vector<Offer>& offers,
         std::optional<std::size_t> line) {
  std::string message = question;
  if (!offers.empty())
    message += offers.size() == 1 ? " If this is right, say so:" : " Choose one:";
  for (const Offer& offer : offers)
    message += fmt::format("\n  {}: {}", offer.mentions, offer.outcome);
  throw_error(Error::Kind::input, message, line);
}

std::vector<Offer> take_offers(std::string& message) {
  std::vector<Offer> offers;
  const std::string start = std::string("\n  ") + mention_start;
  const std::string middle = mention_end + std::string(": ");
  for (auto at = message.find(start); at != std::string::npos; at = message.find(start, at)) {
    const std::string line = message.substr(at, message.find('\n', at + 1) - at);
    const auto end = line.find(middle);
    if (end == std::string::npos) break;
    offers.push_back(
        {line.substr(start.size() - 1, end + 2 - start.size()), line.substr(end + middle.size())});
    message.erase(at, line.size());
  }
  return offers;
}

void unreachable() { throw std::logic_error("an enum has a value that it does not declare"); }

std::string message_of(const Error& error) {
  const auto* own = dynamic_cast<const ErrorWithMentions*>(&error);
  return own != nullptr ? own->unspelled : error.what();
}

}  // namespace kybos
