#pragma once

#include <istream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/input_file.hpp"

namespace kybos::table {

// The first and the last line of each run that is to be read, in rising order.
using LineRuns = std::vector<std::pair<std::size_t, std::size_t>>;

// A file's text in chunks of UTF-8. A byte-order mark says what its bytes are, or else `encoding`
// does, or else they are UTF-8. Its start can be read again, even from a pipe.
class Decoder {
 public:
  Decoder(const InputFile& file, std::string encoding);

  // Appends the next chunk to text that starts on this line. False at the end.
  bool read(std::string& out, std::size_t line = 1);
  // Goes back to the start. If there are runs, all other lines are then empty.
  void rewind(LineRuns runs = {});
  // Makes all of the text, and not only its start, last for another reading.
  void keep_all() { most_kept_ = SIZE_MAX; }

  // Before anything is read: whether the file starts with these bytes, and all its bytes.
  [[nodiscard]] bool starts_with(std::string_view start) const { return bytes_.starts_with(start); }
  std::string take_bytes(double most);

  [[nodiscard]] const std::string& name() const { return name_; }
  // The share that has been read, or 0 if the size is not known.
  [[nodiscard]] double fraction() const { return size_ > 0 ? consumed_ / size_ : 0; }

 private:
  bool read_bytes();
  void decode(std::string& out, std::size_t line);
  void empty_other_lines(std::string& out, std::size_t start);

  std::string name_;
  std::string encoding_;
  std::unique_ptr<std::istream> in_;
  std::shared_ptr<void> converter_;  // Null for UTF-8, which is only checked
  std::string bytes_;                // Read, and not yet decoded
  std::string kept_;
  std::size_t most_kept_ = 1U << 21U;
  std::size_t given_ = 0;  // Since the start
  bool has_gap_ = false;   // Text has gone by that was not kept
  LineRuns runs_;
  std::size_t line_ = 1;  // Counted only if there are runs
  char line_end_ = '\n';
  double size_ = 0;
  double consumed_ = 0;
};

}  // namespace kybos::table
