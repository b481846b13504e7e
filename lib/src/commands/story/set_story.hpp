#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/claims.hpp"
#include "commands/story/point.hpp"
#include "kybos/reports.hpp"

namespace kybos::reports::story {

// What the catalogue says of one of its sets. For a user's set there is only a title.
struct Publication {
  std::string title;
  std::vector<std::string> sources{};
  std::string family{};
  std::vector<std::string> front_page_points{};  // By their kinds
  std::vector<Claim> claims{};
  std::vector<Erratum> errata{};
};
Publication publication_of(const DiceSet& set, const Control& control);

// One set of a report, as its pages tell it.
class SetStory {
 public:
  SetStory(std::shared_ptr<Study> study, const Checking& checking, const Control& control);

  [[nodiscard]] Study& study() const { return *study_; }
  [[nodiscard]] const std::string& name() const { return study_->set().name(); }
  [[nodiscard]] const Publication& publication() const { return publication_; }

  // At least one, the most remarkable first. They are worked out on first use.
  const std::vector<Point>& points();
  // Those of the points.
  Charts charts();
  // `part` is the set's own report, which has the tables and the other charts.
  Page page(const Report& part);

 private:
  const Measurement& lead_measurement();
  Passage evidence(const Point& lead);
  [[nodiscard]] std::vector<Passage> details(const Report& part) const;

  std::shared_ptr<Study> study_;
  Checking checking_;
  Control control_;
  Publication publication_;
  std::vector<Point> points_;
  std::optional<Measurement> lead_measurement_;
};

// A point's heading where it stands alone.
std::string heading_of(const Point& point);
// How a family of checks came out, in one plain sentence.
std::string verdict_sentence(const stats::Family& checks, const Checking& checking);
// Says which dice of a large set were rolled.
std::string sampling_remark(const Study& study);

}  // namespace kybos::reports::story
