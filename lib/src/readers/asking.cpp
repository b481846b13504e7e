#include "readers/asking.hpp"

#include <deque>

#include "readers/looks.hpp"
#include "table/workbook.hpp"

namespace kybos::readers {
namespace {

// "3..8,12.."
LineRuns runs_in(const std::string& text) {
  LineRuns runs;
  for (const std::string& run : split(text, ",")) {
    const auto dots = run.find("..");
    const auto first = dots == 0 ? 1 : cell_value(run.substr(0, dots));
    const auto last = run.ends_with("..")         ? std::numeric_limits<int>::max()
                      : dots == std::string::npos ? first
                                                  : cell_value(run.substr(dots + 2));
    if (!first || !last || *last < *first || *first <= Value(runs.empty() ? 0 : runs.back().second))
      fail("{} takes rising runs of lines, such as 3..8,12.., and not {}.", mention("lines"),
           quote(text));
    runs.emplace_back(*first, *last);
  }
  return runs;
}

// A file that can be read several times, with other settings.
struct Attempts {
  Decoder text;
  std::vector<Worksheet> worksheets;
  const Limits& limits;
  const Reader& read;
  std::optional<Decoder> worksheet_text{};
  std::optional<Sheet> sheet{};

  std::string attempt(Settings settings, bool trial) {
    sheet.reset();
    const Worksheet* worksheet = nullptr;
    if (!worksheets.empty()) {
      worksheet = &choose_worksheet(worksheets, setting_in(settings, "sheet"));
      worksheet_text.emplace(InputFile(text.name(), worksheet->text), "");
    }
    Decoder& source = worksheet != nullptr ? *worksheet_text : text;
    source.rewind(runs_in(setting_in(settings, "lines")));
    const bool tabs = worksheet != nullptr && worksheet->text.find('\t') != std::string::npos;
    sheet.emplace(TableReader(source, tabs ? '\t' : 0), std::move(settings), limits, trial);
    sheet->is_workbook = worksheet != nullptr;
    if (worksheets.size() > 1) sheet->note("That is the sheet {}.", quote(worksheet->name));
    return read(*sheet);
  }

  // An answer that leaves another doubt is offered together with each answer to that one.
  [[noreturn]] void ask_about(Doubt doubt, const Settings& given) {
    constexpr std::size_t most_attempts = 24;
    std::vector<Offer> offers;
    std::deque<Settings> ways(doubt.ways.begin(), doubt.ways.end());
    std::set<Settings> tried;
    std::exception_ptr first_error;
    for (; !ways.empty() && offers.size() < most_attempts; ways.pop_front()) {
      Settings way = ways.front();
      if (!tried.insert(way).second || (tried.size() > most_attempts && offers.empty())) continue;
      std::vector<std::string> mentions;
      for (const auto& [name, values] : way) mentions.push_back(mention(name, join(values, ",")));
      way.insert(given.begin(), given.end());
      try {
        offers.push_back(
            {join(mentions, " "), tried.size() > most_attempts ? "not tried" : attempt(way, true)});
      } catch (const Doubt& next) {
        if (next.ways.empty() && doubt.ways.size() == 1) doubt = next;
        for (const Settings& more : next.ways)
          ways.emplace_back(more).insert(ways[0].begin(), ways[0].end());
      } catch (const Error&) {
        if (!first_error) first_error = std::current_exception();
      }
    }
    if (offers.empty() && first_error) std::rethrow_exception(first_error);
    if (doubt.line == 0) ask(fmt::format("{}: {}.", text.name(), doubt.reason), offers);
    ask(fmt::format("{}, line {}: {}.", text.name(), doubt.line, doubt.reason), offers, doubt.line);
  }
};

}  // namespace

std::vector<std::string> read_or_ask(const InputFile& file, const FileOptions& options,
                                     Settings settings, const Limits& limits, bool explain,
                                     const Reader& read) {
  settings.insert({{"sheet", {options.sheet}},
                   {"lines", {options.lines}},
                   {"comments", word_for(options.comments, "skip|read")},
                   {"totals", word_for(options.totals, "skip|read")}});
  std::erase_if(settings, [](const auto& each) { return join(each.second, "").empty(); });
  Attempts attempts{{file, options.encoding}, {}, limits, read};
  if (is_archive(attempts.text)) attempts.worksheets = read_workbook(attempts.text, limits);
  std::vector<std::string> explanation;
  try {
    try {
      attempts.attempt(settings, false);
    } catch (const Doubt& doubt) {
      if (attempts.sheet) explanation = std::move(attempts.sheet->explanation);
      attempts.ask_about(doubt, settings);
    }
  } catch (const Error& error) {
    if (explanation.empty() && attempts.sheet) explanation = attempts.sheet->explanation;
    if (!explain || explanation.empty()) throw;
    throw_error(error.kind(), message_of(error) + "\n" + join(explanation, "\n"), error.position());
  }
  if (explain) append(attempts.sheet->understood, attempts.sheet->explanation);
  return std::move(attempts.sheet->understood);
}

std::string first_of(const std::vector<std::string>& values, std::size_t most,
                     std::string_view separator) {
  std::vector<std::string> shown;
  for (std::size_t i = 0; i < std::min(values.size(), most + 1); ++i)
    shown.push_back(i == most ? "..." : shortened(values[i], 70));
  return join(shown, separator);
}

std::string decimal_mark_of(const Sheet& sheet, std::span<const Row> rows) {
  if (sheet.settings.contains("decimal_mark")) return sheet.setting("decimal_mark");
  std::optional<Doubt> doubt;
  for (const Row& row : rows) {
    for (const std::string& cell : row.cells) {
      const auto last = cell.find_last_of(".,");
      if (last == std::string::npos || !cell_share(cell)) continue;
      const bool point = cell[last] == '.';
      if (!may_be_grouped(cell))
        return point == (std::ranges::count(cell, cell[last]) == 1) ? "point" : "comma";
      // Spreadsheets that separate cells by semicolons have decimal commas, and so may one that is
      // pasted.
      if (!doubt && (!point || sheet.reader.separator() == ';' || sheet.reader.separator() == '\t'))
        doubt.emplace(row.line, quote(cell) + " could have a decimal mark or a thousands separator",
                      std::vector{given("decimal_mark", "point"), given("decimal_mark", "comma")});
    }
  }
  if (doubt) throw Doubt(*doubt);
  return "point";
}

std::string read_best(Sheet& sheet, const std::vector<Candidate>& candidates) {
  const auto rank = [&](const Candidate& each) {
    return std::pair(!each.option.empty() && std::ranges::includes(sheet.settings, each.option),
                     each.answer.standing);
  };
  const auto [asked, standing] = rank(*std::ranges::max_element(candidates, {}, rank));
  std::multimap<double, const Candidate*, std::greater<>> rivals;
  const bool alone = std::ranges::count(candidates, std::pair(asked, standing), rank) == 1;
  for (const Candidate& each : candidates) {
    if (rank(each) == std::pair(asked, standing))
      rivals.emplace(alone || standing == refused || !each.likelihood ? 0 : each.likelihood(),
                     &each);
  }
  const auto [highest, best] = *rivals.begin();
  std::vector<Settings> ways;
  for (const auto& [likelihood, each] : rivals) {
    if (likelihood > highest - overwhelming) ways.push_back(each->option);
  }
  const bool taken = asked || (standing != refused && ways.size() == 1);
  for (const Candidate& each : candidates) {
    const auto rival = std::ranges::find(rivals, &each, [](auto& entry) { return entry.second; });
    const bool behind = rival != rivals.end() && rival->first < highest;
    sheet.explanation.push_back(
        fmt::format("{}: {} ({}). {}.{}", taken && &each == best ? "Taken" : "Left", each.shape,
                    word_for(std::optional(each.answer.standing), "refused|possible|declared")[0],
                    each.answer.reason,
                    behind ? fmt::format(" The odds against it are 10^{:.1f} to 1.",
                                         (highest - rival->first) / std::log(10.0))
                           : ""));
  }
  if (!taken && standing != refused) throw Doubt(0, "it can be read in several ways", ways);
  if (!taken || !best->read)
    fail("{} cannot be read as {}. {}. {} shows what else was tried.", sheet.reader.name(),
         best->shape, best->answer.reason, mention("explain"));
  best->read();
  return best->shape;
}

}  // namespace kybos::readers
