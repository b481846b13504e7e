// Turns a file's bytes into UTF-8. The encodings are UTF-8, UTF-16, UTF-32 and Windows-1252, and
// that list does not grow.

#include "table/decoder.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <istream>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/formula.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos::table {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_bytes = 1U << 18U;

namespace utf = boost::locale::utf;

void append_utf8(std::string& out, utf::code_point code) {
  utf::utf_traits<char>::encode(code, std::back_inserter(out));
}

// Moves the whole characters of UTF-16 or UTF-32 from `bytes` to `out`. A broken one becomes
// U+FFFD: utf_to_utf would drop it, and so join the digits on either side into one number.
template <typename Unit>
void transcode(std::string& bytes, bool big_endian, std::string& out) {
  std::vector<Unit> units(bytes.size() / sizeof(Unit));
  std::copy_n(bytes.data(), units.size() * sizeof(Unit), reinterpret_cast<char*>(units.data()));
  using boost::endian::order;
  for (Unit& unit : units)
    boost::endian::conditional_reverse_inplace(unit, big_endian ? order::big : order::little,
                                               order::native);
  auto at = units.cbegin();
  while (at != units.cend()) {
    auto next = at;
    const utf::code_point code = utf::utf_traits<Unit>::decode(next, units.cend());
    if (code == utf::incomplete) break;
    append_utf8(out, code == utf::illegal ? 0xFFFD : code);
    at = code == utf::illegal ? at + 1 : next;
  }
  bytes.erase(0, (at - units.cbegin()) * sizeof(Unit));
}

char32_t from_windows_1252(unsigned char byte) {
  constexpr std::u16string_view specials =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(specials.size() == 32);
  return byte >= 0x80 && byte < 0xA0 ? specials[byte - 0x80] : byte;
}

void replace_all(std::string& text, std::string_view old, std::string_view fresh) {
  std::string result;
  std::size_t from = 0;
  for (auto at = text.find(old); at != std::string::npos;
       from = at + old.size(), at = text.find(old, from)) {
    result.append(text, from, at - from).append(fresh);
  }
  if (from > 0) text = result.append(text, from);
}

}  // namespace

Decoder::Decoder(const InputFile& file)
    : name_(file.name()), in_(file.open()), size_(file.size()) {}

Decoder::Decoder(Decoder&&) noexcept = default;
Decoder& Decoder::operator=(Decoder&&) noexcept = default;
Decoder::~Decoder() = default;

double Decoder::fraction() const { return size_ > 0 ? consumed_ / size_ : 0; }

bool Decoder::read(std::string& out) {
  const std::size_t kept = pending_.size();
  pending_.resize(kept + chunk_bytes);
  in_->read(&pending_[kept], chunk_bytes);
  if (in_->bad()) fail_io("read", name_, errno);
  pending_.resize(kept + in_->gcount());
  consumed_ += as_double(in_->gcount());
  if (in_->gcount() == 0) {
    if (kept > 0) fail("{} ends in the middle of a character. It may have been cut short.", name_);
    return false;
  }
  if (unit_ == 0) detect();
  const std::size_t start = out.size();
  decode(out);
  if (out.find('\0', start) != std::string::npos)
    fail("{} is not a text file. Save it as CSV or plain text.", name_);
  return true;
}

void Decoder::detect() {
  if (pending_.starts_with("PK\x03\x04") || pending_.starts_with("\xD0\xCF\x11\xE0")) {
    fail("{} is a spreadsheet's own file or an archive. Save it as CSV.", name_);
  }
  struct Mark {
    std::string_view bytes;
    std::size_t unit;
    bool big_endian;
  };
  constexpr std::array<Mark, 5> marks{{{"\xFF\xFE\0\0"sv, 4, false},
                                       {"\0\0\xFE\xFF"sv, 4, true},
                                       {"\xFF\xFE"sv, 2, false},
                                       {"\xFE\xFF"sv, 2, true},
                                       {"\xEF\xBB\xBF"sv, 1, false}}};
  for (const Mark& mark : marks) {
    if (!pending_.starts_with(mark.bytes)) continue;
    pending_.erase(0, mark.bytes.size());
    unit_ = mark.unit;
    big_endian_ = mark.big_endian;
    return;
  }
  // Without a mark, UTF-16 shows in digits and separators, which have a zero byte on one side.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < pending_.size(); ++i) zeros[i % 2] += pending_[i] == '\0' ? 1 : 0;
  big_endian_ = zeros[0] > zeros[1];
  unit_ = 4 * std::max(zeros[0], zeros[1]) > pending_.size() ? 2 : 1;
}

void Decoder::decode(std::string& out) {
  if (unit_ == 2) return transcode<std::uint16_t>(pending_, big_endian_, out);
  if (unit_ == 4) return transcode<std::uint32_t>(pending_, big_endian_, out);
  out += pending_;
  pending_.clear();
}

std::string clean(std::string_view cell) {
  std::string text;
  if (std::ranges::all_of(cell, [](char c) { return static_cast<unsigned char>(c) < 0x80; })) {
    text = cell;
  } else {
    while (!cell.empty()) {
      const std::size_t size = character_size(cell);
      if (size > 0)
        text += cell.substr(0, size);
      else
        append_utf8(text, from_windows_1252(cell[0]));
      cell.remove_prefix(std::max<std::size_t>(size, 1));
    }
    for (const auto space : {"\u00a0"sv, "\u2009"sv, "\u202f"sv, "\u3000"sv})
      replace_all(text, space, " ");
    for (const auto invisible : {"\u200b"sv, "\ufeff"sv}) replace_all(text, invisible, "");
    replace_all(text, "\u2212", "-");
    // The full-width signs, point and digits of East Asian keyboards.
    for (const char c : "+-.0123456789"sv)
      replace_all(text, "\xEF\xBC" + std::string(1, static_cast<char>(c + 0x60)), {&c, 1});
  }
  return std::string(unguarded(trim(text)));
}

}  // namespace kybos::table
