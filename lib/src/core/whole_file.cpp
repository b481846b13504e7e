#include "core/whole_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "core/text.hpp"
#include "kybos/error.hpp"

namespace kybos {
namespace {

bool sync_to_disk(const std::filesystem::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool synced = ::fsync(file) == 0;
  return ::close(file) == 0 && synced;
}

}  // namespace

void write_whole(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write,
                 bool durable) {
  std::error_code error;
  const auto existing = std::filesystem::status(path, error);
  if (std::filesystem::exists(existing) && !std::filesystem::is_regular_file(existing)) {
    throw Error(Error::Kind::io, fmt::format("cannot write {}: it exists and is not a plain file.",
                                             printable(path.string())));
  }
  std::random_device entropy;
  const auto temporary =
      path.parent_path() / fmt::format(".kybos-{:08x}{:08x}.tmp", entropy(), entropy());
  try {
    std::ofstream out(temporary, std::ios::binary);
    if (!out) fail_io("write", path, errno);
    out.exceptions(std::ios::badbit | std::ios::failbit);
    try {
      write(out);
      out.close();
    } catch (const std::ios::failure&) {
      fail_io("write", path, errno);
    }
    if (durable && !sync_to_disk(temporary)) fail_io("write", path, errno);
    std::filesystem::rename(temporary, path, error);
    if (error) fail_io("write", path, error.value());
  } catch (...) {
    std::filesystem::remove(temporary, error);
    throw;
  }
}

bool is_saved(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::file_size(path, error) > 0 && !error;
}

void check_folder(const std::filesystem::path& path) {
  std::error_code error;
  auto nearest = std::filesystem::absolute(path, error);
  if (error) fail_io("write to", path, error.value());
  while (!std::filesystem::exists(nearest, error) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  if (!std::filesystem::is_directory(nearest, error)) fail_io("write to", path, ENOTDIR);
  if (::access(nearest.c_str(), W_OK | X_OK) != 0) fail_io("write to", path, errno);
}

void make_folder(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) fail_io("create the folder", path, error.value());
}

void fail_io(const char* verb, const std::filesystem::path& path, int error_number) {
  throw Error(Error::Kind::io, fmt::format("cannot {} {}: {}.", verb, printable(path.string()),
                                           std::generic_category().message(error_number)));
}

}  // namespace kybos
