#pragma once

#include "core/task/task.h"

namespace waymark {

/// One file of a package.
struct PackageEntry {
    /// In the archive.
    QString path;
    QByteArray content;
    bool visibleToStudents = false;

    bool operator==(const PackageEntry&) const = default;
};

/// Exactly what a STEF package holds, in order of path: the whole task inside a folder named `taskId`, which is by
/// custom the name of the task's own folder. Throws if the task's STEF folders put two files in one place.
[[nodiscard]] QList<PackageEntry> stefEntries(const Task& task, const QString& taskId);

/// Writes those entries as a zip, whole or not at all. The same task always gives the same bytes.
void exportStef(const Task& task, const QString& taskId, const QString& zipPath);

} // namespace waymark
