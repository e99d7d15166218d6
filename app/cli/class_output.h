#pragma once

#include "app/cli/commands.h"
#include "core/grading/grader.h"

namespace waymark::cli {

/// A line for each student, then what was skipped, the groups that fail alike and the totals.
void printClass(const Roster& roster, std::span<const GradedSubmission> rows, std::span<const Reference> references);

/// Throws for what would keep a grade file from being written, as far as that is known before anything runs.
void checkGradeFiles(const GradeOptions& options, const Task& task);

/// Writes the files that the options ask for. If one fails, the others are still written before this throws.
void writeGradeFiles(const GradeOptions& options, const Task& task, std::span<const GradedSubmission> rows);

} // namespace waymark::cli
