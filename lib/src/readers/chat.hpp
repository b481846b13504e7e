#pragma once

#include "readers/open_log.hpp"

// Chats, in which each die stands beside its notation. Every die counts, whether or not it was
// kept.
namespace kybos::readers {

// Dice of one kind, such as d6, and what they showed.
struct Throw {
  std::string die;
  std::vector<std::string> rolls;
  bool counted = true;  // The text says how many there are
};

// In chat.cpp: lines such as "Amy rolls 2d6+1 (3, 5)".
LogPlan plan_chat(Sheet& sheet);
void read_chat(OpenLog& log);
// The lists in brackets that hold nothing but rolls.
std::vector<std::vector<std::string>> lists_in(std::string_view text);
// The words such as 2d6, each with the text up to the next.
std::vector<std::pair<DiceWord, std::string_view>> dice_in(std::string_view text);

// The chat of a virtual tabletop, read message by message.
struct Tabletop {
  using Take = std::function<void(const std::string& speaker, const Throw&, std::size_t line)>;
  const char* shape;
  bool (*starts)(std::string_view text);
  void (*read)(Sheet& sheet, Budget& budget, const Take& take);
};
extern const Tabletop foundry_store;
extern const Tabletop roll20_page;
extern const Tabletop roll20_text;

// The one whose chat starts like this, or null. Its rolls are a table of "speaker" and "die".
const Tabletop* tabletop_of(std::string_view text);
void read_tabletop(OpenLog& log, const Tabletop& tabletop,
                   const std::function<bool(const RowView&)>& wanted);

}  // namespace kybos::readers
