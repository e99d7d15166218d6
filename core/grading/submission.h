#pragma once

#include "core/task/task.h"

namespace waymark {

/// What one student handed in.
struct Submission {
    QString name;
    FileMap files;
};

/// The name of the file, folder or zip, without a suffix.
[[nodiscard]] QString submissionName(const QString& path);

/// Reads a file, a folder or a zip, without links, hidden files and what tools leave behind. Throws Error if it is
/// unreadable or past the limits: 1 GiB, 100,000 entries, and 10 MiB for a source file.
[[nodiscard]] Submission readSubmission(const QString& path);
/// The same, but if a file that the task expects is not there, the zips inside are unpacked too.
[[nodiscard]] Submission readSubmission(const QString& path, const Task& task);

/// Whether a path is one that an operating system, an editor or Python leaves behind.
[[nodiscard]] bool isClutter(const QString& path);

/// Puts files where the task expects them: out of wrapping folders, in the task's letter case, and a lone source file
/// under the one name that is missing. Files that would replace the task's own or configure its tests are left out.
/// An untouched template gives way to the work beside it. Throws Error if several folders hold different versions of
/// the work.
[[nodiscard]] FileMap arrangeSubmission(const Task& task, const FileMap& files);

} // namespace waymark
