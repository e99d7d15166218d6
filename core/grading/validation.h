#pragma once

#include "core/grading/problems.h"
#include "core/running/run_options.h"

#include <stop_token>

namespace waymark {

/// Checks a whole task before release, and gives its problems with the errors first. It runs the solution twice, the
/// untouched template and every sample, on all cores, and blocks until they are done. It gives nothing if it was
/// stopped.
///
/// Whatever is the task's fault is a problem. It throws Error only if it cannot do its work, as without a sandbox.
/// Load the task with MissingFiles::Keep to have missing files reported too.
[[nodiscard]] std::optional<QList<Problem>> validateTask(const Task& task, const RunOptions& options,
                                                         const std::stop_token& stop = {});

/// Whether any of them is more than a warning.
[[nodiscard]] bool hasErrors(const QList<Problem>& problems);

/// `solution/sort.py:8: error: The solution does not pass test_small: ...`
[[nodiscard]] QString describe(const Problem& problem);

} // namespace waymark
