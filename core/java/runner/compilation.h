#pragma once

#include "core/process/sandbox.h"

#include <optional>
#include <stop_token>

namespace waymark {

/// An error that the compiler reported. The line is 0 if it concerns the whole file.
struct CompilerError {
    QString path;
    int line = 0;
    QString message;

    /// "Sort.java, line 3: cannot find symbol", on one line.
    [[nodiscard]] QString describe() const;
};

/// A class file, which has probes in it if its source is the student's.
struct CompiledClass {
    /// As `Class.forName` takes it.
    QString name;
    QString sourcePath;
    bool hasMain = false;
    QByteArray bytes;
    bool isStudents = false;
};

/// A submission as it is to run, with the classes of the task's includes and of all test files that compile with it.
struct Compilation {
    /// What the recorder is told of the probes.
    QByteArray program;
    /// If the student's files or the includes have any, there are no classes.
    QList<CompilerError> errors;
    QList<CompiledClass> classes;
};

/// Whether the compiler takes a file of that path.
[[nodiscard]] bool isJavaSource(const QString& path);

/// Compiles in the shared helper. `expectedClasses` are the only ones of the student's that a test may name, unless
/// there are none. Gives nothing if it was stopped, and throws Error if the helper fails.
[[nodiscard]] std::optional<Compilation> compileSubmission(const Task& task, const FileMap& files,
                                                           const QStringList& expectedClasses,
                                                           const SandboxOptions& sandbox, const std::stop_token& stop);

} // namespace waymark
