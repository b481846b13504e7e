#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/input_file.hpp"

// The files that kybos saves to read back: JSON with a format name, a version and a checksum.
namespace kybos {

std::string saved_json(std::string_view format, int version, const nlohmann::json& content);
void save_json(const std::filesystem::path& path, std::string_view format, int version,
               const nlohmann::json& content);

// Hands the content to `read`. A file of another format, of a later version, or with any damage is
// refused, and so is one that lacks what `read` looks for.
void load_json(const InputFile& file, std::string_view format, int version,
               const std::function<void(const nlohmann::json&)>& read);

}  // namespace kybos
