#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "base/input_file.hpp"

namespace kybos::table {

// A file's text in chunks, with any byte-order mark removed and UTF-16 or UTF-32 turned into UTF-8.
class Decoder {
 public:
  explicit Decoder(const InputFile& file);
  Decoder(Decoder&& other) noexcept;
  Decoder& operator=(Decoder&& other) noexcept;
  ~Decoder();

  // Appends the next chunk. False at the end.
  bool read(std::string& out);

  [[nodiscard]] const std::string& name() const { return name_; }
  // The share that has been read, or 0 if the size is not known.
  [[nodiscard]] double fraction() const;

 private:
  void detect();
  void decode(std::string& out);

  std::string name_;
  std::unique_ptr<std::istream> in_;
  std::string pending_;
  std::size_t unit_ = 0;  // Bytes in a code unit; 0 until the first chunk is seen
  bool big_endian_ = false;
  double size_ = 0;
  double consumed_ = 0;
};

// A cell as plain UTF-8. Bytes that are not UTF-8 are read as Windows-1252, special spaces and
// minus signs become plain ones, and the apostrophe that guards a formula is removed.
std::string clean(std::string_view cell);

}  // namespace kybos::table
