#pragma once

#include "core/java/runner/compilation.h"
#include "core/java/toolchain.h"
#include "core/running/request.h"
#include "core/running/run_budget.h"

namespace waymark {

/// Which of a task's test files a process holds.
enum class TestFiles : std::uint8_t { None, Public, All };

/// Starts JVMs that run waymark.harness.Main on one compiled submission.
struct Jvm {
    const Task& task;
    const Jdk& jdk;
    const SandboxOptions& sandbox;
    const FileMap& studentFiles;
    const Compilation& compilation;
    bool isRecorded = true;

    /// The same at nearly a plain JVM's speed. It notes only what is noted past the budget (calls, results and
    /// work), until the test that a request names as "recorded after" is over.
    [[nodiscard]] Jvm unrecorded() const { return {task, jdk, sandbox, studentFiles, compilation, false}; }

    /// A process that lists or runs the tests in the files of `suite`, as the request says.
    [[nodiscard]] Command unitTests(Request request, const QStringList& suite, TestFiles held,
                                    const RunBudget& budget) const;

    /// A process that runs a class's main method for at most `patience` of heavy recording.
    [[nodiscard]] Command program(Request request, const QString& mainClass, const Limits& limits,
                                  const RunBudget& budget, std::chrono::milliseconds patience) const;

private:
    [[nodiscard]] Command command(Request request, TestFiles held, const Limits& limits) const;
};

} // namespace waymark
