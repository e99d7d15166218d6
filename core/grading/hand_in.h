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

/// Reads one student's entries, without links and clutter. While one of the `expected` files is missing, zips that hold
/// source files are unpacked, each into a folder of its name. Throws Error, which starts with `name`, if the work is
/// unreadable or past the limits; that is known before any file but a zip is read.
[[nodiscard]] HandIn readHandIn(const std::shared_ptr<const FileTree>& tree, const QList<HandedEntry>& entries,
                                const QString& name, const std::optional<QStringList>& expected);

/// The same for a file, a folder or a zip on the disk.
[[nodiscard]] HandIn readHandIn(const QString& path, const std::optional<QStringList>& expected);

} // namespace waymark
