#pragma once

#include "core/process/sandbox.h"

namespace waymark {

/// The path of `bwrap`. Throws an Error that says how to get it.
[[nodiscard]] QString bubblewrapProgram();

/// The command line that starts the warden in a sandbox made for the command. The program's arguments go after it.
[[nodiscard]] QStringList bubblewrapArguments(const Command& command);

/// The size of the working folder: the command's files, and room for scratch.
[[nodiscard]] std::int64_t workingFolderBytes(const Command& command);

} // namespace waymark
