#pragma once

#include "core/task/task.h"

#include <QStringList>

namespace waymark::ui {

/// Files on disk that are to become a task, each with its role. Those that are no solution, test or include are
/// left out.
struct LooseFiles {
    QMap<QString, FileType> roles;

    /// Adds files, and those directly inside folders, with the role that each one's name suggests.
    void add(const QStringList& paths);

    [[nodiscard]] QStringList pathsOf(FileType type) const { return roles.keys(type); }
    /// From the name of the solution: "binary_search.py" gives "Binary search".
    [[nodiscard]] QString suggestedName() const;
    /// Reads the files. Throws Error.
    [[nodiscard]] Task toTask(const QString& name) const;
};

} // namespace waymark::ui
