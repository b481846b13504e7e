#include "report/presentation.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

#include <utility>

#include "report/shown.hpp"

namespace kybos {
namespace {

void set_presentation(Report& report, Presentation presentation) {
  report.notes.clear();
  for (const std::string& note : presentation.notes)
    report.notes.push_back(spell(note, presentation.spelling));
  report.presentation = std::make_shared<Presentation>(std::move(presentation));
}

}  // namespace

void present(Report& report, std::function<View()> view, std::function<Charts()> charts) {
  set_presentation(report, {std::move(view), std::move(charts), report.notes});
}

void amend(Report& report, const std::function<void(Presentation&)>& change) {
  if (!report.presentation) present(report, [bare = report] { return render::view_of(bare); });
  Presentation presentation = *report.presentation;
  change(presentation);
  set_presentation(report, std::move(presentation));
}

void introduce(Report& report, const std::vector<std::string>& sentences) {
  amend(report, [&](Presentation& presentation) {
    presentation.view = [rest = presentation.view, sentences] {
      View view = rest();
      view.lead.insert(view.lead.begin(), sentences.begin(), sentences.end());
      return view;
    };
  });
}

void say_if_cut(View& view, std::size_t shown, std::size_t all, std::string_view things) {
  if (shown >= all) return;
  view.findings.push_back(fmt::format("Only the first {} of {} {} are shown. {} gives them all.",
                                      shown, grouped(all), things, mention("format", "csv")));
}

void say_if_cut(Charts& charts, std::size_t shown, std::size_t all, std::string_view things) {
  if (shown >= all) return;
  for (Chart& chart : charts)
    chart.caption +=
        fmt::format(" Only the first {} of {} {} are drawn.", shown, grouped(all), things);
}

void respell(Report& report, const Spelling& spelling) {
  for (Report& part : report.parts) respell(part, spelling);
  amend(report, [&](Presentation& presentation) { presentation.spelling = spelling; });
}

}  // namespace kybos
