#include "table/decoder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/formula.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"

namespace kybos::table {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_bytes = 1U << 18U;

void append_utf8(std::string& out, char32_t code) {
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
  const unsigned more =
      (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  constexpr std::array<unsigned, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(leads[more] | (code >> (6 * more)));
  for (unsigned i = more; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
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

Decoder::Decoder(const std::filesystem::path& path) : name_("standard input"), in_(&std::cin) {
  if (path == "-") return;
  name_ = printable(path.string());
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) fail_io("read", path, EISDIR);
  owned_ = std::make_unique<std::ifstream>(path, std::ios::binary);
  in_ = owned_.get();
  if (!*in_) fail_io("read", path, errno);
  const auto size = std::filesystem::file_size(path, error);
  size_ = error ? 0 : as_double(size);
}

Decoder::Decoder(std::string name, std::string_view text)
    : name_(std::move(name)),
      owned_(std::make_unique<std::istringstream>(std::string(text))),
      in_(owned_.get()) {}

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
  if (unit_ == 1) {
    out += pending_;
    pending_.clear();
    return;
  }
  const auto unit_at = [&](std::size_t at) {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit_; ++i)
      code =
          code << 8U | static_cast<unsigned char>(pending_[at + (big_endian_ ? i : unit_ - 1 - i)]);
    return code;
  };
  std::size_t at = 0;
  for (; at + unit_ <= pending_.size(); at += unit_) {
    char32_t code = unit_at(at);
    if (unit_ == 2 && code >= 0xD800 && code < 0xDC00) {
      if (at + 4 > pending_.size()) break;
      if (const char32_t low = unit_at(at + 2); low >= 0xDC00 && low < 0xE000) {
        code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
        at += 2;
      }
    }
    append_utf8(out, code);
  }
  pending_.erase(0, at);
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
