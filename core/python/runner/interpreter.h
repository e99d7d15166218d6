#pragma once

#include "core/running/run_options.h"

namespace waymark {

/// A Python of version 3.11 or later, and what it needs in a sandbox.
struct Interpreter {
    /// The real program, where a pyenv shim was named. That of a virtual environment stays inside it.
    QString executable;
    /// "3.11.7".
    QString version;
    /// Those of numpy, pandas and pytest that it has.
    QStringList libraries;
    QStringList visiblePaths;
    /// Where `pip install --user` puts packages, if it has any there.
    QString userBase;
    /// False if only a task has named it.
    bool isTrusted = true;
};

/// The first that is set of the option, WAYMARK_PYTHON, a task's setting and `python3` on PATH. A task's setting that
/// is not a Python on PATH is only ever run in the sandbox. Answers are remembered. Throws Error.
[[nodiscard]] Interpreter findInterpreter(const RunOptions& options, const QString& taskSetting = {});

/// The folder that holds the `waymark_runtime` and `pybryt` packages. Throws Error.
[[nodiscard]] QString runtimeFolder();

/// Replaces this process with the interpreter, outside any sandbox and with `pybryt` importable. It returns only by
/// throwing Error.
[[noreturn]] void becomePython(const RunOptions& options, const QStringList& arguments);

} // namespace waymark
