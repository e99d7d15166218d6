#pragma once

#include "core/grading/grader.h"

namespace waymark {

/// The user's cache folder for runs.
[[nodiscard]] QString defaultRunCacheFolder();

/// Where a batch keeps its runs, and how much of them.
struct BatchOptions {
    /// Runs are stored here by their content, for later batches too. Empty to store none.
    QString cacheFolder = defaultRunCacheFolder();
    std::int64_t cacheBytes = std::int64_t{2} << 30;
    /// The runs that fit in this also stay in memory, ready to be scored again.
    std::int64_t memoryBytes = std::int64_t{256} << 20;
    /// Whether the runs that earlier batches stored are used. If not, they are replaced.
    bool reusesRuns = true;
};

/// What turns runs into grades, and may change without making them stale.
struct Scoring {
    /// Differs from the grader's task in nothing that a run depends on. It gives the tests' points.
    Task task;
    std::vector<Reference> references;
};

/// Whether the runs of one task stand for the other too: they differ at most in references, samples, points and texts.
[[nodiscard]] bool runsAlike(const Task& one, const Task& other);

/// Grades a class on all cores, and remembers the runs. Identical submissions run once.
///
/// Making one costs nothing, and copies share their runs. It hands rows out and keeps none. Its functions block, may be
/// called from several threads at once, and throw Error only as a Grader does: whatever is wrong with a student's work
/// is in that student's row.
class Batch {
public:
    /// Told of each row when it is ready, with its index in the roster. It is called on any thread, but one call at a
    /// time.
    using Progress = std::function<void(qsizetype, GradedSubmission, const Footprint&)>;

    Batch(Grader grader, Roster roster, const BatchOptions& options = {});

    [[nodiscard]] const Roster& roster() const;

    /// Reports every student, and runs only those whose run is not known yet. False if it was stopped; what was done
    /// until then is kept, so the next call resumes.
    bool grade(const Scoring& scoring, const Progress& progress, const std::stop_token& stop = {}) const;
    /// The same for some students.
    bool grade(const QList<qsizetype>& students, const Scoring& scoring, const Progress& progress,
               const std::stop_token& stop = {}) const;
    /// Reports only the students who have been graded before.
    bool rescore(const Scoring& scoring, const Progress& progress, const std::stop_token& stop = {}) const;

    /// Makes the next grade() read and run these students' work again, whatever is cached.
    void discardRuns(const QList<qsizetype>& students) const;

    /// A student's run, from memory, from the cache, or by running. Null if it was stopped.
    [[nodiscard]] std::shared_ptr<const Footprint> footprint(qsizetype student, const std::stop_token& stop = {}) const;
    /// A student's files, where the task expects them. Throws Error if they cannot be read or arranged.
    [[nodiscard]] FileMap files(qsizetype student) const;

private:
    class State;

    std::shared_ptr<State> m_state;
};

} // namespace waymark
