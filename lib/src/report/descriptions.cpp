#include "report/descriptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/numerals.hpp"

namespace kybos::render {
namespace {

constexpr std::size_t most_spoken = 21;

std::string sentence_of(std::vector<std::string> items) {
  if (items.size() > most_spoken) {
    const std::size_t rest = items.size() - most_spoken;
    items.resize(most_spoken);
    items.push_back(fmt::format("and {} more", rest));
  }
  return items.empty() ? "" : join(items, "; ") + ".";
}

// Of many points, a few that are evenly spread, with the first and the last.
std::string words_for(const Plot& plot, const Plot::Series& series) {
  const std::size_t size = series.points.size();
  const std::size_t spoken = std::min(size, most_spoken);
  std::vector<std::string> items;
  for (std::size_t i = 0; i < spoken; ++i) {
    const Plot::Point& point = series.points[spoken == size ? i : i * (size - 1) / (spoken - 1)];
    items.push_back(fmt::format("{}: {}",
                                plot.categories.empty()
                                    ? fmt::format("{:.10g}", point.x)
                                    : plot.categories[static_cast<std::size_t>(point.x)],
                                plot.percent_y ? percent(point.y) : rounded(point.y)));
  }
  return fmt::format("{}{}{}", series.name.empty() ? "" : series.name + ". ",
                     spoken < size ? "Some of the points: " : "", sentence_of(items));
}

std::string words_for(const Plot& plot) {
  std::vector<std::string> sentences{fmt::format(
      "A chart of {}{}.", plot.y_label, plot.x_label.empty() ? "" : ", by " + plot.x_label)};
  if (!plot.reference_name.empty())
    sentences.push_back("A line marks " + plot.reference_name + ".");
  for (const Plot::Series& series : plot.series) {
    if (series.mark != Plot::Mark::band) sentences.push_back(words_for(plot, series));
  }
  return join(sentences, " ");
}

std::string words_for(const GridMap& map) {
  constexpr std::size_t most_squares = 150;
  std::vector<std::string> keys;
  for (const auto& [sample, meaning] : map.legend)
    keys.push_back(sample.text.empty() ? meaning : sample.text + ": " + meaning);
  std::string words = fmt::format("A grid of {} and {}. {}", counted(map.rows.size(), "row"),
                                  counted(map.columns.size(), "column"), sentence_of(keys));
  if (map.rows.size() * map.columns.size() > most_squares) return words;
  words += fmt::format(" Columns, {}: {}.", map.column_name, join(map.columns, ", "));
  for (std::size_t row = 0; row < map.rows.size(); ++row) {
    std::vector<std::string> texts;
    for (const GridMap::Square& square : map.squares[row])
      texts.push_back(square.shade ? square.text : "blank");
    words += fmt::format(" Row {} {}: {}.", map.row_name, map.rows[row], join(texts, ", "));
  }
  return words;
}

// One column, from the bottom, as runs of one region.
std::string words_for_column(const RegionMap& map, std::size_t column) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, end = 1; first < map.rows.size(); first = end++) {
    const int region = map.rows[first][column];
    while (end < map.rows.size() && map.rows[end][column] == region) ++end;
    if (region == RegionMap::blank) continue;
    runs.push_back(fmt::format(
        "{} at {} {}{}",
        region == RegionMap::grey ? map.grey_region : map.regions[static_cast<std::size_t>(region)],
        map.up.name, map.up.values[first], end - first > 1 ? " to " + map.up.values[end - 1] : ""));
  }
  return fmt::format("Where {} is {}: {}", map.across.name, map.across.values[column],
                     runs.empty() ? "blank." : sentence_of(runs));
}

std::string words_for(const RegionMap& map) {
  constexpr std::size_t most_columns = 6;
  const auto extent = [](const RegionMap::Axis& axis) {
    return fmt::format("{} from {} to {}", axis.name, axis.values.front(), axis.values.back());
  };
  std::vector<std::string> sentences{fmt::format("A map of {}, by {} and {}.", map.legend_title,
                                                 extent(map.across), extent(map.up))};
  const std::size_t size = map.across.values.size();
  const std::size_t spoken = std::min(size, most_columns);
  for (std::size_t i = 0; i < spoken; ++i)
    sentences.push_back(words_for_column(map, spoken == size ? i : i * (size - 1) / (spoken - 1)));
  return join(sentences, " ");
}

std::string words_for(const NamedBars& chart) {
  std::vector<std::string> items;
  for (const auto& [name, chance, rolled] : chart.bars)
    items.push_back(name + ": " + percent(chance) + (rolled ? ", rolled " + percent(*rolled) : ""));
  return (chart.heading.empty() ? "" : chart.heading + ". ") + sentence_of(items);
}

std::string words_for(const StackedBars& chart) {
  std::vector<std::string> items;
  for (const auto& [name, shares] : chart.bars) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (shares[i] > 0) parts.push_back(chart.parts[i].name + " " + percent(shares[i]));
    }
    items.push_back(name + ": " + join(parts, ", "));
  }
  return sentence_of(items);
}

std::string words_for(const ArrowDiagram& diagram) {
  std::vector<std::string> sentences;
  for (const auto& [title, arrows] : diagram.sides) {
    std::vector<std::string> items;
    for (const ArrowDiagram::Arrow& arrow : arrows)
      items.push_back(fmt::format("{} beats {}, winning {}", diagram.names[arrow.from],
                                  diagram.names[arrow.to], brief_percent(arrow.win, 2)));
    sentences.push_back(
        fmt::format("With {}: {}", title, items.empty() ? "no arrows." : sentence_of(items)));
  }
  return join(sentences, " ");
}

std::string words_for(const DiceDiagram& diagram) {
  const bool is_ring = diagram.layout == DiceDiagram::Layout::ring;
  std::vector<std::string> arrows;
  for (std::size_t i = 0; i < diagram.labels.size(); ++i)
    arrows.push_back(fmt::format("{} beats {}, {}", diagram.dice[is_ring ? i : 0].name,
                                 diagram.dice[(i + 1) % diagram.dice.size()].name,
                                 diagram.labels[i]));
  std::vector<std::string> dice;
  for (const auto& [name, faces] : diagram.dice) {
    if (!faces.empty() && faces.size() <= most_spoken)
      dice.push_back(fmt::format("{} has {}", name, fmt::join(faces, ", ")));
  }
  return sentence_of(arrows) + " " + sentence_of(dice);
}

std::string words_for(const Net& net) {
  return fmt::format("A net to fold into a die with the faces {}.", fmt::join(net.faces, ", "));
}

}  // namespace

std::string description_of(const Panel& panel) {
  return std::visit([](const auto& each) { return words_for(each); }, panel);
}

}  // namespace kybos::render
