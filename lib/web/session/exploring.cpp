#include "session/exploring.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/curves.hpp"
#include "report/shown.hpp"

namespace kybos::web {
namespace {

nlohmann::json described_curve(const Curves::Curve& curve, ColumnStyle style) {
  nlohmann::json json{{"name", curve.name},
                      {"points", nlohmann::json::array()},
                      {"unlisted", render::shown(curve.unlisted, style)}};
  if (curve.body) json["body"] = *curve.body;
  for (const auto& [place, adjoins, values] : curve.points) {
    std::vector<double> heights;
    std::vector<std::string> texts;
    for (const Cell& value : values) {
      heights.push_back(height_of(value));
      texts.push_back(render::shown(value, style));
    }
    json["points"].push_back(
        {{"place", place}, {"adjoins", adjoins}, {"heights", heights}, {"texts", texts}});
  }
  return json;
}

nlohmann::json described_curves(const Curves& curves, bool is_sweep) {
  constexpr std::array shapes{"line", "exactly", "at_least", "at_most"};
  nlohmann::json json{{"is_sweep", is_sweep},
                      {"x_label", curves.x_label},
                      {"is_percent", curves.style != ColumnStyle::plain},
                      {"remark", trim(curves.remark)}};
  if (curves.target) json["target"] = *curves.target;
  for (const auto& [name, shape] : curves.readings)
    json["readings"].push_back(
        {{"name", name}, {"shape", shapes.at(static_cast<std::size_t>(shape))}});
  for (const Curves::Place& place : curves.places) {
    json["places"].push_back({{"ends", {place.low.x, place.high.x}},
                              {"texts", std::array{place.low.text, place.high.text}},
                              {"is_drawn", place.is_drawn}});
  }
  for (const Curves::Curve& curve : curves.curves)
    json["curves"].push_back(described_curve(curve, curves.style));
  return json;
}

void take_out(const std::vector<std::string>& charts, Page& page) {
  const auto is_named = [&](const auto& each) {
    return std::ranges::count(charts, each.chart) > 0;
  };
  for (Passage& passage : page.passages) {
    std::erase_if(passage.pictures, is_named);
    std::erase_if(passage.view.tables, is_named);
  }
}

bool opens_sweep(const Passage& passage) { return passage.rank == Passage::Rank::sweep; }

}  // namespace

nlohmann::json take_curves(const Report& report, Page& page, std::string_view part) {
  const Presentation& presentation = *report.presentation;
  auto all = nlohmann::json::array();
  const auto take = [&](const std::function<std::vector<Curves>()>& make, bool is_sweep) {
    for (const Curves& each : make ? make() : std::vector<Curves>()) {
      all.push_back(described_curves(each, is_sweep));
      take_out(each.charts, page);
    }
  };
  const bool has_sweep = opens_sweep(page.passages.front());
  if (has_sweep && part == "sweep") {
    page.passages.resize(1);
    View how_read{.lead = presentation.understood};
    render::spell_view(how_read, presentation.spelling);
    append(page.passages[0].view.findings, how_read.lead);
  } else {
    take(presentation.outcome_curves, false);
  }
  // A sweep of tests or labels has nothing else to show.
  if (has_sweep && part == "results" && !all.empty())
    page.passages.erase(page.passages.begin());
  else
    take(presentation.sweep_curves, true);
  return all;
}

}  // namespace kybos::web
