#include "base/whole_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

#include "base/fail.hpp"
#include "base/file_system.hpp"
#include "base/text.hpp"

namespace kybos {
namespace {

constexpr std::string_view temporary_start = ".kybos-";
constexpr std::string_view temporary_end = ".tmp";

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

}  // namespace

void check_plain(const std::filesystem::path& path) {
  std::error_code error;
  const auto existing = std::filesystem::status(path, error);
  if (std::filesystem::exists(existing) && !std::filesystem::is_regular_file(existing)) {
    throw_error(Error::Kind::io, fmt::format("cannot write {}: it exists and is not a plain file.",
                                             printable(path.string())));
  }
}

StagedFile::StagedFile(std::filesystem::path path, const std::function<void(std::ostream&)>& write,
                       bool durable)
    : path_(std::move(path)) {
  check_plain(path_);
  target_ = behind_links(path_);
  std::random_device entropy;
  temporary_ = target_.parent_path() / fmt::format("{}{:08x}{:08x}{}", temporary_start, entropy(),
                                                   entropy(), temporary_end);
  try {
    fill(write, durable);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(temporary_, ignored);
    throw;
  }
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  std::filesystem::remove(temporary_, ignored);
}

void StagedFile::fill(const std::function<void(std::ostream&)>& write, bool durable) {
  if (!create_for(temporary_, target_)) fail_io("write", path_, errno);
  std::ofstream out(temporary_, std::ios::binary);
  if (!out) fail_io("write", path_, errno);
  out.exceptions(std::ios::badbit | std::ios::failbit);
  try {
    write(out);
    out.close();
  } catch (const std::ios::failure&) {
    fail_io("write", path_, errno);
  }
  if (durable && !sync_to_disk(temporary_)) fail_io("write", path_, errno);
  if (!take_permissions(temporary_, target_)) fail_io("write", path_, errno);
}

void StagedFile::put_in_place() {
  std::error_code error;
  std::filesystem::rename(temporary_, target_, error);
  if (error) fail_io("write", path_, error.value());
}

// Some network file systems have no locks. There nothing is refused, and nothing is cleared.
FolderLock::FolderLock(const std::filesystem::path& folder, Kind kind)
    : folder_(folder.empty() ? "." : folder),
      lock_(lock_folder(folder_, kind == Kind::exclusive)) {}

void FolderLock::clear_temporaries() const {
  if (!lock_.held) return;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(temporary_start) && name.ends_with(temporary_end))
      std::filesystem::remove(entry.path(), ignored);
  }
}

std::unique_ptr<FolderLock> wait_for_lock(const std::filesystem::path& folder,
                                          FolderLock::Kind kind, std::chrono::seconds longest) {
  const auto end = std::chrono::steady_clock::now() + longest;
  while (true) {
    auto lock = std::make_unique<FolderLock>(folder, kind);
    if (!lock->is_refused() || std::chrono::steady_clock::now() > end) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void write_whole(const std::filesystem::path& path,
                 const std::function<void(std::ostream&)>& write) {
  const std::filesystem::path folder = behind_links(path).parent_path();
  FolderLock(folder, FolderLock::Kind::exclusive).clear_temporaries();
  // A checkpoint is worth more than the small risk that its temporary file is cleared.
  const auto lock = wait_for_lock(folder, FolderLock::Kind::shared, std::chrono::seconds(1));
  StagedFile(path, write, true).put_in_place();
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
  if (!may_write_in(nearest)) fail_io("write to", path, errno);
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
