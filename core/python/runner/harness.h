#pragma once

#include "core/python/runner/interpreter.h"

namespace waymark {

/// What the harness inside the sandbox is to do, as texts by key. A key may repeat.
class Request {
public:
    Request& add(const char* key, const QString& text = {});
    Request& add(const char* key, const QStringList& texts);
    Request& add(const char* key, std::chrono::duration<double> seconds);

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }

private:
    QByteArray m_bytes;
};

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
