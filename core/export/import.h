#pragma once

#include "core/task/task.h"

#include <QStringList>

namespace waymark {

/// The task that a package holds.
struct ImportedTask {
    Task task;
    /// What it was read as: "STEF", "ProFormA 2.1".
    QString format;
    /// Sentences for the instructor on what was skipped or has no counterpart in a task.
    QStringList notes;
};

/// Reads a STEF zip, a ProFormA zip or a bare ProFormA task.xml, and writes nothing. Throws Error.
[[nodiscard]] ImportedTask readPackage(const QString& path);

/// Reads a package and saves its task, all or nothing, in a folder that is new or empty. Throws Error for any other.
ImportedTask importPackage(const QString& path, const QString& folder);

} // namespace waymark
