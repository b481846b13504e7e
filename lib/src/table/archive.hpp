#pragma once

#include <memory>
#include <pugixml.hpp>
#include <string>

#include "kybos/control.hpp"
#include "table/decoder.hpp"

namespace kybos::table {

// A zip archive of XML. All that is unpacked from it may take a tenth of the limit on memory.
class Archive {
 public:
  Archive(Decoder& file, const Limits& limits);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  bool has(const std::string& part);
  // Its root element. Elements and attributes lose the prefixes of their namespaces.
  pugi::xml_node read(const std::string& part, pugi::xml_document& document);
  // Counts text that repeats what has been unpacked.
  void charge(double bytes);
  [[noreturn]] void fail_damaged() const;

 private:
  std::string name_;
  double most_bytes_;
  double unpacked_ = 0;
  std::string bytes_;
  std::size_t at_ = 0;
  std::shared_ptr<void> zip_;
};

}  // namespace kybos::table
