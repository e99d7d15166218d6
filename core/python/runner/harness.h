#pragma once

#include "core/python/runner/interpreter.h"
#include "core/running/request.h"

namespace waymark {

/// Starts processes of waymark_runtime.harness.
struct Harness {
    Interpreter interpreter;
    Limits limits;
    SandboxOptions sandbox;

    /// Runs `main()` of one of its modules, in a folder of these files.
    [[nodiscard]] Command command(const QString& module, const Request& request, FileMap files) const;

    /// A process that traces the student's files, which lie in one folder with the task's.
    [[nodiscard]] Command tracingCommand(Request request, const FileMap& studentFiles, const FileMap& taskFiles) const;
};

} // namespace waymark
