#include "base/file_system.hpp"

#include <windows.h>

#include <cerrno>
#include <vector>

namespace kybos {
namespace {

using Handle = std::shared_ptr<void>;

// It is null if the file cannot be opened.
Handle opened(const std::filesystem::path& path, DWORD access, DWORD creation,
              SECURITY_ATTRIBUTES* security = nullptr) {
  const HANDLE file =
      CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  security, creation, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file != INVALID_HANDLE_VALUE) return {file, CloseHandle};
  const DWORD error = GetLastError();
  errno = EACCES;
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) errno = ENOENT;
  if (error == ERROR_DISK_FULL) errno = ENOSPC;
  if (error == ERROR_INVALID_NAME) errno = EINVAL;
  return nullptr;
}

}  // namespace

// The new file has the target's access list from the start.
bool create_for(const std::filesystem::path& temporary, const std::filesystem::path& target) {
  DWORD size = 0;
  GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> descriptor(size);
  SECURITY_ATTRIBUTES security{.nLength = sizeof security};
  if (size > 0 &&
      GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size))
    security.lpSecurityDescriptor = descriptor.data();
  return opened(temporary, GENERIC_WRITE, CREATE_NEW, &security) != nullptr;
}

bool take_permissions(const std::filesystem::path& /*temporary*/,
                      const std::filesystem::path& /*target*/) {
  return true;
}

bool sync_to_disk(const std::filesystem::path& path) {
  const Handle file = opened(path, GENERIC_WRITE, OPEN_EXISTING);
  if (file) errno = EIO;
  return file && FlushFileBuffers(file.get()) != 0;
}

bool may_write_in(const std::filesystem::path& folder) {
  return opened(folder, FILE_ADD_SUBDIRECTORY, OPEN_EXISTING) != nullptr;
}

// A folder cannot be locked. In its place, one byte of an empty file is, which the folder's number
// on its disk picks. So locks hold among the programs of one user.
SystemLock lock_folder(const std::filesystem::path& folder, bool is_exclusive) {
  std::error_code ignored;
  const Handle own = opened(folder, 0, OPEN_EXISTING);
  const Handle locks = opened(std::filesystem::temp_directory_path(ignored) / "kybos.lock",
                              GENERIC_READ, OPEN_ALWAYS);
  BY_HANDLE_FILE_INFORMATION about{};
  if (!own || !locks || GetFileInformationByHandle(own.get(), &about) == 0) return {};
  OVERLAPPED place{};
  place.Offset = about.nFileIndexLow;
  place.OffsetHigh = (about.nFileIndexHigh ^ about.dwVolumeSerialNumber) >> 1U;
  const DWORD kind = LOCKFILE_FAIL_IMMEDIATELY | (is_exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  if (LockFileEx(locks.get(), kind, 0, 1, 0, &place) != 0) return {locks};
  return {nullptr, GetLastError() == ERROR_LOCK_VIOLATION};
}

}  // namespace kybos
