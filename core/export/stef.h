#pragma once

#include "core/export/import.h"
#include "core/export/package.h"

namespace waymark {

/// The whole task inside a folder named `taskId`. Throws if the task's STEF folders put two files in one place, or if
/// Subato would show students a solution.
[[nodiscard]] Package stefPackage(const Task& task, const QString& taskId);

/// The task whose meta.xml is at the top of `files`.
[[nodiscard]] ImportedTask readStef(FileMap files);

} // namespace waymark
