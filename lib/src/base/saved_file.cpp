#include "base/saved_file.hpp"

#include <boost/crc.hpp>
#include <istream>
#include <ostream>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos {
namespace {

// Of the content alone, so that a file keeps its checksum when it is indented or gets CRLF.
std::string checksum(const nlohmann::json& content) {
  const std::string text = content.dump();
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

}  // namespace

std::string saved_json(std::string_view format, int version, const nlohmann::json& content) {
  return fmt::format(R"({{"format":"{}","version":{},"crc32":"{}","content":{}}})"
                     "\n",
                     format, version, checksum(content), content.dump());
}

void save_json(const std::filesystem::path& path, std::string_view format, int version,
               const nlohmann::json& content) {
  write_whole(path, [&](std::ostream& out) { out << saved_json(format, version, content); });
}

void load_json(const InputFile& file, std::string_view format, int version,
               const std::function<void(const nlohmann::json&)>& read) {
  const std::string name = file.name();
  const auto in = file.open();
  const auto shallow = [&](int depth, auto&&... /*event*/) {
    constexpr int deepest = 16;
    if (depth > deepest) fail("{} is not a {} file.", name, format);
    return true;
  };
  try {
    const auto saved = nlohmann::json::parse(*in, shallow);
    if (saved.at("format").get<std::string>() != format) fail("{} is not a {} file.", name, format);
    if (const int found = saved.at("version").get<int>(); found < 1 || found > version) {
      fail("{} has format version {}, and this kybos reads up to {}. Use a newer kybos.", name,
           found, version);
    }
    if (saved.at("crc32") != checksum(saved.at("content")))
      fail("{} is damaged: its checksum does not match.", name);
    read(saved.at("content"));
  } catch (const nlohmann::json::exception&) {
    fail("{} is damaged, or is not a {} file.", name, format);
  }
}

}  // namespace kybos
