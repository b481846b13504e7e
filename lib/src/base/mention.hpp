#pragma once

#include <functional>
#include <string>
#include <string_view>

// How a message names a parameter without knowing who will read it.
//
// The way out of most errors is to change a parameter. That is --max-dice on the command line and
// max_dice in Python, so a message holds a mention of it, and each front end spells the mention in
// its own way. A mention stands between two bytes that UTF-8 never uses. Messages are therefore put
// together like any other text, and no name in a user's file can pass for a mention.
namespace kybos {

inline constexpr char mention_start = '\xFE';
inline constexpr char mention_end = '\xFF';

struct Mention {
  std::string_view parameter;  // As the commands declare it, or "command" for a command
  std::string_view value;      // The value that the message suggests, if there is one
};

// A mention to put into a message. The message must not be shortened afterwards.
std::string mention(std::string_view parameter, std::string_view value = {});
inline std::string mention_command(std::string_view name) { return mention("command", name); }

using Spelling = std::function<std::string(const Mention&)>;

// The message as a reader gets it.
std::string spell(std::string_view message, const Spelling& spelling);
// The spelling of the C++ API, which holds until a front end gives its own.
std::string spell_for_cpp(const Mention& mentioned);

// "work" for the parameter "max_work", and nothing for one that is not among the Limits.
std::string_view limit_of(std::string_view parameter);

}  // namespace kybos
