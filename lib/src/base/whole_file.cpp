#include "base/whole_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos {
namespace {

bool sync_to_disk(const std::filesystem::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool synced = ::fsync(file) == 0;
  return ::close(file) == 0 && synced;
}

// Where the content of a path is kept: at the end of its symbolic links, even if nothing is there.
std::filesystem::path behind_links(const std::filesystem::path& path) {
  constexpr int most_links = 40;
  std::filesystem::path target = path;
  std::error_code error;
  for (int links = 0; std::filesystem::is_symlink(target, error); ++links) {
    if (links == most_links) fail_io("write", path, ELOOP);
    target = target.parent_path() / std::filesystem::read_symlink(target, error);
  }
  return target;
}

// Creates an empty file that its owner alone can open, if it is to replace another.
bool create_for(const std::filesystem::path& temporary, bool replaces) {
  const int file =
      ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  return file >= 0 && ::close(file) == 0;
}

// Only root may give a file away, so for anyone else it is enough to keep the group. Without that,
// the permissions of the old group would go to another.
bool take_permissions(const std::filesystem::path& temporary, const struct stat& old) {
  const bool keeps_group = ::chown(temporary.c_str(), old.st_uid, old.st_gid) == 0 ||
                           ::chown(temporary.c_str(), uid_t(-1), old.st_gid) == 0;
  const mode_t mode = old.st_mode & (keeps_group ? 0777U : 0707U);
  // A file system without permissions, such as FAT, refuses to set them.
  return ::chmod(temporary.c_str(), mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

}  // namespace

void check_plain(const std::filesystem::path& path) {
  std::error_code error;
  const auto existing = std::filesystem::status(path, error);
  if (std::filesystem::exists(existing) && !std::filesystem::is_regular_file(existing)) {
    throw_error(Error::Kind::io, fmt::format("cannot write {}: it exists and is not a plain file.",
                                             printable(path.string())));
  }
}

void write_whole(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write,
                 bool durable) {
  check_plain(path);
  const std::filesystem::path target = behind_links(path);
  struct stat old {};
  const bool replaces = ::stat(target.c_str(), &old) == 0;
  std::random_device entropy;
  const auto temporary =
      target.parent_path() / fmt::format(".kybos-{:08x}{:08x}.tmp", entropy(), entropy());
  if (!create_for(temporary, replaces)) fail_io("write", path, errno);
  std::error_code error;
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
    if (replaces && !take_permissions(temporary, old)) fail_io("write", path, errno);
    std::filesystem::rename(temporary, target, error);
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
  throw_error(Error::Kind::io, fmt::format("cannot {} {}: {}.", verb, printable(path.string()),
                                           std::generic_category().message(error_number)));
}

}  // namespace kybos
