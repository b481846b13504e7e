#pragma once

#include <filesystem>
#include <memory>

// What whole_file.hpp needs of the operating system. The folders posix and windows have the code.
// A function that returns false has set errno.
namespace kybos {

// Creates an empty file that is to become the target. If that exists, no one can open the new file
// who cannot open the target.
bool create_for(const std::filesystem::path& temporary, const std::filesystem::path& target);
// Once it is written, it gets the permissions of the target, if that exists.
bool take_permissions(const std::filesystem::path& temporary, const std::filesystem::path& target);
bool sync_to_disk(const std::filesystem::path& path);
bool may_write_in(const std::filesystem::path& folder);

struct SystemLock {
  std::shared_ptr<void> held;  // The lock lasts as long as this, and at most as the process
  bool is_refused = false;     // Another lock was in the way
};
// It does not wait.
SystemLock lock_folder(const std::filesystem::path& folder, bool is_exclusive);

}  // namespace kybos
