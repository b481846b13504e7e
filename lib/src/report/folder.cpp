// Writes a report as a folder of files, and replaces nothing that is the user's.
//
// Every file is first written under a temporary name, so a full disk leaves the last run whole.
// Then they are put in place, and what is left of the last run is removed. Meanwhile the folder's
// list has the files of both runs, so that after a crash either may be replaced.

#include <deque>
#include <ostream>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "report/own_files.hpp"
#include "report/site_files.hpp"

namespace kybos {
namespace render {
namespace {

using Path = std::filesystem::path;

bool is_input(const Path& path, const Report& report) {
  return std::ranges::any_of(report.inputs, [&](const Path& input) {
    std::error_code ignored;
    return std::filesystem::equivalent(path, input, ignored);
  });
}

void check_writable(const Path& path, const Report& report) {
  check_folder(path.parent_path());
  check_plain(path);
  if (!is_input(path, report)) return;
  throw_error(Error::Kind::io,
              "cannot write " + printable(path.string()) +
                  ": it is an input of this run. Nothing was written. Choose another folder.");
}

// The folders of these files, within that of the report.
std::set<Path> parts_of(const std::vector<Path>& names) {
  std::set<Path> parts;
  for (const Path& name : names) {
    if (name.has_parent_path()) parts.insert(name.parent_path());
  }
  return parts;
}

void remove_if_empty(const Path& folder, const std::set<Path>& parts) {
  for (const Path& part : std::vector(parts.rbegin(), parts.rend())) {
    std::error_code ignored;
    if (!std::filesystem::is_symlink(folder / part, ignored) &&
        std::filesystem::is_directory(folder / part, ignored))
      std::filesystem::remove(folder / part, ignored);
  }
}

void replace_run(const Path& folder, const std::vector<PlannedFile>& files,
                 const std::vector<Path>& names, const OwnFiles& before, const Report& report,
                 bool force) {
  std::deque<StagedFile> staged;
  OwnFiles after;
  for (const PlannedFile& file : files) {
    make_folder((folder / file.name).parent_path());
    after.add(file.name, staged.emplace_back(folder / file.name, file.write, false).temporary());
  }
  if (!force) before.check_replaceable(names);  // Again, since the tables may have taken long.

  std::vector<Path> stale;
  const std::set<Path> renewed(names.begin(), names.end());
  for (const Path& name : before.names()) {
    if (renewed.contains(name) || !before.has(name)) continue;
    if (is_input(folder / name, report))
      after.add(name, folder / name);
    else
      stale.push_back(name);
  }
  OwnFiles both = after;
  both.add(before);
  const auto list_of = [&](const OwnFiles& list) {
    return StagedFile(
        folder / OwnFiles::list_name, [&](std::ostream& out) { out << list.text(); }, true);
  };
  StagedFile last_list = list_of(after);
  list_of(both).put_in_place();
  for (StagedFile& file : staged) file.put_in_place();
  for (const Path& name : stale) {
    std::error_code error;
    std::filesystem::remove(folder / name, error);
    if (error) fail_io("remove", folder / name, error.value());
  }
  last_list.put_in_place();
}

}  // namespace
}  // namespace render

void write_folder(const std::filesystem::path& folder, const Report& report,
                  const OutputOptions& options) {
  using namespace render;
  const Site site(report);
  const std::vector<PlannedFile> files = files_of(site, options);
  std::vector<Path> names;
  for (const PlannedFile& file : files)
    check_writable(folder / names.emplace_back(file.name), report);

  make_folder(folder);
  const auto lock = wait_for_lock(folder, FolderLock::Kind::exclusive, std::chrono::seconds(30));
  if (lock->is_refused())
    throw_error(Error::Kind::io, fmt::format("another run is writing into {}. Nothing was written. "
                                             "Wait for it, or choose another folder.",
                                             printable(folder.string())));
  const OwnFiles before(folder);
  if (!options.force) before.check_replaceable(names);
  std::set<Path> parts = parts_of(names);
  parts.merge(parts_of(before.names()));
  lock->clear_temporaries();
  for (const Path& part : parts)
    FolderLock(folder / part, FolderLock::Kind::exclusive).clear_temporaries();
  try {
    replace_run(folder, files, names, before, report, options.force);
  } catch (...) {
    remove_if_empty(folder, parts);
    throw;
  }
  remove_if_empty(folder, parts);
}

}  // namespace kybos
