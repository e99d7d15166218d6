#pragma once

#include "core/java/runner/junit_list.h"
#include "core/running/runner.h"

#include <mutex>

namespace waymark {

/// Compiles submissions to a Java task and runs its tests on them. It lists the tests once, in its first run.
class JavaRunner : public Runner {
public:
    JavaRunner(Task task, SandboxOptions sandbox);

    [[nodiscard]] std::optional<Footprint> run(const FileMap& files, const std::stop_token& stop) override;
    void hide(const QStringList& paths) override;

private:
    Task m_task;
    std::mutex m_mutex; ///< Guards all that follows.
    SandboxOptions m_sandbox;
    /// Set along with leaving out those of the hidden paths that no JVM would see.
    std::optional<Jdk> m_jdk;
    std::optional<JavaTests> m_tests;
};

} // namespace waymark
