#pragma once

#include "core/grading/file_tree.h"
#include "core/grading/roster.h"

namespace waymark {

/// An entry of a tree, under the path that it has in a student's work.
struct HandedEntry {
    QString path;
    qsizetype entry = 0;
};

/// Whether a path is a zip's, by its name.
[[nodiscard]] bool isZipName(const QString& path);

/// Whether two sources differ only in how they were saved.
[[nodiscard]] bool hasSameText(const QByteArray& one, const QByteArray& other);

/// Reads one student's entries, without links and clutter. While a file that the `task`, if any, expects is missing or
/// is still its template, zips that hold source files are unpacked, each into a folder of its name. Throws Error, which
/// starts with `name`, if the work is unreadable or past the limits; that is known before the bulk of it is read.
[[nodiscard]] HandIn readHandIn(const std::shared_ptr<const FileTree>& tree, const QList<HandedEntry>& entries,
                                const QString& name, const Task* task);

/// The same for a file, a folder or a zip on the disk.
[[nodiscard]] HandIn readHandIn(const QString& path, const Task* task);

} // namespace waymark
