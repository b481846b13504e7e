#include "table/decoder.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "base/whole_file.hpp"

namespace kybos::table {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t chunk_bytes = 1U << 18U;

// Null if iconv knows no such encoding.
std::shared_ptr<void> converter_from(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return nullptr;
  return {converter, iconv_close};
}

// These append the whole characters that the bytes start with, and return how many bytes those are.
std::size_t convert(void* converter, std::string bytes, std::string& out) {
  std::string text(4 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &left, &to, &room);
  out.append(text.data(), to);
  return bytes.size() - left;
}

std::size_t copy_utf8(std::string_view bytes, std::string& out) {
  unsigned char bits = 0;
  for (const unsigned char byte : bytes) bits |= byte;
  std::size_t end = bits < 0x80 ? bytes.size() : 0;
  for (std::size_t size = 1; end < bytes.size() && size > 0; end += size)
    size = static_cast<unsigned char>(bytes[end]) < 0x80 ? 1 : character_size(bytes.substr(end));
  out += bytes.substr(0, end);
  return end;
}

// What some usual encodings make of the bytes at which another has failed.
std::vector<Offer> encodings_for(std::string_view bytes, bool has_zeros) {
  std::vector<Offer> offers;
  const char* names = has_zeros
                          ? "utf-16le utf-16be"
                          : "windows-1252 windows-1250 windows-1251 cp932 gbk euc-kr macintosh";
  for (const std::string& name : split(names, " ")) {
    const auto converter = converter_from(name);
    std::string text;
    if (converter && convert(converter.get(), std::string(bytes), text) == bytes.size() &&
        text.find('\0') == std::string::npos)
      offers.push_back({mention("encoding", name), quote(text)});
  }
  return offers;
}

}  // namespace

Decoder::Decoder(const InputFile& file, std::string encoding)
    : name_(file.name()), encoding_(std::move(encoding)), in_(file.open()), size_(file.size()) {
  read_bytes();
  for (const auto& [mark, name] : {std::pair{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                   {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                   {"\xFF\xFE"sv, "UTF-16LE"},
                                   {"\xFE\xFF"sv, "UTF-16BE"},
                                   {"\xEF\xBB\xBF"sv, ""}}) {
    if (!starts_with(mark)) continue;
    bytes_.erase(0, mark.size());
    encoding_ = name;
    break;
  }
  if (!encoding_.empty() && !(converter_ = converter_from(encoding_)))
    fail("{}: {} is no encoding that is known here. Try one such as windows-1252 or shift_jis.",
         mention("encoding"), quote(encoding_));
}

bool Decoder::read_bytes() {
  const std::size_t held = bytes_.size();
  bytes_.resize(held + chunk_bytes);
  in_->read(&bytes_[held], chunk_bytes);
  if (in_->bad()) fail_io("read", name_, errno);
  bytes_.resize(held + in_->gcount());
  consumed_ += as_double(in_->gcount());
  return in_->gcount() > 0;
}

std::string Decoder::take_bytes(double most) {
  while (as_double(bytes_.size()) <= most && read_bytes()) {
  }
  return std::move(bytes_);
}

void Decoder::decode(std::string& out, std::size_t line) {
  const std::size_t start = out.size();
  const std::size_t used =
      converter_ ? convert(converter_.get(), bytes_, out) : copy_utf8(bytes_, out);
  const bool has_zero = converter_ ? out.find('\0', start) != std::string::npos
                                   : bytes_.find('\0') != std::string::npos;
  // The last few bytes may be the start of a character that the next chunk ends.
  if (!has_zero && (used == bytes_.size() || (used + 4 > bytes_.size() && *in_))) {
    bytes_.erase(0, used);
    return;
  }
  if (has_zero)
    ask(name_ + " is not a text file. Save it as CSV, .xlsx or .ods.",
        bytes_[0] == 0 || bytes_[1] == 0 ? encodings_for(bytes_.substr(0, 40), true)
                                         : std::vector<Offer>());
  line += std::ranges::count(out, out.find('\n') == std::string::npos ? '\r' : '\n');
  const std::size_t first = bytes_.find_last_of("\r\n", used) + 1;
  const std::string rest = bytes_.substr(first, bytes_.find_first_of("\r\n", used) - first);
  ask(fmt::format(
          "{}, line {}: this is not {}. Save the file as UTF-8, or name its encoding with {}.",
          name_, line, converter_ ? printable(encoding_) : "UTF-8", mention("encoding")),
      encodings_for(rest, false), line);
}

bool Decoder::read(std::string& out, std::size_t line) {
  const std::size_t start = out.size();
  if (given_ < kept_.size()) {
    out.append(kept_, given_, chunk_bytes);
  } else {
    if ((has_gap_ && given_ == kept_.size()) ||
        (bytes_.size() < 4 && !read_bytes() && bytes_.empty()))
      return false;
    decode(out, line);
    has_gap_ = has_gap_ || kept_.size() > most_kept_;
    if (!has_gap_) kept_.append(out, start);
  }
  if (given_ == 0) line_end_ = out.find('\n', start) == std::string::npos ? '\r' : '\n';
  given_ += out.size() - start;
  if (runs_.empty()) return true;
  const bool goes_on = line_ <= runs_.back().second;
  empty_other_lines(out, start);
  return goes_on;
}

void Decoder::empty_other_lines(std::string& out, std::size_t start) {
  auto run = runs_.begin();
  for (const char c : out.substr(start)) {
    while (run != runs_.end() && run->second < line_) ++run;
    if (c == line_end_ || (run != runs_.end() && run->first <= line_)) out[start++] = c;
    line_ += c == line_end_ ? 1 : 0;
  }
  out.resize(start);
}

void Decoder::rewind(LineRuns runs) {
  runs_ = std::move(runs);
  given_ = 0;
  line_ = 1;
}

}  // namespace kybos::table
