#pragma once

#include "core/python/runner/interpreter.h"
#include "core/running/request.h"

#include <stop_token>

namespace waymark {

/// Starts processes of waymark_runtime.harness.
struct Harness {
    Interpreter interpreter;
    Limits limits;
    SandboxOptions sandbox;
    /// Traced processes are forked from it, if there is one.
    std::shared_ptr<const ForkServer> server;
    /// The texts of the template's files that have `no_tracing` blocks, which a student may keep.
    QStringList pausingTemplates;

    /// Starts a server that has loaded the test framework and the large libraries that the task's files import.
    void startServer(const Task& task, const std::stop_token& stop);

    /// Runs `main()` of one of its modules, in a folder of these files.
    [[nodiscard]] Command command(const QString& module, const Request& request, FileMap files) const;

    /// A process that traces the student's files, which lie in one folder with the task's.
    [[nodiscard]] Command tracingCommand(Request request, const FileMap& studentFiles, const FileMap& taskFiles) const;
};

} // namespace waymark
