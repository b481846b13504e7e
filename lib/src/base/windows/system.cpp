#include "base/system.hpp"

// clang-format off
#include <windows.h>
#include <psapi.h>
// clang-format on
#include <fcntl.h>
#include <io.h>

#include <boost/locale/encoding_utf.hpp>
#include <cstdio>
#include <ctime>
#include <thread>

namespace kybos {
namespace {

std::wstring widened(std::string_view text) {
  return boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

WORD type_of(wchar_t c, DWORD kind) {
  WORD type = 0;
  GetStringTypeW(kind, &c, 1, &type);
  return type;
}

bool is_terminal(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

}  // namespace

unsigned available_cores() { return std::thread::hardware_concurrency(); }

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

double resident_bytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return static_cast<double>(memory.WorkingSetSize);
}

bool is_standard_error_a_terminal() { return is_terminal(STD_ERROR_HANDLE); }

void use_plain_streams() {
  for (FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleCP(CP_UTF8);
  SetConsoleOutputCP(CP_UTF8);
  // The progress bar clears its line with an escape code.
  if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0)
    SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// A character beyond 16 bits, such as an emoji, has two halves, and takes a column for each.
std::size_t width(std::string_view text) {
  constexpr WORD east_asian = C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA | C3_FULLWIDTH;
  std::size_t columns = 0;
  for (const wchar_t c : widened(text)) {
    const WORD type = c < 0x300 ? 0 : type_of(c, CT_CTYPE3);
    const bool is_wide = (type & east_asian) != 0 && (type & C3_HALFWIDTH) == 0;
    columns += (type & C3_NONSPACING) != 0 ? 0 : is_wide ? 2 : 1;
  }
  return columns;
}

std::string lowered_letter(std::string_view character) {
  constexpr wchar_t first_accent = 0x300;
  constexpr wchar_t last_accent = 0x36F;
  std::wstring wide = widened(character);
  if ((type_of(wide[0], CT_CTYPE1) & C1_ALPHA) == 0 &&
      (wide[0] < first_accent || wide[0] > last_accent))
    return {};
  const int size = static_cast<int>(wide.size());
  LCMapStringW(LOCALE_INVARIANT, LCMAP_LOWERCASE, wide.data(), size, wide.data(), size);
  return boost::locale::conv::utf_to_utf<char>(wide);
}

}  // namespace kybos
