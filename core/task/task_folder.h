#pragma once

#include "core/task/task.h"

namespace waymark {

/// What loading does about a file that meta.xml lists and the folder lacks.
enum class MissingFiles : std::uint8_t {
    Refuse, ///< Throw, as grading must: without one of its tests a task gives wrong verdicts.
    Keep,   ///< Note it in Task::missingFiles, for editing and validating.
};

/// Reads a task from its folder, first finishing a save that was cut short. Throws if a file is missing, damaged, too
/// large or from a newer Waymark, or if a path or link leads out of the folder.
[[nodiscard]] Task loadTask(const QString& folder, MissingFiles missing = MissingFiles::Refuse);

/// The files that make up a task's folder, without touching the disk. A task that was loaded and not changed gives the
/// bytes that it was loaded from. Throws if a name cannot be a path or two things claim the same one.
[[nodiscard]] FileMap taskToFiles(const Task& task);

/// The reverse of taskToFiles(). Files that are no part of the task are ignored.
[[nodiscard]] Task taskFromFiles(const FileMap& files, MissingFiles missing = MissingFiles::Refuse);

/// Saves all of a task or none of it, making the folder if need be, and returns the files that the task now owns.
///
/// `previous` is what it owned before: the last result, taskToFiles(loadTask(folder)), or nothing for a new folder.
/// Only files that differ on disk are written, and only files in `previous` are replaced or removed. If any other file
/// is in the way, this throws before it has changed anything.
FileMap saveTask(const QString& folder, const Task& task, const FileMap& previous = {});

/// Whether `path` is relative, has no empty, `.` or `..` part, and has no backslash or control character.
[[nodiscard]] bool isPlainPath(const QString& path);

} // namespace waymark
