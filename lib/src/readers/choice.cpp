#include "readers/choice.hpp"

namespace kybos::readers {
namespace {

[[noreturn]] void fail_among(const Sheet& sheet, const std::vector<const Candidate*>& survivors) {
  std::string ways;
  for (const Candidate* each : survivors)
    ways += fmt::format("\n  {}: {}. {}.", each->option, each->shape, each->answer.reason);
  fail("{} can be read in {} ways. Choose one:{}", sheet.reader.name(), survivors.size(), ways);
}

// The nearest reading is one that a single line rules out, or else the first, which is the
// plainest.
[[noreturn]] void fail_nearest(const Sheet& sheet, const std::vector<const Candidate*>& all) {
  const auto near = std::ranges::find_if(all, [](auto each) { return each->answer.line > 0; });
  const Candidate& nearest = near == all.end() ? *all[0] : **near;
  sheet.reader.fail_at(near == all.end() ? sheet.lines[sheet.titles].line : nearest.answer.line,
                       "this cannot be read as {}. {}. {} shows what else was tried.",
                       nearest.shape, nearest.answer.reason, mention("explain"));
}

}  // namespace

std::string read_survivor(Sheet& sheet, const std::vector<Candidate>& candidates,
                          const std::string& given, bool explain) {
  const auto is_asked = [&](const Candidate& each) {
    return !given.empty() && each.option == given;
  };
  const auto rank = [&](const Candidate& each) {
    return std::pair(is_asked(each), each.answer.standing);
  };
  const auto best = rank(*std::ranges::max_element(candidates, {}, rank));
  std::vector<const Candidate*> survivors;
  for (const Candidate& each : candidates) {
    if (rank(each) == best && (!best.first || survivors.empty())) survivors.push_back(&each);
  }
  const bool any = best.first || best.second != refused;
  std::vector<std::string> explanation;
  for (const Candidate& each : candidates) {
    const bool taken = any && survivors == std::vector{&each};
    constexpr std::array words{"refused", "possible", "declared"};
    explanation.push_back(fmt::format("{}: {} ({}{}). {}.", taken ? "Taken" : "Left", each.shape,
                                      words.at(std::size_t(each.answer.standing)),
                                      taken && best.first ? ", and chosen by " + given : "",
                                      each.answer.reason));
  }
  if (explain) explanation.insert(explanation.begin(), sheet.description());
  try {
    if (!any) fail_nearest(sheet, survivors);
    if (survivors.size() > 1) fail_among(sheet, survivors);
    survivors[0]->read();
  } catch (const Error& error) {
    if (!explain) throw;
    throw_error(error.kind(), message_of(error) + "\n" + join(explanation, "\n"), error.position());
  }
  if (explain) append(sheet.understood, explanation);
  return survivors[0]->shape;
}

}  // namespace kybos::readers
