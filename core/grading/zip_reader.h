#pragma once

#include "core/grading/file_tree.h"
#include "core/task/task.h"

namespace waymark {

/// Lists a zip without unpacking anything. Names that are not UTF-8 are read as code page 437. `name` is for messages.
/// Throws Error.
[[nodiscard]] std::shared_ptr<const FileTree> openZip(const QString& path, const QString& name);
/// The same for a zip in memory.
[[nodiscard]] std::shared_ptr<const FileTree> openZipBytes(QByteArray bytes, const QString& name);

/// All of a zip's files, hidden ones too. Throws Error if it is damaged, has a link or a path that leads out of it, or
/// unpacks to more than 1 GiB.
[[nodiscard]] FileMap readZip(const QString& path);

} // namespace waymark
