#include "base/system.hpp"

#include <sched.h>
#include <unistd.h>

#include <boost/locale/encoding_utf.hpp>
#include <clocale>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <fstream>
#include <thread>

#include "base/text.hpp"

namespace kybos {

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::thread::hardware_concurrency();
}

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

double resident_bytes() {
  double mapped = 0;
  double resident = 0;
  double of_files = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> of_files;
  return (resident - of_files) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

bool is_standard_error_a_terminal() { return isatty(STDERR_FILENO) != 0; }

void use_plain_streams() {}

namespace {

// The C library's functions on wide characters follow the thread's locale, which is not the
// library's to depend on. While this lives, they know Unicode.
class UnicodeLocale {
 public:
  UnicodeLocale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    before_ = uselocale(utf8);
  }
  ~UnicodeLocale() { uselocale(before_); }
  UnicodeLocale(const UnicodeLocale&) = delete;
  UnicodeLocale& operator=(const UnicodeLocale&) = delete;

 private:
  locale_t before_;
};

std::wstring widened(std::string_view text) {
  return boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

}  // namespace

std::size_t width(std::string_view text) {
  if (characters(text) == text.size()) return text.size();
  const UnicodeLocale unicode;
  std::size_t columns = 0;
  for (const wchar_t c : widened(text)) columns += std::abs(wcwidth(c));
  return columns;
}

std::string lowered_letter(std::string_view character) {
  constexpr wchar_t first_accent = 0x300;
  constexpr wchar_t last_accent = 0x36F;
  const UnicodeLocale unicode;
  const wchar_t c = widened(character)[0];
  if (std::iswalpha(c) == 0 && (c < first_accent || c > last_accent)) return {};
  return boost::locale::conv::utf_to_utf<char>(
      std::wstring(1, static_cast<wchar_t>(std::towlower(c))));
}

}  // namespace kybos
