#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "report/site_files.hpp"

namespace kybos::web {

// The folder that the program would write for a report, with each file made when it is asked for.
// That costs nothing beforehand, so it also has the tables that the program gives only on request.
class Folder {
 public:
  Folder(Report report, const OutputOptions& options);
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;

  [[nodiscard]] std::string file(const std::string& name) const;
  // Its index.html. If a browser would be slow to show that, it has only the list of files.
  std::string first_page();
  // Changes that page as take_curves does.
  nlohmann::json curves(std::string_view part);

  [[nodiscard]] const Presentation& presentation() const { return *report_.presentation; }

 private:
  Report report_;
  render::Site site_;
  std::vector<render::PlannedFile> files_;
};

}  // namespace kybos::web
