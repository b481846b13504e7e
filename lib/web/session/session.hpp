#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "base/mention.hpp"
#include "kybos/control.hpp"
#include "session/folder.hpp"

namespace kybos::web {

// What one worker of the page runs. Requests and replies are JSON, as page/protocol.ts describes
// them. Every error is a reply.
class Session {
 public:
  explicit Session(std::function<void(const Progress&)> progress);

  // A file that the next command may read.
  void add_file(const std::string& name, std::string bytes);

  // Runs a command, and keeps its report. The content is then the report's first page.
  std::string run(const std::string& request);

  // Makes the content another file of the report's folder, such as "rowett/matrix.csv".
  std::string open(const std::string& name);

  // Makes the content the ranked options of the last report's game, in this situation.
  std::string ask_at(const std::string& situation);

  // The names that a request would sweep, with their values.
  [[nodiscard]] std::string names(const std::string& request) const;

  [[nodiscard]] const std::string& content() const { return content_; }

 private:
  std::function<void(const Progress&)> progress_;
  std::map<std::string, std::string> files_;
  Spelling spelling_ = spell_for_cpp;
  std::unique_ptr<Folder> folder_;
  std::string content_;
};

// Whether the text could be answered as it stands.
bool is_expression(const std::string& text);

}  // namespace kybos::web
