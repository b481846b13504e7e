// Roll20's chat. A roll is a formula and then its dice, with a bracket for each term. Copied as
// text, each die has a line of its own. On the saved page each has an element, or for a roll inside
// a message, they are all in its tooltip. A message has no name if it follows one of its speaker's.

#include <gumbo.h>

#include <span>

#include "readers/chat.hpp"

namespace kybos::readers {
namespace {

// The lists in `shown` go with the dice of the formula in order. A remark may name further dice.
// Dice that compound, as in 2d6!!, show only their sums, and Fate dice show only signs.
std::vector<Throw> throws_of(std::string_view formula, std::string shown, std::uint64_t& passed) {
  std::string unlabelled;  // Without what is in square brackets, as in 1d20+2[1d4 bless]
  for (int depth = 0; const char c : formula) {
    depth += c == '[' ? 1 : 0;
    if (depth == 0) unlabelled += c;
    depth -= c == ']' && depth > 0 ? 1 : 0;
  }
  std::erase_if(shown, [](char c) { return c == '[' || c == ']'; });
  const auto dice = dice_in(unlabelled);
  const auto lists = lists_in(shown);
  std::vector<Throw> throws;
  const auto is_fate = [](const auto& word) { return word.first.sides == "F"; };
  for (std::size_t i = 0, list = 0; i < dice.size() && list < lists.size(); ++i) {
    const auto& [word, text] = dice[i];
    const Value count = cell_value(word.count).value_or(1);
    const std::string_view term = text.substr(0, text.find_first_of(" +-"));
    // Arithmetic in brackets, as in 1d20+(2), has too few numbers or stands after the dice.
    while (list < lists.size() && std::ssize(lists[list]) < count) ++list;
    if (std::ranges::any_of(dice, is_fate) || list == lists.size()) break;
    if (term.find("!!") == std::string_view::npos && term.find("!p") == std::string_view::npos)
      throws.push_back({"d" + std::string(word.sides), lists[list]});
    ++list;
  }
  passed += !dice.empty() && throws.empty() ? 1 : 0;
  return throws;
}

void note_passed(Sheet& sheet, std::uint64_t passed) {
  if (passed > 0) sheet.note("Passed over {} that shows no single dice.", counted(passed, "roll"));
}

// --- As copied text

constexpr std::string_view verb = "rolling ";

bool starts_as_text(std::string_view text) {
  for (std::size_t at = 0; (at = text.find(verb, at)) != std::string_view::npos;) {
    const auto end = std::min(text.find('\n', at), text.size());
    if (find_dice(text.substr(at, end - at)) && trim(text.substr(end)).find_first_of("({") == 0)
      return true;
    at = end;
  }
  return false;
}

void read_text(Sheet& sheet, Budget& /*budget*/, const Tabletop::Take& take) {
  std::string speaker;
  std::string formula;
  std::string shown;
  bool is_plain = false;  // Nothing but a name, or "(To GM)", stands before the formula
  std::size_t line = 0;
  std::uint64_t passed = 0;
  const auto end_roll = [&] {
    // It may all stand on one line, where a remark has words and is no list.
    if (shown.empty() && is_plain) shown = formula;
    for (const Throw& each : throws_of(formula, shown, passed)) take(speaker, each, line);
    formula.clear();
    shown.clear();
  };
  for (RowView piece; !(piece = sheet.reader.next_piece("\n")).raw.empty();) {
    const std::string text = clean(piece.raw);
    const bool goes_on = !formula.empty() &&
                         (text.empty() || text.find_first_of("(){}+-*/,=") == 0 || is_number(text));
    if (goes_on) shown += text.empty() ? "" : " " + text;
    if (shown.size() > 1'000'000) sheet.reader.fail_at(line, "this roll never ends.");
    if (!goes_on || text.find('=') != std::string::npos) end_roll();
    if (goes_on) continue;
    const auto rolls = text.find(verb);
    const std::string_view before = trim(std::string_view(text).substr(0, rolls));
    if (const auto colon = before.find(": ");
        colon != std::string_view::npos || before.ends_with(':'))
      speaker = before.substr(0, std::min(colon, before.size() - 1));
    if (rolls != std::string::npos) formula = text.substr(rolls);
    is_plain = before.empty() || before.ends_with(':') || before.ends_with(')');
    line = piece.line + 1;
  }
  end_roll();
  note_passed(sheet, passed);
}

// --- As a saved page

// The elements of a piece of HTML, in their order.
class Fragment {
 public:
  explicit Fragment(std::string_view html) : options_(kGumboDefaultOptions) {
    options_.max_errors = 0;
    output_ = gumbo_parse_with_options(&options_, html.data(), html.size());
  }
  ~Fragment() { gumbo_destroy_output(&options_, output_); }
  Fragment(const Fragment&) = delete;
  Fragment& operator=(const Fragment&) = delete;

  [[nodiscard]] const GumboNode& root() const { return *output_->root; }

 private:
  GumboOptions options_;
  GumboOutput* output_;
};

std::span<GumboNode* const> children_of(const GumboNode& node) {
  if (node.type != GUMBO_NODE_ELEMENT) return {};
  const GumboVector& children = node.v.element.children;
  return {reinterpret_cast<GumboNode* const*>(children.data), children.length};
}

std::string attribute_of(const GumboNode& node, const char* name) {
  const GumboAttribute* attribute = node.type == GUMBO_NODE_ELEMENT
                                        ? gumbo_get_attribute(&node.v.element.attributes, name)
                                        : nullptr;
  return attribute == nullptr ? "" : attribute->value;
}

// That of the elements of a class, or with no class all of it.
std::string text_of(const GumboNode& node, std::string_view of_class = {}) {
  if (node.type == GUMBO_NODE_TEXT) return of_class.empty() ? node.v.text.text : "";
  if (is_among(of_class, " " + attribute_of(node, "class") + " ")) of_class = {};
  std::string text;
  for (const GumboNode* child : children_of(node)) text += text_of(*child, of_class);
  return text;
}

struct PageReader {
  const TableReader& reader;
  const Tabletop::Take& take;
  std::string speaker{};
  std::string formula{};
  std::size_t line = 0;
  std::uint64_t passed = 0;

  // Parsing takes time with the square of the depth, and a message of 999 dice has 6,000 tags.
  [[nodiscard]] std::string_view checked(std::string_view html) const {
    if (std::ranges::count(html, '<') > 20'000 ||
        std::ranges::count(html, '<') > 2 * std::ranges::count(html, '/') + 1000)
      reader.fail_at(line, "this message has more than 20,000 tags, or 1,000 that stay open.");
    return html;
  }

  void take_die(const GumboNode& node, const std::vector<std::string>& classes) {
    const auto kind = std::ranges::find_if(classes, [](const std::string& name) {
      return name == "dF" || name == "df" || (name[0] == 'd' && cell_value(name.substr(1)));
    });
    const std::string face = clean(text_of(node, "didroll"));
    if (kind == classes.end() || formula.find("!!") != std::string::npos ||
        formula.find("!p") != std::string::npos)
      ++passed;
    else if (lower(*kind) == "df")
      take(speaker,
           {"dF",
            {face == "+"    ? "1"
             : face == "-"  ? "-1"
             : face.empty() ? "0"
                            : face}},
           line);
    else
      take(speaker, {*kind, {face}}, line);
  }

  void take_tooltip(const GumboNode& node) {
    std::string html = attribute_of(node, "original-title");
    if (html.empty()) html = attribute_of(node, "title");
    const std::string text = text_of(Fragment(checked(html)).root());
    const auto equals = text.rfind(" = ");
    if (equals == std::string::npos) return;
    for (const Throw& each : throws_of(text.substr(0, equals), text.substr(equals), passed))
      take(speaker, each, line);
  }

  void walk(const GumboNode& node) {
    const std::vector<std::string> classes = split(attribute_of(node, "class"), " \t\n");
    const auto is = [&](const char* name) { return std::ranges::count(classes, name) > 0; };
    if (is("by")) speaker = join(split(clean(text_of(node)), ":"), ":");
    if (is("formula") && !is("formattedformula")) formula = text_of(node);
    if (is("diceroll")) return take_die(node, classes);
    if (is("inlinerollresult")) take_tooltip(node);
    for (const GumboNode* child : children_of(node)) walk(*child);
  }
};

bool starts_as_page(std::string_view text) {
  const std::string start = lower(text.substr(0, 15));
  return std::ranges::any_of(
      std::array{"<!doctype html", "<html", "<div", "<!--", "<head", "<body"},
      [&](const char* tag) { return start.starts_with(tag); });
}

// Each message is parsed by itself, so that memory stays constant.
void read_page(Sheet& sheet, Budget& /*budget*/, const Tabletop::Take& take) {
  PageReader page{sheet.reader, take};
  const bool single_quotes = sheet.reader.ahead().find("class='message ") != std::string_view::npos;
  bool any = false;
  for (RowView piece;
       !(piece = sheet.reader.next_piece(single_quotes ? "class='message " : "class=\"message "))
            .raw.empty();) {
    page.line = piece.line;
    const bool is_message = piece.raw.starts_with("class=");
    any = any || is_message;
    if (is_message) page.walk(Fragment(page.checked("<div " + std::string(piece.raw))).root());
  }
  if (!any)
    fail(
        "{} is a web page with no messages of Roll20 in it. Save the chat archive as a complete "
        "page, or copy its text.",
        sheet.reader.name());
  note_passed(sheet, page.passed);
}

}  // namespace

const Tabletop roll20_text{"Roll20's chat", starts_as_text, read_text};
const Tabletop roll20_page{"Roll20's saved chat", starts_as_page, read_page};

}  // namespace kybos::readers
