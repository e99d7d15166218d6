#pragma once

#include "core/export/package.h"

namespace waymark {

struct StudentFeedback;

/// An autograder: setup.sh, run_autograder, the task without its samples in task/, and Waymark itself in waymark/.
[[nodiscard]] Package gradescopePackage(const Task& task, const RunOptions& runOptions);

/// results.json, with an entry for each test and one for the reference.
[[nodiscard]] QByteArray gradescopeResults(const StudentFeedback& feedback);

/// A task's limits within those of the container, as the files in its cgroup folder give them. A run gets no more
/// memory than there is, and with a part of a processor it gets as much more time.
[[nodiscard]] Limits limitsInContainer(Limits limits, const QString& cgroup = QStringLiteral("/sys/fs/cgroup"));

} // namespace waymark
