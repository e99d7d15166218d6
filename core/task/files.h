#pragma once

#include "core/error.h"

#include <QByteArray>
#include <QString>

namespace waymark {

/// Throws an Error that reads "PLACE: CAUSE".
[[noreturn]] void failAt(const QString& place, const QString& cause);

/// Throws if a file is past 10 MiB for source text, or 200 MiB otherwise.
void requireReadableSize(const QString& path, qint64 bytes);

/// The contents of a regular file. Throws if it cannot be read, or is too large.
[[nodiscard]] QByteArray readWholeFile(const QString& path);

/// Writes a file whole or not at all, and throws in the second case.
void writeWholeFile(const QString& path, const QByteArray& content);

/// `path` joined to `folder`. It need not exist. Throws if a symbolic link on the way leads out of the folder.
[[nodiscard]] QString pathInside(const QString& folder, const QString& path);

} // namespace waymark
