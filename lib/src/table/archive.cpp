#include "table/archive.hpp"

#include <minizip/unzip.h>

#include <algorithm>
#include <cstring>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"

namespace kybos::table {
namespace {

// It stops at a depth that no workbook has.
struct PrefixRemover : pugi::xml_tree_walker {
  template <typename Named>
  static void shorten(Named named) {
    if (const char* colon = std::strchr(named.name(), ':'))
      named.set_name(std::string(colon + 1).c_str());
  }
  bool for_each(pugi::xml_node& node) override {
    shorten(node);
    for (const pugi::xml_attribute attribute : node.attributes()) shorten(attribute);
    return depth() < 100;
  }
};

}  // namespace

Archive::Archive(Decoder& file, const Limits& limits)
    : name_(file.name()), most_bytes_(limits.memory / 10), bytes_(file.take_bytes(most_bytes_)) {
  if (as_double(bytes_.size()) > most_bytes_) charge(as_double(bytes_.size()));
  // minizip reads through these, so that the archive may come from a pipe or a web page.
  using Offset = std::invoke_result_t<tell_file_func, void*, void*>;
  zlib_filefunc_def memory{};
  memory.opaque = this;
  memory.zopen_file = [](void* self, const char* /*name*/, int /*mode*/) { return self; };
  memory.zread_file = [](void* self, void* /*stream*/, void* out, auto size) -> decltype(size) {
    Archive& archive = *static_cast<Archive*>(self);
    const std::size_t read = archive.bytes_.copy(static_cast<char*>(out), size, archive.at_);
    archive.at_ += read;
    return read;
  };
  memory.ztell_file = [](void* self, void* /*stream*/) {
    return static_cast<Offset>(static_cast<Archive*>(self)->at_);
  };
  memory.zseek_file = [](void* self, void* /*stream*/, auto offset, int origin) -> Offset {
    Archive& archive = *static_cast<Archive*>(self);
    const std::size_t size = archive.bytes_.size();
    const std::size_t at = offset + (origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                     : origin == ZLIB_FILEFUNC_SEEK_CUR ? archive.at_
                                                                        : size);
    archive.at_ = std::min(at, size);
    return at <= size ? 0 : -1;
  };
  memory.zclose_file = memory.zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; };
  zip_.reset(unzOpen2("", &memory), unzClose);
  if (!zip_) fail_damaged();
}

bool Archive::has(const std::string& part) {
  return unzLocateFile(zip_.get(), part.c_str(), {}) == UNZ_OK;
}

pugi::xml_node Archive::read(const std::string& part, pugi::xml_document& document) {
  unz_file_info info{};
  if (!has(part) ||
      unzGetCurrentFileInfo(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK)
    fail_damaged();
  // No more is unpacked than it declares. The checksum fails if there was more.
  charge(as_double(info.uncompressed_size));
  std::string text(info.uncompressed_size, '\0');
  if (unzOpenCurrentFile(zip_.get()) != UNZ_OK ||
      unzReadCurrentFile(zip_.get(), text.data(), text.size()) != std::ssize(text) ||
      unzCloseCurrentFile(zip_.get()) != UNZ_OK)
    fail_damaged();
  // Bare tags take up to sixteen times their size once they are parsed, and others far less.
  charge(std::max(0.0, 6.4 * as_double(std::ranges::count(text, '<')) - as_double(text.size())));
  if (!document.load_buffer(text.data(), text.size(),
                            pugi::parse_default | pugi::parse_ws_pcdata_single))
    fail_damaged();
  PrefixRemover remover;
  if (!document.traverse(remover)) fail_damaged();
  return document.document_element();
}

void Archive::charge(double bytes) {
  if ((unpacked_ += bytes) > most_bytes_)
    refuse("{} unpacks to more than {:g} MB, a tenth of {}. Raise that, or save the sheet as CSV.",
           name_, most_bytes_ / 1e6, mention("max_memory"));
}

void Archive::fail_damaged() const {
  fail("{} is damaged, or is no .xlsx or .ods workbook. Save it again, or as CSV.", name_);
}

}  // namespace kybos::table
