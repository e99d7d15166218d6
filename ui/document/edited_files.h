#pragma once

#include "core/task/task.h"

#include <QStringList>

namespace waymark::ui {

/// A task's files with the user's unsaved edits, and which files those edits touched.
struct EditedFiles {
    FileMap files;
    /// The paths that were changed, added or removed.
    QStringList edited;

    [[nodiscard]] static EditedFiles between(const FileMap& saved, const FileMap& files);

    /// The task that results when these edits are made to another version of its files. Where both changed a file the
    /// edit wins, except that a reference which cannot be read stays, with the edited one beside it. Throws Error.
    [[nodiscard]] Task appliedTo(const FileMap& other) const;
};

} // namespace waymark::ui
