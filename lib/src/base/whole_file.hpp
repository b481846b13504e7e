#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>

#include "base/file_system.hpp"

namespace kybos {

// The new content of a file, in a temporary file beside it until it is put in place.
class StagedFile {
 public:
  // A `durable` file reaches the disk before it is put in place, so that it survives a power cut.
  StagedFile(std::filesystem::path path, const std::function<void(std::ostream&)>& write,
             bool durable);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  // A file that is replaced keeps its permissions, and a symbolic link stays a link to it.
  void put_in_place();

 private:
  void fill(const std::function<void(std::ostream&)>& write, bool durable);

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

// Whoever has temporary files in a folder holds a lock on it, which ends with the process. So the
// temporary files in a folder that nobody has locked are left over from a crash.
class FolderLock {
 public:
  enum class Kind { shared, exclusive };
  // It does not wait.
  FolderLock(const std::filesystem::path& folder, Kind kind);

  // Whether another lock was in the way.
  [[nodiscard]] bool is_refused() const { return lock_.is_refused; }
  // With an exclusive lock, it removes the temporary files.
  void clear_temporaries() const;

 private:
  std::filesystem::path folder_;
  SystemLock lock_;
};

// The lock is refused if it is still in use after so long.
std::unique_ptr<FolderLock> wait_for_lock(const std::filesystem::path& folder,
                                          FolderLock::Kind kind, std::chrono::seconds longest);

// Writes a file whole or not at all, and durably. It clears what a crash left beside it.
void write_whole(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write);

// Fails if there is something other than a file at this path.
void check_plain(const std::filesystem::path& path);

// Whether there is a file here with anything in it.
bool is_saved(const std::filesystem::path& path);

// Fails if the folder could not be made or written to, so that a long job is not done in vain.
void check_folder(const std::filesystem::path& path);

// Creates the folder and those above it.
void make_folder(const std::filesystem::path& path);

// Throws an io error that gives the system's reason.
[[noreturn]] void fail_io(const char* verb, const std::filesystem::path& path, int error_number);

}  // namespace kybos
