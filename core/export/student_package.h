#pragma once

#include "core/export/package.h"

namespace waymark {

/// What students download: in a folder named `taskId`, the public files as they lie in a run, the statement in text/
/// and, if the templates have regions, the annotations' jar in lib/. Detected regions must already be annotations.
[[nodiscard]] Package studentPackage(const Task& task, const QString& taskId);

/// Where a package keeps the annotations' jar, and what is in it. Nothing if none of the task's files needs it.
[[nodiscard]] std::optional<PackageEntry> annotationsEntry(const Task& task);

} // namespace waymark
