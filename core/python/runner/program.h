#pragma once

#include "core/python/runner/harness.h"
#include "core/python/runner/script.h"
#include "core/running/session.h"

namespace waymark {

/// Adds a run of the script to a footprint, as one of its tests or as `noTest`. The task's files lie beside the
/// script's, untraced. The end that it returns is in the footprint, and covers an uncaught exception too.
[[nodiscard]] std::optional<SessionEnd> runProgram(const Harness& harness, const Script& script,
                                                   const FileMap& taskFiles, TestId test, Footprint& footprint,
                                                   RunBudget& budget, const std::stop_token& stop);

/// The same for a run without tests.
[[nodiscard]] std::optional<ScriptRun> runAlone(const Harness& harness, const Script& script, const FileMap& taskFiles,
                                                const std::stop_token& stop);

} // namespace waymark
