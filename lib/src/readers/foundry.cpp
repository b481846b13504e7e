// Foundry's messages, as JSON: one on each line in its store, or a list of them in an export. A
// message holds each of its rolls as JSON in a string, and a roll holds terms, which may hold
// rolls.

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "program/expression.hpp"
#include "readers/chat.hpp"

namespace kybos::readers {
namespace {

using nlohmann::json;

// It is discarded if it is not JSON, or is nested far deeper than any message.
json parsed(std::string_view text) {
  bool too_deep = false;
  const auto shallow = [&](int depth, json::parse_event_t /*event*/, json& /*value*/) {
    return !(too_deep = too_deep || depth > 100);
  };
  json value = json::parse(text, shallow, false);
  return too_deep ? json(json::value_t::discarded) : value;
}

const json& field_of(const json& object, const char* key) {
  static const json none;
  return object.contains(key) ? object[key] : none;
}

// Early versions have "rolls" and "roll" in the place of "results" and "result".
const json& results_of(const json& die) {
  return field_of(die, die.contains("results") ? "results" : "rolls");
}
std::string face_of(const json& result) {
  return (result.is_object() ? field_of(result, result.contains("result") ? "result" : "roll")
                             : result)
      .dump();
}

void find_terms(const json& part, std::vector<json>& terms) {
  if (part.is_array()) {
    for (const json& item : part) find_terms(item, terms);
  } else if (field_of(part, "faces").is_number() && results_of(part).is_array()) {
    terms.push_back(part);
  } else if (part.is_object()) {
    const auto first = std::ssize(terms);
    for (const char* key : {"terms", "rolls", "roll", "term", "operands"})
      find_terms(field_of(part, key), terms);
    // The dice inside a term that became a number. Some versions list the others here again.
    const std::vector<json> listed(terms.begin() + first, terms.end());
    for (const json& die : field_of(part, "dice")) {
      if (std::ranges::count(listed, die) == 0) find_terms(die, terms);
    }
  }
}

// A roll within the text of a message stands in an attribute, with its bytes escaped as %7B.
std::vector<json> inline_rolls(std::string_view content) {
  constexpr std::string_view attribute = "data-roll=\"";
  std::vector<json> rolls;
  for (std::size_t at = 0; (at = content.find(attribute, at)) != std::string_view::npos;) {
    std::string text;
    for (at += attribute.size(); at < content.size() && content[at] != '"'; ++at) {
      const bool escaped = content[at] == '%' && at + 2 < content.size();
      text += escaped
                  ? char(std::strtol(std::string(content.substr(at + 1, 2)).c_str(), nullptr, 16))
                  : content[at];
      at += escaped ? 2 : 0;
    }
    rolls.push_back(parsed(text));
  }
  return rolls;
}

std::vector<json> terms_of(const json& message, const TableReader& reader, std::size_t line) {
  std::vector<json> rolls;
  // Before version 10, a message had one roll.
  const json& several = field_of(message, "rolls");
  for (const json& roll : several.empty() ? json::array({field_of(message, "roll")}) : several)
    rolls.push_back(roll.is_string() && !roll.get<std::string>().empty()
                        ? parsed(roll.get<std::string>())
                        : roll);
  if (const json& content = field_of(message, "content"); content.is_string())
    std::ranges::move(inline_rolls(content.get<std::string>()), std::back_inserter(rolls));
  std::vector<json> terms;
  for (const json& roll : rolls) {
    if (roll.is_discarded()) reader.fail_at(line, "a roll of this message is not whole JSON.");
    find_terms(roll, terms);
  }
  return terms;
}

Throw throw_of(const json& term) {
  const json& kind = field_of(term, "class");
  Throw each{kind == "FateDie" ? "dF" : kind == "Coin" ? "d{0,1}" : "d" + term["faces"].dump()};
  for (const json& result : results_of(term)) each.rolls.push_back(face_of(result));
  return each;
}

bool starts_as_foundry(std::string_view text) {
  const auto has = [&](const char* key) { return text.find(key) != std::string_view::npos; };
  return text.find_first_of("{[") == 0 && (has(R"("speaker")") || has(R"(\"terms\")")) &&
         (has(R"("_id")") || has(R"("whisper")"));
}

// The store appends a message again when it changes, so only its new dice count.
void read_foundry(Sheet& sheet, Budget& budget, const Tabletop::Take& take) {
  TableReader& reader = sheet.reader;
  std::unordered_map<std::string, std::size_t> known;  // The terms of each message so far
  HeldMemory held(budget);
  const auto read_message = [&](const json& message, std::size_t line) {
    if (message.is_discarded()) reader.fail_at(line, "this message is not whole JSON.");
    const std::vector<json> terms = terms_of(message, reader, line);
    std::size_t first = 0;
    if (message.contains("_id") && !terms.empty()) {
      std::size_t& seen = known[message["_id"].dump()];
      first = std::exchange(seen, std::max(seen, terms.size()));
      held.add(100);
    }
    const json& alias = field_of(field_of(message, "speaker"), "alias");
    const json& speaker = alias.is_string()
                              ? alias
                              : field_of(message, message.contains("author") ? "author" : "user");
    for (std::size_t i = first; i < terms.size(); ++i)
      take(speaker.is_string() ? speaker.get<std::string>() : "", throw_of(terms[i]), line);
  };
  if (trim(reader.ahead()).starts_with('[')) {
    reader.hold_all(budget.control().limits);
    const json messages = parsed(reader.ahead());
    if (messages.is_discarded()) fail("{} is not whole JSON.", reader.name());
    for (const json& message : messages) read_message(message, 1);
    return;
  }
  for (RowView piece; !(piece = reader.next_piece("\n{")).raw.empty();) {
    if (!trim(piece.raw).empty())
      read_message(parsed(piece.raw), piece.line + piece.raw.starts_with('\n'));
  }
}

}  // namespace

const Tabletop foundry_store{"Foundry's messages", starts_as_foundry, read_foundry};

}  // namespace kybos::readers
