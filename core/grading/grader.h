#pragma once

#include "core/annotation/code_runner.h"
#include "core/grading/feedback.h"
#include "core/grading/roster.h"
#include "core/grading/submission.h"
#include "core/grading/tamper_guard.h"
#include "core/running/run_options.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace waymark {

class Runner;

/// One submission's row in a class's results.
struct GradedSubmission {
    Student student;
    Grade grade;
    StudentFeedback feedback;
    /// See studentReport().
    std::string report;
    /// For the instructor: each of the run's failures, as a line with its place. A submission that could not be read
    /// is graded as an empty one, and has the cause here.
    std::vector<std::string> errors;
    /// See HandIn::notes.
    QStringList notes;
    /// The run was made earlier, or for an identical submission.
    bool isReused = false;
};

/// Runs and grades submissions to one task, which need not be saved.
///
/// Making one costs nothing. Its first run finds the interpreter and lists the tests, so keep it for as long as the
/// task's files and settings stay the same. Its functions block, may be called from several threads at once, and give
/// nothing if they were stopped. They throw Error where the fault is not the submission's: no sandbox, no Python, tests
/// that do not load.
class Grader {
public:
    Grader(Task task, RunOptions options);

    [[nodiscard]] const Task& task() const { return m_task; }
    [[nodiscard]] const RunOptions& options() const { return m_options; }
    /// Hides these from later runs too, as well as those in the options.
    void hide(const QStringList& paths) const;

    /// Arranges the files and runs the task's tests on them or, if it has none, runs them as a script. The footprint
    /// lists all of the task's tests, whatever the files do, and has their violations of protected regions.
    [[nodiscard]] std::optional<Footprint> run(const FileMap& files, const std::stop_token& stop = {}) const;
    /// The same for files that lie where the task expects them. It also throws Error if they cannot be run.
    [[nodiscard]] std::optional<Footprint> runArranged(const FileMap& files, const std::stop_token& stop = {}) const;
    /// What stands for work that cannot be read or run: the run of an empty submission, with the cause as its failure.
    [[nodiscard]] std::optional<Footprint> refusedRun(const std::string& cause, const std::stop_token& stop = {}) const;

    /// What one of the task's reference files holds. A script is compiled in the sandbox, and may make several.
    [[nodiscard]] std::optional<std::vector<Reference>> references(const TaskReference& file,
                                                                   const std::stop_token& stop = {}) const;
    /// Those of all the task's reference files.
    [[nodiscard]] std::optional<std::vector<Reference>> references(const std::stop_token& stop = {}) const;

    /// For the Evaluators of the task's references.
    [[nodiscard]] CodeRunner codeRunner(const std::stop_token& stop = {}) const;

    /// Told of each submission once it is graded, with its index, its run and the references in the order of
    /// Grade::references. It is called on any thread, but one call at a time.
    using Progress =
        std::function<void(qsizetype, const GradedSubmission&, const Footprint&, std::span<const Reference>)>;

    /// Reads, runs and grades files, folders and zips as a Batch without a cache. Each gets a row, in the order given.
    [[nodiscard]] std::optional<std::vector<GradedSubmission>>
    grade(const QStringList& paths, const Progress& progress = {}, const std::stop_token& stop = {}) const;

private:
    Task m_task;
    RunOptions m_options;
    std::shared_ptr<Runner> m_runner;
    TamperGuard m_tamperGuard;
};

/// Evaluates the references on a run, and scores it.
[[nodiscard]] Grade evaluateRun(const Task& task, const Footprint& footprint, std::span<const Reference> references,
                                const CodeRunner& runner = {});

/// `sort.py line 8, in test_small: ZeroDivisionError: division by zero`. For the instructor.
[[nodiscard]] std::string describeFailure(const Footprint& footprint, const Failure& failure);

} // namespace waymark
