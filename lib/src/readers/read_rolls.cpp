#include "program/expression.hpp"
#include "readers/chat.hpp"
#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

// In the order of LogLayout.
constexpr std::string_view layout_words = "list|columns|grouped|tally|rows|digits|chat";
constexpr std::string_view shapes =
    "a list of rolls|a column of rolls for each die|rolls in rows that name their die|"
    "a tally with a row for each face|a row of counts for each die|"
    "rolls with nothing between them|lines with dice and their rolls";

// "6.0" is 6, and "Attack" is attack.
std::string plainly(std::string_view cell) {
  const std::string text = clean(cell);
  const auto value = cell_value(text);
  return value ? std::to_string(*value) : lower(text);
}

// A row is wanted if each column that is named has one of the values given for it.
std::function<bool(const RowView&)> rows_where(Sheet& sheet, const Grid& grid,
                                               const std::vector<std::string>& conditions,
                                               Budget& budget) {
  std::map<std::size_t, std::set<std::string>> wanted;
  std::map<std::size_t, std::string> worded;
  for (const std::string& condition : conditions) {
    const auto equals = condition.find('=');
    if (equals == std::string::npos)
      fail("{} needs a column and a value, as in type=attack, not {}.", mention("where"),
           quote(condition));
    const std::size_t place = sheet.place_named(grid, clean(condition.substr(0, equals)), "where");
    wanted[place].insert(plainly(condition.substr(equals + 1)));
    worded[place] += worded[place].empty() ? condition : " or " + condition.substr(equals + 1);
  }
  std::vector<std::string> each_column;
  for (const auto& entry : worded) each_column.push_back(entry.second);
  if (!wanted.empty())
    sheet.note("Only the rows with {} are read.", printable(listing(each_column)));
  return [wanted, &budget](const RowView& row) {
    budget.spend(0);
    return std::ranges::all_of(
        wanted, [&](auto& each) { return each.second.contains(plainly(row[each.first])); });
  };
}

void keep_rows_where(Sheet& sheet, const std::vector<std::string>& conditions, Budget& budget) {
  const auto wanted = rows_where(sheet, sheet.grid(), conditions, budget);
  std::vector<std::size_t> places;
  for (const std::string& condition : conditions)
    places.push_back(sheet.place_named(sheet.grid(), split(condition, "=").at(0), "where"));
  std::set<std::string> seen;
  for (const Row& row : sheet.grid().rows) seen.insert(quote(row[places[0]]));
  sheet.keep_rows(wanted, places);
  if (sheet.rows.empty() || sheet.grid().height() == 0)
    fail("{}: no row of {} has {}. That column holds {}.", mention("where"), sheet.reader.name(),
         printable(listing(conditions)), listing({seen.begin(), seen.end()}));
}

// With the faces given, a first line of them is no header, unless counts stand under it.
void mind_given_faces(Sheet& sheet, const std::vector<std::string>& faces) {
  const auto is_face = [&](const std::string& cell) {
    return place_among(faces, cell) < faces.size();
  };
  const auto is_count = [&](const std::string& cell) { return !is_face(cell) && is_number(cell); };
  if (sheet.top == Top::names && sheet.rows.size() > 1 &&
      std::ranges::any_of(sheet.rows[0].cells, is_face) &&
      std::ranges::none_of(sheet.rows[1].cells, is_count))
    sheet.top = Top::data;
}

// Asks about any number that the plan leaves out, and any groups that it pools.
void account_for(Sheet& sheet, const LogPlan& plan) {
  const Naming& naming = plan.naming;
  const Columns& data = plan.columns;
  sheet.account_for_rows();
  if (plan.grid->columns.size() > Sheet::most_streamed_columns && !plan.is_ragged &&
      !sheet.settings.contains("column"))
    refuse("{} has more than {} columns. No option raises this: put the rolls in rows instead.",
           sheet.reader.name(), grouped(Sheet::most_streamed_columns));
  Columns explained =
      both(plan.others(), plan.grid->with_role({Role::owner, Role::person, Role::batch}));
  if (plan.is_of_counts()) explained = both(explained, plan.grid->with_role({Role::share}));
  sheet.account_for_columns(*plan.grid, data, explained);
  // Beside counts that vary, those that do not may be the expected ones.
  if (plan.layout == LogLayout::tally && data[0]->different > 2)
    sheet.doubt_columns(data,
                        those(data, [](const Column& column) { return column.different == 1; }));
  if (!naming.rivals.empty())
    throw Doubt(0, labels_of(naming.rivals) + " could tell dice apart",
                ways_to_group(plan, naming.rivals));
  // A die that has several rows has several rolls in each only if the header says so.
  const auto is_roll = [](const Column* column) {
    return column->role == Role::face ||
           is_among(without_number(column->header).stem, " roll throw ");
  };
  if (plan.layout == LogLayout::grouped && data.size() > 1 && !std::ranges::all_of(data, is_roll) &&
      plan.grid->different(naming.keys) < plan.grid->height() &&
      !sheet.settings.contains("column") && !sheet.settings.contains("group")) {
    std::vector ways = ways_to_group(plan, {});
    ways.push_back(given("layout", "columns"));
    for (const Column* column : data) ways.push_back(given("column", column->key));
    throw Doubt(0, labels_of(data, "or") + " could hold the rolls", ways);
  }
  if (!naming.people.empty())
    sheet.note(
        "The rolls are pooled over {}. To test them apart, give {} for each column that names the "
        "die.",
        labels_of(naming.people), mention("group"));
}

// Returns the first values of the first dice.
std::string finish(OpenLog& open, const LogOptions& options, RollLog& log) {
  Sheet& sheet = open.sheet;
  log = {.source = sheet.reader.name(),
         .labels = labels_of(open.dice, options.faces, sheet.reader),
         .typed = open.plan.is_by_order(),
         .denominator = open.denominator};
  std::vector<std::string> previews;
  std::vector<std::string> lone;
  open.first_values.resize(open.dice.size());
  for (Recorder& recorder : open.dice) {
    if (recorder.lost_order())
      sheet.note("{} has too many faces for a test of its order.", quote(recorder.name()));
    const LoggedDie& die = log.dice.emplace_back(recorder.finish(log.labels, sheet.reader));
    std::uint64_t rolls = 0;
    for (const LoggedFace& face : die.faces) rolls += face.count;
    if (rolls == 1) lone.push_back(fmt::format("{} (line {})", quote(die.name), die.faces[0].line));
    previews.push_back(fmt::format(
        "{}{}: {}", shortened(die.name, 20), sheet.whole ? " (" + counted(rolls, "roll") + ")" : "",
        first_of(open.first_values[previews.size()], open.plan.is_of_counts() ? 3 : 6)));
  }
  if (std::ranges::all_of(log.dice, [](const LoggedDie& die) { return die.faces.empty(); }))
    fail("{} holds no rolls.", log.source);
  if (open.missing > 0)
    sheet.note("{} marked as missing.", counted(open.missing, "cell is", "cells are"));
  if (open.plan.layout == LogLayout::grouped && !lone.empty() && lone.size() < log.dice.size())
    sheet.note("Named only once, and perhaps misspelt: {}.", listing(lone));
  return first_of(previews, 3, "; ");
}

// Every reading. Counts that a header declares, and a chat, rule out the others.
std::vector<LogPlan> plans_for(Sheet& sheet, const LogOptions& options, Budget& budget) {
  mind_given_faces(sheet, options.faces);
  if (options.layout != LogLayout::chat && plan_chat(sheet).answer.standing == refused)
    sheet.account_for_rows();
  if (!options.where.empty()) keep_rows_where(sheet, options.where, budget);
  if (sheet.grid().filled.empty())
    fail("{} has no rolls under its first line, {}.", sheet.reader.name(),
         quote(sheet.rows[0].raw));
  std::vector<LogPlan> plans = plan_rolls(sheet, options);
  std::ranges::move(plan_counts(sheet, options), std::back_inserter(plans));
  plans.push_back(plan_chat(sheet));
  const Answer best =
      std::ranges::max(plans, {}, [](auto& plan) { return plan.answer.standing; }).answer;
  for (LogPlan& plan : plans) {
    if (best.standing == declared && plan.answer.standing == possible)
      plan.is(refused, best.reason);
  }
  return plans;
}

std::string read_log(Sheet& sheet, const LogOptions& options, const std::string& name,
                     Budget& budget, RollLog& log) {
  const auto say_read = [&](const std::string& how) {
    sheet.understood.insert(sheet.understood.begin(),
                            fmt::format("Read {} as {}.", log.source, how));
  };
  std::string preview;
  const Tabletop* tabletop = tabletop_of(sheet.reader.ahead());
  if (tabletop != nullptr && options.layout.value_or(LogLayout::chat) == LogLayout::chat) {
    const Grid grid(Row(1, {"speaker", "die"}), {}, 0, 2, false);
    const LogPlan plan{LogLayout::chat, &grid, {}, {sheet.columns_named(grid, "group")}};
    OpenLog open{sheet, plan, name, budget, options.denominator};
    read_tabletop(open, *tabletop, rows_where(sheet, grid, options.where, budget));
    preview = finish(open, options, log);
    say_read(tabletop->shape);
    return preview;
  }
  sheet.read_lines(true);
  if (sheet.rows.empty()) fail("{} holds no rolls.", sheet.reader.name());
  const std::vector<LogPlan> plans = plans_for(sheet, options, budget);
  std::string under;
  std::vector<Candidate> candidates;
  for (const LogPlan& plan : plans) {
    const std::optional layout =
        plan.packing == Packing::characters ? LogLayout::digits : plan.layout;
    const auto read = [&] {
      OpenLog open{sheet, plan, name, budget, plan.is_by_order() ? 1 : options.denominator};
      if (plan.layout != LogLayout::chat) account_for(sheet, plan);
      (plan.layout == LogLayout::chat ? read_chat
       : plan.is_of_counts()          ? read_counts
                                      : stream_rolls)(open);
      if (sheet.reader.cut_line() > 0 && plan.layout != LogLayout::list)
        refuse(
            "{}, line {}: only a plain list of rolls may have lines of over 4 MB. No option raises "
            "this: put a roll on each line instead.",
            sheet.reader.name(), sheet.reader.cut_line());
      preview = finish(open, options, log);
      if (plan.grid->is_headed() && plan.layout != LogLayout::chat &&
          sheet.brackets == Brackets::none)
        under = fmt::format(", under the header on line {}", plan.grid->header.line);
    };
    candidates.push_back({word_for(layout, shapes)[0],
                          {{"layout", word_for(layout, layout_words)}},
                          plan.answer,
                          plan.columns.empty() ? std::function<void()>() : read,
                          [&] { return likelihood_of(plan, options, name); }});
  }
  const std::string shape = read_best(sheet, candidates);
  say_read(shape + under);
  return shape + ". " + preview;
}

}  // namespace

std::optional<std::pair<Value, Value>> range_of(const std::optional<Expression>& model) {
  if (!model || ExpressionAccess::count_results(*model) > 1 || model->kind() != ResultKind::number)
    return {};
  return std::pair(tree(*model)->range.low, tree(*model)->range.high);
}

RollLog read_rolls(const InputFile& file, const LogOptions& options, const Control& control) {
  if (options.denominator < 1) fail("the denominator of the faces must be at least 1.");
  Budget budget(control);
  const std::string name =
      file.is_standard_input() ? "die" : printable(clean(file.path().stem().string()));
  Settings settings{{"layout", word_for(options.layout, layout_words)},
                    {"column", options.columns},
                    {"group", options.groups}};
  if (!options.group.empty()) settings["group"].insert(settings["group"].begin(), options.group);
  RollLog log;
  auto understood =
      read_or_ask(file, options.file, settings, control.limits, options.explain,
                  [&](Sheet& sheet) { return read_log(sheet, options, name, budget, log); });
  log.understood = std::move(understood);
  return log;
}

}  // namespace kybos::readers

namespace kybos {

RollLog read_rolls(const std::filesystem::path& path, const LogOptions& options,
                   const Control& control) {
  return readers::spelled(readers::read_rolls(InputFile(path), options, control));
}

}  // namespace kybos
