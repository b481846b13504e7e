#pragma once

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/registry/common.hpp"
#include "commands/registry/invocation.hpp"
#include "runs/parts.hpp"

// The parameters of the commands that can be saved and resumed.
namespace kybos::reports::shared {

inline constexpr Parameter<std::optional<OutputPath>> save{
    .name = "save", .placeholder = "FILE", .help = "Keep the work so far in this file"};
inline constexpr Parameter<bool> resume{.name = "resume",
                                        .help = "Continue the saved run, if its file exists"};

inline runs::Saving saving_of(Invocation& in) {
  const auto file = in.get(save);
  if (!file && in.get(resume))
    fail("{} needs the file to continue from, given with {}.", mention(resume.name),
         mention(save.name));
  if (file && (file->path.empty() || file->path == "-"))
    fail("{} needs the name of a file.", mention(save.name));
  return {file ? file->path : "", in.get(resume), in.get(common::force)};
}

inline void note_fresh_start(Invocation& in, const std::string& file) {
  in.note(fmt::format("there was no {} to resume, so this run started afresh.", printable(file)));
}

}  // namespace kybos::reports::shared
