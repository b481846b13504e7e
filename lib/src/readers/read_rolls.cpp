#include <map>
#include <set>

#include "notation/tree.hpp"
#include "readers/open_log.hpp"
#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

struct LayoutWords {
  const char* option;
  const char* shape;
};

// In the order of LogLayout.
constexpr std::array<LayoutWords, 7> layout_words{{
    {"list", "a list of rolls"},
    {"columns", "a column of rolls for each die"},
    {"grouped", "rolls in rows that name their die"},
    {"tally", "a tally with a row for each face"},
    {"rows", "a row of counts for each die"},
    {"digits", "rolls with nothing between them"},
    {"chat", "lines with dice and their rolls"},
}};

// "6.0" is 6, and "Attack" is attack.
std::string plainly(std::string_view cell) {
  const std::string text = clean(cell);
  const auto value = cell_value(text);
  return value ? std::to_string(*value) : lower(text);
}

// A row is kept if each column that is named has one of the values given for it.
void keep_rows_where(Sheet& sheet, const std::vector<std::string>& conditions, Budget& budget) {
  std::map<std::size_t, std::set<std::string>> wanted;
  for (const std::string& condition : conditions) {
    const auto equals = condition.find('=');
    if (equals == std::string::npos)
      fail("{} needs a column and a value, as in type=attack, not {}.", mention("where"),
           quote(condition));
    const std::string name(trim(condition.substr(0, equals)));
    wanted[sheet.columns_named(sheet.grid(), {name}, "where")[0]->place].insert(
        plainly(condition.substr(equals + 1)));
  }
  std::set<std::string> seen;
  for (const Row& row : sheet.grid().rows) seen.insert(quote(row[wanted.begin()->first]));
  sheet.keep_rows([wanted, &budget](const RowView& row) {
    budget.spend(0);
    return std::ranges::all_of(wanted, [&](const auto& each) {
      return each.second.contains(
          plainly(each.first < row.cells.size() ? row.cells[each.first] : ""));
    });
  });
  if (sheet.lines.size() == sheet.titles || sheet.grid().rows.empty())
    fail("{}: no row of {} has {}. That column holds {}.", mention("where"), sheet.reader.name(),
         printable(listing(conditions)), listing({seen.begin(), seen.end()}));
  sheet.note("Only the rows with {} are read.", printable(listing(conditions)));
}

// With the faces given, a first line of them is no header, unless counts stand under it.
void mind_given_faces(Sheet& sheet, const std::vector<std::string>& faces) {
  if (sheet.top != Top::names) return;
  const auto is_face = [&](const std::string& cell) {
    return place_among(faces, cell) < faces.size();
  };
  const auto is_count = [&](const std::string& cell) { return !is_face(cell) && is_number(cell); };
  if (std::ranges::any_of(sheet.lines[sheet.titles].cells, is_face) &&
      std::ranges::none_of(sheet.lines[sheet.titles + 1].cells, is_count))
    sheet.top = Top::data;
}

void note_lone_rolls(Sheet& sheet, const RollLog& log) {
  const auto has_order = [](const LoggedDie& die) { return !die.transitions.empty(); };
  std::vector<std::string> names;
  for (const LoggedDie& die : log.dice) {
    if (!has_order(die) && die.faces.size() == 1)
      names.push_back(fmt::format("{} (line {})", quote(die.name), die.faces[0].line));
  }
  if (!names.empty() && std::ranges::any_of(log.dice, has_order))
    sheet.note("Named only once, and perhaps misspelt: {}.", listing(names));
}

void note_columns(Sheet& sheet, const LogPlan& plan) {
  Columns used = plan.columns;
  used.insert(used.end(), plan.naming.keys.begin(), plan.naming.keys.end());
  used.insert(used.end(), {plan.face, plan.naming.kind, plan.naming.number});
  if (!plan.columns.empty()) sheet.note_unused(*plan.grid, used);
  if (!plan.naming.pooled.empty())
    sheet.note(
        "The rolls are pooled over {}. To test them apart, give {} for each column that names the "
        "die.",
        labels_of(plan.naming.pooled), mention("group"));
}

RollLog read_as(OpenLog open, const LogOptions& options) {
  Sheet& sheet = open.sheet;
  const LogPlan& plan = open.plan;
  const std::string& source = sheet.reader.name();
  if (!plan.naming.question.empty()) fail("{}: {}.", source, plan.naming.question);
  if (plan.grid->columns.size() > Sheet::most_streamed_columns && !plan.columns.empty() &&
      options.columns.empty())
    refuse("{} has more than {} columns. No option raises this: put the rolls in rows instead.",
           source, grouped(Sheet::most_streamed_columns));
  if (plan.layout != LogLayout::chat) sheet.require_clear_names();
  note_columns(sheet, plan);
  plan.is_of_counts() ? read_counts(open) : stream_rolls(open);
  if (sheet.reader.cut_line() > 0 && plan.layout != LogLayout::list)
    refuse(
        "{}, line {}: only a plain list of rolls may have lines of over 4 MB. No option raises "
        "this: put a roll on each line instead.",
        source, sheet.reader.cut_line());
  RollLog log{.source = source,
              .labels = labels_of(open.dice, options.faces, sheet.reader),
              .typed = plan.is_by_order()};
  for (Recorder& die : open.dice) {
    if (die.lost_order())
      sheet.note("{} has too many faces for a test of its order.", quote(die.name()));
    log.dice.push_back(die.finish(log.labels, sheet.reader));
  }
  if (std::ranges::all_of(log.dice, [](const LoggedDie& die) { return die.faces.empty(); }))
    fail("{} holds no rolls.", source);
  if (plan.layout == LogLayout::grouped) note_lone_rolls(sheet, log);
  return log;
}

// Every reading. Those of single rolls give way to one that has ruled them out.
std::vector<LogPlan> plans_for(Sheet& sheet, const LogOptions& options) {
  std::vector<LogPlan> plans = plan_rolls(sheet, options);
  std::vector others{plan_tally(sheet, options), plan_count_rows(sheet, options),
                     plan_chat(sheet, options)};
  // Runs of digits are large numbers too, but they do not bunch together as counts do.
  const Numbers counts = numbers_in(others[0].columns);
  const bool packed = plans.back().answer.standing != refused &&
                      (counts.dispersion() > 3 || counts.largest() > 1e18);
  for (LogPlan& other : others) {
    if (!packed || !other.is_of_counts() || other.answer.standing != possible) continue;
    if (other.is_by_order()) other.is({refused, plans.back().answer.reason});
    if (other.is_by_order() || sheet.grid().height > 8) other.excludes_rolls = false;
  }
  const auto rival = std::ranges::find_if(others, &LogPlan::excludes_rolls);
  for (LogPlan& plan : plans) {
    if (rival != others.end() && plan.answer.standing != refused)
      plan.is({refused, rival->answer.reason});
  }
  plans.insert(plans.begin() + 3, others.begin(), others.end());
  return plans;
}

}  // namespace

std::optional<std::pair<Value, Value>> range_of(const std::optional<Expression>& model) {
  if (!model || model->results().size() > 1 || model->kind() != ResultKind::number) return {};
  return std::pair(tree(*model)->range.low, tree(*model)->range.high);
}

RollLog read_rolls(const InputFile& file, const LogOptions& options, const Control& control) {
  Budget budget(control);
  Sheet sheet(TableReader(file), control.limits, {.streams = true});
  if (sheet.lines.empty()) fail("{} holds no rolls.", sheet.reader.name());
  mind_given_faces(sheet, options.faces);
  if (!options.where.empty()) keep_rows_where(sheet, options.where, budget);
  if (sheet.grid().height == 0)
    fail("{} has no rolls under its first line, {}.", sheet.reader.name(),
         quote(sheet.lines[sheet.titles].raw));
  const std::string name = file.is_standard_input() ? "die" : clean(file.path().stem().string());
  const auto option_for = [](LogLayout layout) {
    return mention("layout", layout_words.at(std::size_t(layout)).option);
  };
  const std::vector<LogPlan> plans = plans_for(sheet, options);
  RollLog log;
  std::string under;
  std::vector<Candidate> candidates;
  for (const LogPlan& plan : plans) {
    const LogLayout layout = plan.packing == Packing::characters ? LogLayout::digits : plan.layout;
    candidates.push_back(
        {layout_words.at(std::size_t(layout)).shape, option_for(layout), plan.answer, [&] {
           log = read_as({sheet, plan, name, budget}, options);
           if (plan.grid->is_headed() && plan.layout != LogLayout::chat &&
               sheet.brackets == Brackets::none)
             under = fmt::format(", under the header on line {}", plan.grid->header.line);
         }});
  }
  const std::string shape = read_survivor(
      sheet, candidates, options.layout ? option_for(*options.layout) : "", options.explain);
  log.understood = {fmt::format("Read {} as {}{}.", log.source, shape, under)};
  append(log.understood, sheet.understood);
  return log;
}

}  // namespace kybos::readers

namespace kybos {

RollLog read_rolls(const std::filesystem::path& path, const LogOptions& options,
                   const Control& control) {
  return readers::spelled(readers::read_rolls(InputFile(path), options, control));
}

}  // namespace kybos
