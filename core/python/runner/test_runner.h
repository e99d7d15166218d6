#pragma once

#include "core/python/runner/test_list.h"

#include <mutex>

namespace waymark {

/// The file that runs as the main program among a student's, or nothing if that is not clear.
[[nodiscard]] QString mainProgram(const Task& task, const FileMap& files);

/// Runs a Python task's tests on submissions. It lists them once, in its first run.
class TestRunner {
public:
    TestRunner(Task task, PythonOptions options);

    /// Runs the tests on files that lie where the task expects them or, if it has no tests, runs its main program.
    /// Several threads may call it at once. Gives nothing if it was stopped, and throws Error for a fault that is not
    /// the submission's.
    [[nodiscard]] std::optional<Footprint> run(const FileMap& files, const std::stop_token& stop = {});

    /// Hides these from later runs too, as well as those in the options.
    void hide(const QStringList& paths);

private:
    Task m_task;
    PythonOptions m_options;
    std::mutex m_mutex; ///< Guards the options' hidden paths and all that follows.
    std::optional<Harness> m_harness;
    std::optional<std::vector<ListedTest>> m_tests;
};

} // namespace waymark
