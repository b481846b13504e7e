// The toolchain puts this before every file. For Windows, GCC 12 writes a path as UTF-8, but reads
// one as if each byte were a character. With this it reads UTF-8 too.
#pragma once

#include <filesystem>

#if _GLIBCXX_RELEASE == 12
template <>
inline auto std::filesystem::path::_S_convert(const char* first, const char* last) {
  return __detail::__wstr_from_utf8(std::string_view(first, last - first));
}
#endif
