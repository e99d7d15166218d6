#pragma once

#include "core/grading/grade.h"
#include "core/task/problem.h"

namespace waymark {

// None of these runs anything, so they can follow each edit.

/// Whether meta.xml lists a file that the task lacks. Such a task must not be graded.
[[nodiscard]] bool hasMissingFiles(const Task& task);

/// What the task's files alone show: no solution, no tests, half of an input and output pair, a main program that is
/// missing, a template that no solution matches.
[[nodiscard]] QList<Problem> taskProblems(const Task& task);

/// Empty groups and, given the solution's run, scopes that name no test of it. `location` is the reference's file.
[[nodiscard]] QList<Problem> referenceProblems(const Reference& reference, const QString& location,
                                               const Footprint* solution);

/// Why the solution does not pass, and points that are set for a test that does not exist. `references` are those that
/// the grade has results for.
[[nodiscard]] QList<Problem> solutionProblems(const Task& task, const Footprint& footprint, const Grade& grade,
                                              std::span<const Reference> references);

/// A sample that passes though it is filed as failing, or the reverse.
[[nodiscard]] QList<Problem> sampleProblems(const Sample& sample, const Grade& grade);

} // namespace waymark
