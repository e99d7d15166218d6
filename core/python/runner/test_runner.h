#pragma once

#include "core/python/runner/test_list.h"
#include "core/running/runner.h"

#include <mutex>

namespace waymark {

/// The file that runs as the main program among a student's, or nothing if that is not clear.
[[nodiscard]] QString mainProgram(const Task& task, const FileMap& files);

/// Runs a Python task's tests on submissions. It lists them once, in its first run.
class TestRunner : public Runner {
public:
    TestRunner(Task task, RunOptions options);

    [[nodiscard]] std::optional<Footprint> run(const FileMap& files, const std::stop_token& stop) override;
    void hide(const QStringList& paths) override;

private:
    Task m_task;
    RunOptions m_options;
    std::mutex m_mutex; ///< Guards the options' hidden paths and all that follows.
    std::optional<Harness> m_harness;
    std::optional<std::vector<ListedTest>> m_tests;
};

} // namespace waymark
