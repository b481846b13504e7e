#pragma once

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "base/mention.hpp"
#include "kybos/error.hpp"

// The library throws all its errors through these, so that each keeps the parameters that its
// message mentions.
namespace kybos {

[[noreturn]] void throw_error(Error::Kind kind, const std::string& message,
                              std::optional<std::size_t> position = {});

// Throws an error about the caller's input.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw_error(Error::Kind::input, fmt::format(format, std::forward<Args>(args)...));
}

// Throws an error about a limit. The message should mention the parameter that raises it.
template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw_error(Error::Kind::limit, fmt::format(format, std::forward<Args>(args)...));
}

// One answer to a question: the mentions of the parameters that give it, and what it leads to.
struct Offer {
  std::string mentions;
  std::string outcome;
};
// Throws an error about input that can be taken in several ways. Each offer gets a line.
[[noreturn]] void ask(const std::string& question, const std::vector<Offer>& offers,
                      std::optional<std::size_t> line = {});

// Takes those lines out of a message, for a front end that shows them in its own way.
std::vector<Offer> take_offers(std::string& message);

// Ends a switch that has a case for every value of its enum.
[[noreturn]] void unreachable();

// The message with its mentions not yet spelled, for a front end or for a longer message.
std::string message_of(const Error& error);

}  // namespace kybos
