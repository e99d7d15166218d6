#pragma once

#include "core/running/run_options.h"
#include "core/running/session.h"

#include <stop_token>

namespace waymark {

/// A program that runs on its own, without tests.
struct Script {
    /// The path in `files` of the one that runs as `__main__`.
    QString main;
    /// Its working folder. All Python files and notebooks in it are traced.
    FileMap files;
    QStringList arguments;
    QByteArray input;
    /// Where on disk `files` came from, if they did. Those among SandboxOptions::hiddenPaths are left out of a run.
    QString folder;
};

/// A script or notebook on disk, with what it names of the modules and data files beside it, and what those modules
/// name in turn. The rest of its folder stays out of its sight. Throws Error.
[[nodiscard]] Script readScript(const QString& path);

/// The same for what compileReferenceScript() takes, which may also be a .pkl file.
[[nodiscard]] Script readReferenceSource(const QString& path);

/// What came of running a script.
struct ScriptRun {
    Footprint footprint;
    /// From instrumenting the script until the footprint was complete, less the time that libraries took to import.
    double seconds = 0;
};

// These block, are safe on any thread, and give nothing if they were stopped. They throw Error if Python or the
// sandbox cannot be started.

/// Traces a script for at most `limits.runTime`. Whatever goes wrong in it is in the footprint.
[[nodiscard]] std::optional<ScriptRun> runScript(const Script& script, const Limits& limits, const RunOptions& options,
                                                 const std::stop_token& stop = {});

/// Runs a PyBryt script or notebook in the sandbox, or reads a .pkl file there, and returns the JSON of each reference
/// that it makes. If the script fails, throws an Error with the line and the cause. `taskSetting` is as for
/// findInterpreter().
[[nodiscard]] std::optional<std::vector<std::string>> compileReferenceScript(const Script& script, const QString& name,
                                                                             const RunOptions& options,
                                                                             const QString& taskSetting = {},
                                                                             const std::stop_token& stop = {});

} // namespace waymark
