#include "base/file_system.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace kybos {

bool create_for(const std::filesystem::path& temporary, const std::filesystem::path& target) {
  const bool replaces = ::access(target.c_str(), F_OK) == 0;
  const int file =
      ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  return file >= 0 && ::close(file) == 0;
}

// Only root may give a file away, so for anyone else it is enough to keep the group. Without that,
// the permissions of the old group would go to another.
bool take_permissions(const std::filesystem::path& temporary, const std::filesystem::path& target) {
  struct stat old {};
  if (::stat(target.c_str(), &old) != 0) return true;
  const bool keeps_group = ::chown(temporary.c_str(), old.st_uid, old.st_gid) == 0 ||
                           ::chown(temporary.c_str(), uid_t(-1), old.st_gid) == 0;
  const mode_t mode = old.st_mode & (keeps_group ? 0777U : 0707U);
  // A file system without permissions, such as FAT, refuses to set them.
  return ::chmod(temporary.c_str(), mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

bool sync_to_disk(const std::filesystem::path& path) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool synced = ::fsync(file) == 0;
  return ::close(file) == 0 && synced;
}

bool may_write_in(const std::filesystem::path& folder) {
  return ::access(folder.c_str(), W_OK | X_OK) == 0;
}

SystemLock lock_folder(const std::filesystem::path& folder, bool is_exclusive) {
  const int file = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (file < 0) return {};
  const std::shared_ptr<void> open(new int(file), [](const int* own) {
    ::close(*own);
    delete own;
  });
  if (::flock(file, (is_exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0) return {open};
  return {nullptr, errno == EWOULDBLOCK};
}

}  // namespace kybos
