#pragma once

#include <string>
#include <string_view>

namespace kybos {

// The text as a string of JSON, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace kybos
