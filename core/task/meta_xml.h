#pragma once

#include "core/task/task.h"

namespace waymark {

/// The part of a task that meta.xml holds; its files come without contents. `fileName` is for messages.
[[nodiscard]] Task readMeta(const QByteArray& xml, const QString& fileName);

/// The task's `loadedMeta`, edited only where the task differs from it. Throws if the result would not load.
[[nodiscard]] QByteArray writeMeta(const Task& task);

} // namespace waymark
