#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Text helpers that do not depend on the locale.
namespace kybos {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
// Whether the byte continues a UTF-8 character.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower(std::string_view text);
// The pieces between any of the separators, trimmed, without empty ones.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
void append(std::vector<std::string>& texts, const std::vector<std::string>& more);
// "A", "A and B", "A, B and C"; a long list ends in "and 7 more".
std::string listing(const std::vector<std::string>& pieces, std::string_view last = "and");
// "1,234,567".
std::string grouped(std::uint64_t number);
// "1 die", "2 dice". Without a plural, one is made by adding an s.
std::string counted(std::uint64_t number, std::string_view one, std::string_view many = {});

// The bytes in the UTF-8 character that starts the text, or 0 if it is not valid.
std::size_t character_size(std::string_view text);
// The number of characters.
std::size_t characters(std::string_view text);
// Valid UTF-8 without control characters, safe to show on a terminal.
std::string printable(std::string_view text);
// Printable, and cut with "..." to at most `most` characters.
std::string shortened(std::string_view text, std::size_t most);
// A user's text as it appears in a message.
std::string quote(std::string_view text);

// The place of a name among these, or their number if it is not there. Letter case matters only
// where two names differ by it.
std::size_t place_among(const std::vector<std::string>& names, std::string_view name);

// " Did you mean x?" if one of the choices is close to the word, and otherwise nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices);

}  // namespace kybos
