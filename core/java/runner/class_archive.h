#pragma once

#include "core/java/toolchain.h"
#include "core/process/sandbox.h"

namespace waymark {

/// The file from which a JVM maps the classes of these jars instead of loading them, which is most of a short run's
/// time. Empty if there is none. Call it for each JVM: once enough have started without one to repay the few seconds,
/// it is made from Waymark's own code and kept in the user's cache folder.
[[nodiscard]] QString classArchive(const Jdk& jdk, const QStringList& jars, const SandboxOptions& sandbox);

} // namespace waymark
