#pragma once

#include "core/annotation/code_runner.h"
#include "core/footprint/run_comparison.h"
#include "core/grading/problems.h"

#include <QSet>

namespace waymark {

/// What the runs of the solution or of samples show.
struct RunFindings {
    QList<Problem> problems;
    /// The references that a run satisfies which is meant to pass, by the order in which they were added.
    QSet<std::size_t> satisfiedReferences;

    RunFindings& operator+=(const RunFindings& other);
};

/// Finds the problems that a task's own runs show. It runs no submission, so the Studio can ask again after each edit.
/// Any number of threads may ask at once.
class RunChecker {
public:
    RunChecker(Task task, CodeRunner runner) : m_task(std::move(task)), m_runner(std::move(runner)) {}

    /// Add all of the task's references before asking. `location` is the reference's file.
    void addReference(Reference reference, const QString& location);

    /// Why the solution does not pass, annotations that its inputs alone satisfy, and values that it no longer gives.
    [[nodiscard]] RunFindings checkSolution(ComparedRun run) const;
    /// Whether the sample comes out as it is filed, and values that it no longer gives.
    [[nodiscard]] RunFindings checkSample(const Sample& sample, ComparedRun run) const;
    /// The template must not pass as it is handed out.
    [[nodiscard]] QList<Problem> checkTemplate(const Footprint& run) const;
    /// Two runs of the solution must get the same verdicts, and should compute the same values.
    [[nodiscard]] QList<Problem> checkRepeat(ComparedRun first, const Footprint& second) const;
    /// References that nothing satisfies, given the findings of the solution and all samples together.
    [[nodiscard]] QList<Problem> checkUnsatisfied(const RunFindings& all) const;

private:
    [[nodiscard]] Grade grade(const FootprintIndex& index) const;
    [[nodiscard]] QList<Problem> staleValues(ComparedRun run, const std::string& submission) const;

    Task m_task;
    CodeRunner m_runner;
    std::vector<Reference> m_references;
    QStringList m_locations;
};

} // namespace waymark
