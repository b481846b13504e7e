#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

namespace kybos {

// Writes a file whole or not at all: into a temporary file beside it, which is then renamed.
// A file that is replaced keeps its permissions, and a symbolic link stays a link to it.
// A `durable` file reaches the disk before the rename, so that it survives a power cut.
void write_whole(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write,
                 bool durable = false);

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
