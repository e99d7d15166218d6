#pragma once

#include "core/process/sandbox.h"

namespace waymark {

/// The path of `bwrap`. Throws an Error that says how to get it.
[[nodiscard]] QString bubblewrapProgram();

/// The command line that starts the warden in a sandbox made for the command. The program's arguments go after it.
[[nodiscard]] QStringList bubblewrapArguments(const Command& command);

} // namespace waymark
